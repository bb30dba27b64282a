import re

from evalkit.exercises.lesson00 import share_right
from tests.exercises.marking import assert_marks


def test_the_answer_follows_from_the_question():
    for question in map(share_right, range(10)):
        n, wrong = map(int, re.findall(r"\d+", repr(question))[:2])
        assert_marks(question, 1 - wrong / n, share_wrong=wrong / n, count=n - wrong)
