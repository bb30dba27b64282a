"""Hold a question's answer and known mistakes to values that a test derived without evalkit."""

from pytest import approx


def assert_marks(question, right, **mistakes):
    """Give every known mistake, in the exercise's order. Their names are only for the reader."""
    assert question.check(right), (question, question.check(right))
    known = question.problem.known_mistakes()
    assert len(known) == len(mistakes), f"{question.name} has {len(known)} known mistakes."
    for (name, mine), (theirs, why) in zip(mistakes.items(), known):
        if callable(mine):
            assert why in question.check(mine).message, (name, question.check(mine))
        else:
            assert theirs == approx(mine, abs=1e-9), (name, theirs, mine)
