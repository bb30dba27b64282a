import pytest

from evalkit.exercises import lesson04, lesson10, lesson15

QUESTION = lesson04.perfect_auc_poor_accuracy()
FORM = "The answer should be labels and scores, such as ([1, 0, 0], [0.9, 0.4, 0.7]). "


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ([1, 0, 0, 0], "Yours is the list [1, 0, 0, 0]."),
        ([(1, 0.9), (0, 0.8), (0, 0.7)], "Yours is the list [[1, 0.9], [0, 0.8], [0, 0.7]]."),
        (([1, 0], [0.5]), "each label has one score"),
        (([0.9, 0.8], [1, 0]), "Each label is 1 or 0"),
        (([2, 1], [0.9, 0.8]), "Each label is 1 or 0"),
        ((["+", "-"], [0.9, 0.8]), "Write 1 in place of +, and 0 in place of −"),
        ((["+", "−"], [0.9, 0.8]), "Write 1 in place of +, and 0 in place of −"),
        ((["yes", "no"], [0.9, 0.8]), "Write numbers, with no quotes"),
        ("([1, 0], [0.9, 0.8])", "Yours is the text"),
        ({"labels": [1, 0], "scores": [0.9, 0.8]}, "curly brackets"),
        (0.25, "Yours is one number."),
    ],
)
def test_a_malformed_example_is_told_the_shape_that_is_wanted(answer, words):
    message = QUESTION.check(answer).message
    assert message.startswith(FORM) and words in message
    assert QUESTION.form_fault(answer) == message


def test_a_flaw_is_no_fault_of_form():
    assert "AUC is undefined" in QUESTION.check(([0, 0], [0.9, 0.8])).message
    assert QUESTION.form_fault(([0, 0], [0.9, 0.8])) is None


def test_text_is_right_where_it_can_be_measured():
    assert lesson10.high_rand_no_pair_right().check((list("aabcd"), list("wxxyz")))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda tp, fn: tp, "in this order: tp, fn, fp, tn."),
        (lambda tp, fn, fp, tn: print(tp), "Use return"),
        (lambda tp, fn, fp, tn: (tp, tn), "one number"),
        ("tp + tn", "Yours is the text 'tp + tn'."),
    ],
)
def test_an_example_that_is_a_function(answer, words):
    assert words in lesson15.design_a_metric().check(answer).message
