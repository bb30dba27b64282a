import json

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

from evalkit.exercises import lesson00, lesson04


@pytest.mark.parametrize(
    ("answer", "verdict", "words"),
    [(74 / 80, "solved", "Right"), (0.1, "missed", "Not yet"), (..., "not tried", "Not attempted")],
)
def test_the_verdict_is_saved_with_the_output(answer, verdict, words):
    data, metadata = DisplayFormatter().format(lesson00.share_right(np.int64(0)).check(answer))
    assert set(data) == {"text/plain", "text/html"} and all(words in x for x in data.values())
    record = {"exercise": "share_right", "variant": 0, "verdict": verdict}
    assert json.loads(json.dumps(metadata)) == {"evalkit": record}


def test_a_variant_may_be_a_name():
    _, metadata = DisplayFormatter().format(lesson00.share_right("张三").check(...))
    assert metadata["evalkit"]["variant"] == "张三"


def test_the_students_text_stays_text():
    assert "&lt;b&gt;" in lesson00.share_right().check("<b>")._repr_html_()


def test_hints_come_folded_and_in_order():
    text = lesson04.auc_by_hand()._repr_markdown_()
    assert text.index("Hint 1") < text.index("Hint 2") < text.index("Solution")
    assert "<details open" not in text
