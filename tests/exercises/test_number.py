from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from evalkit.exercises import Number, exercise, lesson01, lesson03, lesson11, lesson12, lesson14


def ask(answer, *mistakes, **options):
    fields = {"question": "?", "hints": [], "solution": "", **options}
    return exercise(lambda rng: Number(answer=answer, mistakes=mistakes, **fields))()


FOUR_NINTHS = ask(4 / 9, (5 / 9, "That is the rest."), (4, "That is the count."), share=True)


@pytest.mark.parametrize(
    "answer",
    [0.444, 4 / 9, Fraction(4, 9), Decimal("0.444"), np.float32(0.4445), np.array(0.444)]
    + [[0.444], (0.444,), np.array([0.444]), pd.Series([0.444], index=["a"])]
    + ["0.444", " .444 ", "4/9", "4 / 9", "44.4%", "44.4 %", "4.44e-1", "０．４４４", "0。444"],
    ids=repr,
)
def test_a_right_number_in_any_clear_form_is_right(answer):
    assert FOUR_NINTHS.check(answer) and FOUR_NINTHS.form_fault(answer) is None


@pytest.mark.parametrize("round_off", [-1e-15, 0, 1e-15])
def test_round_off_does_not_decide_at_the_edge_of_the_tolerance(round_off):
    question = ask(6.25 + round_off, tolerance=0.01)
    assert question.check(6.24) and question.check(6.26) and not question.check(6.2601)


def test_a_minus_sign_may_be_copied_from_the_page():
    assert ask(-0.25).check("−0.25")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((0, 444), "Write a point"),
        ("0,444", "Write a point"),
        ("44,4%", "Write a point"),
        (44, "percentage"),
        (44.4, "percentage"),
        ("44.4", "percentage"),
        ("4 / (4 + 5)", "no quotes"),
        ("0.444 of them", "no quotes or units"),
        (None, "print"),
        (True, "comparison"),
        ([0.4, 0.5], "the list [0.4, 0.5]"),
        (len, "a function"),
        (float("nan"), "divide by zero"),
        ("4/0", "divide by zero"),
    ],
)
def test_a_wrong_form_is_named_in_a_lesson_and_in_an_assignment(answer, words):
    feedback = FOUR_NINTHS.check(answer)
    assert feedback.attempted and not feedback and words in feedback.message
    assert words in FOUR_NINTHS.form_fault(answer)


def test_the_form_says_nothing_of_the_value():
    assert {FOUR_NINTHS.form_fault(x) for x in (0, 0.44, 0.444, 0.556, "55.6%", 1)} == {None}
    assert len({FOUR_NINTHS.form_fault(x) for x in (4, 44, 44.4, 55.6)}) == 1
    assert ask(0.5).form_fault(50) is None  # Only a share is known to be at most 1.


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (0.556, "the rest"),
        ("55.6%", "the rest"),
        (4, "the count"),
        (0.44, "more decimal places"),
        ("44%", "more decimal places"),
        (0.4, "more decimal places"),
        (0.446, "Do not round until the last step"),
        (0.3, "It is not 0.3"),
        (0, "It is not 0"),
    ],
)
def test_a_wrong_value_is_diagnosed(answer, words):
    assert words in FOUR_NINTHS.check(answer).message


@pytest.mark.parametrize("answer", [0.48, 0.47, "48%"])
def test_too_few_digits_are_not_taken_for_a_mistake(answer):
    """The answer is 0.4757, and the F1 of the means is 0.4802."""
    message = lesson03.mean_of_f1s_by_hand(3).check(answer).message
    assert message.startswith("That is close") and "F1" not in message


def test_a_round_mistake_near_the_answer_gets_both_readings():
    message = ask(0.53, (0.5, "That is a coin.")).check(0.5).message
    assert "If you rounded it" in message and "If you did not round it" in message
    assert message.endswith("That is a coin.")


def test_a_mistake_is_not_taken_for_a_percentage_of_a_small_answer():
    assert ask(0.01, (0.99, "That is the rest.")).check(0.99).message == "That is the rest."


@pytest.mark.parametrize(
    ("family", "answer", "words"),
    [
        (lesson12.error_after_averaging, (5 + 60 + 2) / 3, "divided all three parts by 3"),
        (lesson12.three_parts_by_hand, 52.75 / 3, "divided all three parts by 3"),
        (lesson14.friedman_by_hand, 6.8125 / (1 - 6 / (8 * 24)), "correction for ties"),
    ],
)
def test_more_mistakes_are_named(family, answer, words):
    assert words in family(0).check(round(answer, 2)).message


def test_one_of_more_mistakes_that_equals_the_answer_is_right():
    assert ask(0.3, more_mistakes=[(0.3, "That ignores ties.")]).check(0.3)


def test_the_lessons_own_numbers():
    accuracy = lesson01.accuracy_from_totals(0)  # (37 + 174) / 266 = 0.7932.
    assert accuracy.check("79.3%") and "percentage" in accuracy.check(79).message
    assert "thousands" in lesson11.fits_in_nested_selection(0).check((1, 179)).message


def test_one_decimal_of_a_small_answer_is_close():
    assert ask(1 / 11, (0.1, "Those are odds.")).check(0.1).message.startswith("That is close")
