import re
from statistics import mean, pvariance

import numpy as np
import pytest
from scipy.stats import binom, binomtest, poisson
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score
from statsmodels.stats.proportion import proportion_confint

from evalkit.exercises import lesson11 as exercises
from tests.exercises.marking import assert_marks


def numbers(question):
    return [int(x) for x in re.findall(r"\d+", repr(question))]


@pytest.mark.parametrize("variant", range(10))
def test_answers_follow_from_the_questions(variant):
    question = exercises.recall_lower_bound(variant)
    patients, ill, caught, *_ = numbers(question)
    wilson = binomtest(caught, ill).proportion_ci(method="wilson")
    assert_marks(
        question,
        round(wilson.low, 3),
        textbook=proportion_confint(caught, ill, method="normal")[0],
        all_patients=proportion_confint(caught, patients, method="wilson")[0],
        upper_end=wilson.high,
    )

    question = exercises.distinct_rows_in_a_bootstrap(variant)
    draws, rows = numbers(question)
    assert_marks(
        question,
        round(rows * binom.sf(0, draws, 1 / rows), 2),
        out_of_bag=rows * binom.pmf(0, draws, 1 / rows),
        limit=rows * poisson.sf(0, 1),
        draws=draws,
    )

    question = exercises.fits_in_nested_selection(variant)
    outer, settings, inner = numbers(question)
    assert_marks(
        question,
        outer * settings * inner + outer,
        no_refit=outer * inner * settings,
        one_choice=inner * settings + outer,
        one_refit=outer * inner * settings + 1,
    )


def test_scikit_learn_cross_validates_alike():
    def error(y, fold):
        options = {"cv": PredefinedSplit(fold), "scoring": "neg_mean_squared_error"}
        return -cross_val_score(DummyRegressor(), np.zeros((len(y), 1)), y, **options).mean()

    def folds(y, fold):
        return [[x for x, f in zip(y, fold) if f == name] for name in set(fold)]

    assert_marks(
        exercises.write_cross_validation(),
        error,
        variance=lambda y, fold: pvariance(y),
        trained_on_the_fold=lambda y, fold: mean(map(pvariance, folds(y, fold))),
        over_rows=lambda y, fold: mean(
            (
                y
                - cross_val_predict(
                    DummyRegressor(), np.zeros((len(y), 1)), y, cv=PredefinedSplit(fold)
                )
            )
            ** 2
        ),
        mean_of_all=lambda y, fold: mean(
            mean((x - mean(y)) ** 2 for x in test) for test in folds(y, fold)
        ),
        total=lambda y, fold: error(y, fold) * len(folds(y, fold)),
    )


def test_other_counter_examples():
    question = exercises.fool_leave_one_out()
    assert question.check([0, 1, 0, 1, 0, 1, 0])
    assert "0 or 1" in question.check([0, 0, 0, 2, 2]).message
