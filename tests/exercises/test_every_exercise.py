"""What holds for every exercise. Values are worked out independently in test_lessonNN.py."""

import math
import re

import numpy as np
import pytest

import evalkit as ek
from evalkit.course import catalogue
from evalkit.exercises import Function, Number

INTERNALS = (
    r"np\.(float|int)\d|\d\.\d{9}|0x[0-9a-f]{6}|<\w+ |pos_label|y_(true|score|pred) |"
    r"unpack|operand|iterable|positional|dtype|NoneType|\bnan\b"
)


def each(kind=object):
    found = [x for x in catalogue.exercises() if isinstance(x().problem, kind)]
    return pytest.mark.parametrize(
        "exercise", found, ids=lambda x: f"{x.make.__module__.split('.')[-1]}-{x.name}"
    )


def questions(exercise, count):
    """Different variants. An exercise that draws nothing has only one."""
    variants = [*range(count), "course/ada", "课程/学生"] if exercise().drawn else [0]
    return map(exercise, variants)


@each()
def test_solution_passes_and_each_mistake_gets_its_own_diagnosis(exercise):
    for question in questions(exercise, 3 if isinstance(exercise().problem, Function) else 25):
        problem = question.problem
        assert question.check(problem.right_answer()).correct
        assert question.form_fault(problem.right_answer()) is None
        mistakes = problem.known_mistakes()
        assert len({why for _, why in mistakes}) == len(mistakes) >= 2
        for wrong, why in mistakes[: len(mistakes) - len(getattr(problem, "more_mistakes", []))]:
            feedback = question.check(wrong, allow_evalkit=True)
            assert feedback.attempted and not feedback.correct
            named = [other for _, other in mistakes if other in feedback.message]
            assert named == [why] or not named and abs(round(wrong, 2) - problem.answer) < 0.01
        assert problem.hints
        assert not re.search(r"np\.(float|int)\d|\d\.\d{9}", question._repr_markdown_())


@each(Number)
def test_a_right_number_with_too_few_digits_is_never_accused(exercise):
    for question in questions(exercise, 25):
        problem = question.problem
        right = float(problem.answer)
        forms = [round(right, 2), math.trunc(round(100 * right, 9)) / 100 or right]
        if problem.share and right > 0.02:
            forms += [round(100 * right), 100 * right, f"{right:.0%}", f"{right:.1%}"]
        for answer in forms:
            feedback = question.check(answer)
            assert feedback or re.match("That (is close|looks like a perc)", feedback.message)


@each(Number)
def test_a_share_is_never_above_one(exercise):
    assert all(x.problem.answer <= 1 for x in questions(exercise, 5) if x.problem.share)


@each(Function)
def test_a_right_function_that_rounds_prints_or_calls_evalkit(exercise):
    question = exercise()
    model = question.problem.answer
    assert question.check(lambda *case: np.round(model(*case), 3))
    rounded = question.check(lambda *case: np.round(model(*case), 2))
    assert rounded or "you round the result" in rounded.message
    assert "Use return" in question.check(lambda *case: print(model(*case))).message
    borrows = question.check(lambda *case: np.multiply(ek.accuracy([1], [1]), model(*case)))
    assert borrows.correct != ("without evalkit" in repr(question).lower())


@each()
def test_starter_counts_as_not_attempted(exercise):
    question, names = exercise(), {}
    exec(question.problem.starter(), names)
    name = question.problem.answer.__name__ if isinstance(question.problem, Function) else "answer"
    assert not question.check(names[name]).attempted
    assert "three dots" in question.form_fault(names[name])


@each()
def test_nonsense_is_refused_in_plain_words(exercise, capsys, recwarn):
    question, endless = exercise(), []
    endless.append(endless)
    for nonsense in [
        *["what?", [], {}, [[]], ([], []), ("a", "b"), (0, 438), (["+", "-"], [0.9, 0.1])],
        *[([0, 0], [0, 0]), [[1, 2], [3]], [None] * 4, np.zeros((2, 2, 2)), endless, None, 1j],
        *[math.inf, 10**5000, object(), len, int, np, iter([1]), lambda *case: object()],
    ]:
        feedback = question.check(nonsense)
        assert not feedback.correct
        assert not re.search(INTERNALS, f"{feedback.message} {question.form_fault(nonsense)}")
    assert capsys.readouterr() == ("", "") and not recwarn
