"""What holds for every exercise. Answers are worked out independently in test_lessonNN.py."""

import re

import pytest

from evalkit.course import catalogue
from evalkit.exercises import Function

pytestmark = pytest.mark.parametrize(
    "exercise", catalogue.exercises(), ids=lambda x: f"{x.make.__module__.split('.')[-1]}-{x.name}"
)


def test_solution_passes_and_each_mistake_gets_its_own_diagnosis(exercise):
    for variant in [*range(25), "course/ada", "课程/学生"] if exercise().drawn else [0]:
        question = exercise(variant)
        assert question.check(question.problem.right_answer()).correct
        mistakes = question.problem.known_mistakes()
        assert len({why for _, why in mistakes}) == len(mistakes) >= 2
        for wrong, why in mistakes:
            feedback = question.check(wrong, allow_evalkit=True)
            assert feedback.attempted and not feedback.correct
            assert [other for _, other in mistakes if other in feedback.message] == [why]
        assert question.problem.hints
        assert not re.search(r"np\.(float|int)\d|\d\.\d{9}", question._repr_markdown_())


def test_starter_counts_as_not_attempted(exercise):
    question, names = exercise(), {}
    exec(question.problem.starter(), names)
    name = question.problem.answer.__name__ if isinstance(question.problem, Function) else "answer"
    assert not question.check(names[name]).attempted


def test_nonsense_is_refused_without_raising(exercise):
    question = exercise()
    for nonsense in ["what?", [], {}, [[]], ("a", "b"), float("nan"), 10**400, object(), len]:
        assert not question.check(nonsense).correct, nonsense
