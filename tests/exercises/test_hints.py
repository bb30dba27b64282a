"""The hint that follows Python's own error, in a real kernel."""

import nbformat
import pytest
from nbclient import NotebookClient

LETTER, NUMBER = '  # a letter in quotes, such as "A"', "  # a number, or the arithmetic"
HINTS = {
    f"answer = B{LETTER}\nq1.check(answer)": 'in quotes: "B"',
    "answer_3 = (c)": 'in quotes: "c"',
    "answer = Ｂ": 'in quotes: "B"',
    "q1.check(D)": 'in quotes: "D"',
    f"answer = B.{LETTER}": "letter alone in quotes",
    f"answer = “B”{LETTER}": "straight quotes",
    f'answer = "B”{LETTER}': "straight quotes",
    "answer = ‘B’": "straight quotes",
    "answer = ＂B＂": "straight quotes",
    "answer = 「B」": "straight quotes",
    "student_id = “ada”": "straight quotes",
    "student_id = ada7": "Put your ID",
    "student_id = 0042": "Put your ID",
    "answer = （1，2）": "in its place: (",
    "answer = (\n    [1，0],\n)": "in its place: ,",
    "answer = ０.5": "in its place: 0",
    "answer = 0。5": "in its place: .",
    "answer = 1 − 0.2": "in its place: -",
    "answer = 5 × 29": "in its place: *",
    "answer = 0.3²": "in its place: **2",
    "answer = √2": "the character √",
    "def f(x)：\n    return x": "in its place: :",
    "answer =\u30000.5": "special space",
    f"answer = 79.3%{NUMBER}\nq1.check(answer)": "no percent sign",
    "answer = 0,044": "Write a point",
    "answer = 1,079": "Write a point",
    f"answer = ... 0.5{NUMBER}": "Delete the three dots",
    "answer = 0.5...": "Delete the three dots",
    f"answer ={NUMBER} 0.5": "before any # sign",
    "answer = 6.8 minutes": "no unit",
    "answer = 37 / 78 = 0.474": "one equals sign",
    "answer = 5 x 29": "write a star",
    "answer = 2(3 + 4)": "write a star",
    "answer = 1 - 0.98^37": "two stars",
    "answer = sqrt(46.2)": "np.sqrt",
    "answer = ([+, -, -], [0.9, 0.8, 0.7])": "1 in place of +",
    "q9.check(0.5)": "Run the cell above",
}
NO_HINT = [
    "answer = 0.5  # “curly”, in a comment",
    "total = B + 1",
    "answer = C + 1",
    "answer = n",
    "q1.check(answer_7)",
    "answer = 1 / 0",
    'print("5 × 29)',
    'print("“5 × 29”" +)',
    "分数 = 1 +",
    "share = 79.3%",
]


@pytest.fixture(scope="module")
def outputs():
    start = """
        from evalkit.exercises import lesson00
        from evalkit.notebook import add_hints, set_up
        set_up(), set_up()
        q1 = lesson00.when_to_choose_the_rules()
    """
    sources = [start, "add_hints()", *HINTS, *NO_HINT]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, allow_errors=True).execute()
    return {cell.source: cell.outputs for cell in notebook.cells}


def test_one_hint_follows_pythons_own_error(outputs):
    for source, words in HINTS.items():
        error, hint = (x for x in outputs[source] if x.output_type != "stream")
        assert error.output_type == "error" and words in hint.data["text/plain"], source


def test_other_cells_get_no_hint(outputs):
    for source in NO_HINT:
        assert [x.output_type for x in outputs[source]] in ([], ["error"]), source
