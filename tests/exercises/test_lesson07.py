import math

import numpy as np
import pytest
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import brier_score_loss, log_loss

import evalkit as ek
from evalkit.data.forecasts import random_days
from evalkit.exercises import lesson07 as exercises
from tests.exercises.marking import assert_marks


def table(question):
    lines = (x for x in repr(question).splitlines() if "|" in x and "---" not in x)
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def loss(y, s):
    return log_loss(y, s, labels=[0, 1])


def both_terms(log):
    return lambda y, s: -np.mean([a * log(b) + (1 - a) * log(1 - b) for a, b in zip(y, s)])


@pytest.mark.parametrize("variant", range(10))
def test_answers_follow_from_the_questions(variant):
    question = exercises.brier_by_hand(variant)
    (_, *forecasts), (_, *days) = table(question)
    wet, chance = np.array(days) == "wet", np.array(forecasts, dtype=float)
    brier = brier_score_loss(wet, chance)
    assert_marks(
        question,
        round(brier, 3),
        absolute=abs(wet - chance).mean(),
        total=np.sum((wet - chance) ** 2),
        swapped=brier_score_loss(~wet, chance),
        root=brier**0.5,
    )

    question = exercises.ece_by_hand(variant)
    means, rows, positives = np.array(table(question)[1:], dtype=float).T
    excess = positives - means * rows
    assert_marks(
        question,
        round(abs(excess).sum() / rows.sum(), 3),
        equal_weights=np.mean(abs(excess) / rows),
        signed=abs(excess.sum()) / rows.sum(),
        squared=np.sum(excess**2 / rows) / rows.sum(),
    )

    assert_marks(
        exercises.write_log_loss(variant),
        loss,
        bits=lambda y, s: loss(y, s) * math.log2(math.e),
        no_minus=lambda y, s: -loss(y, s),
        all_positive=lambda y, s: sum(-np.log(s)) / len(s),
        numpy_log_of_zero=both_terms(np.log),
        math_log_of_zero=both_terms(math.log),
        total=lambda y, s: log_loss(y, s, labels=[0, 1], normalize=False),
        base_ten=lambda y, s: loss(y, s) * math.log10(math.e),
    )


@pytest.mark.parametrize("n_bins", [2, 10, 100])
def test_isotonic_repair_has_no_ece_on_its_own_rows(n_bins):
    rain, chance = random_days(200, rng=n_bins)
    repaired = IsotonicRegression().fit_transform(chance**3, rain)
    assert ek.expected_calibration_error(rain, repaired, n_bins=n_bins) == 0


def test_one_class_has_an_undefined_auc():
    assert "AUC is undefined" in exercises.calibrated_but_useless().check(([1, 1], [1, 1])).message


def test_another_counter_example_passes():
    assert exercises.calibrated_but_useless().check(([1, 0], [0.5, 0.51]))
