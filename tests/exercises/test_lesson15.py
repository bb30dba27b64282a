import re

import pytest
from scipy.optimize import brentq
from sklearn.metrics import accuracy_score, f1_score, precision_score, recall_score

from evalkit.exercises import lesson15 as exercises
from tests.exercises.marking import assert_marks


@pytest.mark.parametrize("variant", range(10))
def test_answers_follow_from_the_questions(variant):
    question = exercises.f1_for_free(variant)
    positives, negatives = map(int, re.findall(r"(\d+) (?:posi|nega)tives", repr(question)))
    truth = [1] * positives + [0] * negatives
    precision = precision_score(truth, [1] * len(truth))
    assert_marks(
        question,
        round(f1_score(truth, [1] * len(truth)), 3),
        precision=precision,
        arithmetic_mean=(precision + 1) / 2,
        half=1 / 2,
        flag_nothing=f1_score(truth, [0] * len(truth)),
    )

    question = exercises.price_that_swaps_winners(variant)
    a, b = ([*map(int, x)] for x in re.findall(r"[AB] \| (\d+) \| (\d+)", repr(question)))
    price = brentq(lambda c: (c * a[0] + a[1]) - (c * b[0] + b[1]), 0, 100)
    assert a[0] > b[0]
    assert_marks(
        question,
        round(price, 2),
        upside_down=1 / price,
        b_alone=b[1] / b[0],
        added=(a[1] + b[1]) / (a[0] + b[0]),
    )

    assert_marks(
        exercises.write_worst_class(variant),
        lambda y, p: recall_score(y, p, average=None).min(),
        accuracy=accuracy_score,
        mean_recall=lambda y, p: recall_score(y, p, average="macro"),
        precision=lambda y, p: precision_score(y, p, average=None).min(),
    )


def test_another_design_passes():
    def design(tp, fn, fp, tn):
        return -10 * fn / (tp + fn) - (fp / (fp + tn)) ** 2

    assert exercises.design_a_metric().check(design)


def test_a_bonus_for_being_model_a_is_refused_with_the_counter_example():
    def design(tp, fn, fp, tn):
        return tp / (tp + fn) + tn / (fp + tn) + (tp == 19)

    verdict = exercises.design_a_metric().check(design)
    assert not verdict and "(19, 1, 30, 50) gets 2.575 and (20, 0, 0, 80) gets 2" in verdict.message


def test_a_slip_in_the_design_is_reported_and_not_raised():
    def design(tp, fn, fp, tn):
        raise NameError("name 'TP' is not defined")

    assert "'TP' is not defined" in exercises.design_a_metric().check(design).message
