from fractions import Fraction

import numpy as np
import pytest

from evalkit.exercises import Number, exercise, lesson04


def number(answer, *mistakes):
    return Number(question="?", answer=answer, mistakes=mistakes, hints=["a", "b"], solution="so")


@exercise
def third(rng):
    return number(1 / 3, (2 / 3, "That is the rest."))


@pytest.mark.parametrize("answer", [0.333, 1 / 3, Fraction(1, 3), np.float32(0.3334)])
def test_right_numbers(answer):
    assert third().check(answer)


@pytest.mark.parametrize(
    ("answer", "words"),
    [(0.667, "the rest"), (33.3, "percentage"), (0.33, "more decimal"), ("a third", "one number")],
)
def test_wrong_numbers(answer, words):
    feedback = third().check(answer)
    assert not feedback and feedback.attempted and words in feedback.message


def test_the_students_text_stays_text():
    assert "&lt;b&gt;" in third().check("<b>")._repr_html_()


def test_hints_come_folded_and_in_order():
    text = third()._repr_markdown_()
    assert text.index("Hint 1") < text.index("Hint 2") < text.index("Solution")
    assert "<details open" not in text


def test_numbers_are_drawn_again_until_the_mistake_can_be_told_from_the_answer():
    coin = exercise(lambda rng: number(0, (rng.randint(2), "why")))
    assert {coin(variant).problem.mistakes[0][0] for variant in range(20)} == {1}
    with pytest.raises(RuntimeError, match="no numbers"):
        exercise(lambda rng: number(0, (0, "why")))()


def test_variants_repeat_and_differ():
    questions = [repr(lesson04.auc_by_hand(variant)) for variant in (1, 1, 2, "1")]
    assert questions[0] == questions[1] and len(set(questions)) == 3
    with pytest.raises(ValueError, match="variant must be a whole number"):
        third(0.5)


def test_a_function_is_shown_its_first_failing_input():
    message = lesson04.write_rank_loss().check(lambda y, s: 0).message
    assert message == "my_rank_loss([0, 1, 0], [0.7, 0.4, 0.1]) returned 0, but should give 0.5."


def test_a_function_that_raises_or_changes_its_input_does_no_harm():
    question = lesson04.write_rank_loss()
    assert "raised ZeroDivisionError" in question.check(lambda y, s: y.clear() or 1 / 0).message
    assert question.check(question.problem.answer)


def test_a_letter_may_be_typed_loosely():
    question = lesson04.auc_below_half()
    assert question.check(f" ({question.problem.right_answer().lower()}) ")
    assert 'from "A" to "D"' in question.check("E").message


def test_a_malformed_example_is_told_the_form():
    message = lesson04.perfect_auc_poor_accuracy().check(([1, 0], [0.5])).message
    assert "should be labels and scores" in message and "each label has one score" in message
