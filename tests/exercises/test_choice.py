import pytest

from evalkit.exercises import Choice, exercise, lesson04

QUESTION = lesson04.auc_below_half(0)
RIGHT = "The scores are for the other class."


def test_a_letter_may_be_typed_loosely_or_copied_with_its_option():
    [letter] = (line[4] for line in repr(QUESTION).splitlines() if RIGHT in line)
    wide = chr(ord(letter) + 0xFEE0)
    for answer in [letter.lower(), f" ({letter}) ", f"“{letter}”", f"（{wide}）", [letter]]:
        assert QUESTION.check(answer), answer
    assert QUESTION.check(RIGHT) and QUESTION.check(f"{letter}. {RIGHT}")


@pytest.mark.parametrize("answer", ["E", "", "AB", "A or B", ["A", "B"], 2, None, [0.1, 0.9]])
def test_anything_else_is_told_the_form(answer):
    advice = 'Give one letter in quotes, from "A" to "D".'
    assert QUESTION.check(answer).message == QUESTION.form_fault(answer) == advice


def test_every_letter_has_the_right_form():
    assert [QUESTION.form_fault(letter) for letter in "ABCD"] == [None] * 4


def test_a_letter_is_a_letter_even_where_the_options_are_letters_too():
    @exercise
    def which_model(rng):
        return Choice(question="?", answer="B", mistakes=[("A", "No.")], hints=[], solution="")

    for question in map(which_model, range(6)):
        assert bool(question.check("A")) == ("**A.** B" in repr(question))
