import re
from statistics import pstdev

import numpy as np
import pytest
from scipy.stats import linregress
from sklearn.metrics import mean_squared_error, r2_score

from evalkit.exercises import lesson09 as exercises
from tests.exercises.marking import assert_marks

pytestmark = pytest.mark.parametrize("variant", range(10))


def numbers(question, pattern):
    """The whole numbers in that part of the question's text."""
    return [int(x) for x in re.findall(r"-?\d+", re.search(pattern, repr(question))[1])]


def table(question):
    return numbers(question, r"\| actual(.*)"), numbers(question, r"\| predicted(.*)")


def test_rmse_by_hand(variant):
    question = exercises.rmse_by_hand(variant)
    errors = np.subtract(*table(question))
    assert_marks(
        question,
        round(mean_squared_error(*table(question)) ** 0.5, 2),
        mse=sum(errors**2) / 5,
        mae=sum(abs(errors)) / 5,
        mean_outside=sum(errors**2) ** 0.5 / 5,
        n_minus_one=(sum(errors**2) / 4) ** 0.5,
        no_mean=sum(errors**2) ** 0.5,
    )


def test_r2_by_hand(variant):
    question = exercises.r2_by_hand(variant)
    y, p = table(question)
    assert_marks(
        question,
        round(r2_score(y, p), 3),
        share_left=mean_squared_error(y, p) / np.var(y),
        swapped=r2_score(p, y),
        roots=1 - mean_squared_error(y, p) ** 0.5 / np.std(y),
        correlation=linregress(y, p).rvalue ** 2,
    )


def test_lowest_mae_of_a_constant(variant):
    question = exercises.lowest_mae_of_a_constant(variant)
    waits = numbers(question, r"took (.*) minutes")
    lowest = min(sum(abs(wait - promise) for wait in waits) for promise in range(120))
    assert_marks(
        question,
        round(lowest / 7, 2),
        promise_the_mean=sum(abs(wait - sum(waits) / 7) for wait in waits) / 7,
        median=sorted(waits)[3],
        rmse=pstdev(waits),
    )


def test_impossible_scores(variant):
    question = exercises.impossible_scores(variant)
    reports = re.findall(r"(\w)\.\*\* MAE ([\d.]+) and (R?MSE) ([\d.]+)", repr(question))
    assert len(reports) == 3
    for letter, mae, name, value in reports:
        rmse = float(value) ** (0.5 if name == "MSE" else 1)
        assert question.check(letter).correct == (rmse < float(mae))


def test_write_pooled_rmse(variant):
    def from_rows(rmses, sizes):
        errors = np.repeat(rmses, sizes)
        return mean_squared_error(errors, 0 * errors) ** 0.5

    assert_marks(
        exercises.write_pooled_rmse(variant),
        from_rows,
        mean=lambda r, n: sum(r) / len(r),
        weighted_mean=lambda r, n: np.repeat(r, n).mean(),
        equal_weights=lambda r, n: from_rows(r, 1),
        no_root=lambda r, n: np.mean(np.repeat(r, n) ** 2),
    )


def test_other_counter_examples(variant):
    question = exercises.mae_and_rmse_disagree(variant)
    assert question.check(([0, -19, 0, 0, 0], [4, -4, 4, -4, 4]))
    assert question.check(([0] * 5 + [0.6], [0.6 / 6**0.5 / 2] * 6))  # Twice, up to round-off.
    assert not question.check(([0, 0], [0, 0]))
