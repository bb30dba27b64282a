import re

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

from evalkit.exercises import lesson14 as exercises
from tests.exercises.marking import assert_marks


def numbers(question):
    return [float(x) for x in re.findall(r"\d+(?:\.\d+)?", repr(question))]


def table(question):
    return np.array([x.split("|")[2:-1] for x in re.findall(r"\| [ABC] .*", repr(question))], int)


@pytest.mark.parametrize("variant", range(10))
def test_answers_follow_from_the_questions(variant):
    question = exercises.chance_of_any_alarm(variant)
    models, alpha = numbers(question)
    alarms = stats.binom(models, alpha)
    assert_marks(
        question,
        round(alarms.sf(0), 3),
        expected_number=alarms.mean(),
        no_alarm=alarms.pmf(0),
        one_test=alpha,
    )

    question = exercises.wilcoxon_by_hand(variant)
    [d] = table(question)
    smaller = stats.wilcoxon(d).statistic
    assert_marks(
        question,
        smaller,
        larger=55 - smaller,
        no_ranks=min(sum(np.maximum(d, 0)), sum(np.maximum(-d, 0))),
        ranked_with_signs=stats.rankdata(d)[d < 0].sum(),
        losses=sum(d < 0),
    )

    question = exercises.friedman_by_hand(variant)
    sums, n = stats.rankdata(table(question), axis=0).sum(axis=1), table(question).shape[1]
    chi2 = sums @ sums / n - 12 * n  # The textbook form, for k = 3.
    assert_marks(
        question,
        round(chi2, 2),
        f=(n - 1) * chi2 / (2 * n - chi2),
        squares=chi2 / n,
        n_and_k_swapped=chi2 / n * 12 * 3 / (n * (n + 1)),
        corrected_for_ties=stats.friedmanchisquare(*table(question)).statistic,
    )

    a, b, c, critical = numbers(exercises.reading_the_bars(variant))
    assert 1 <= a < b < c <= 3 and max(b - a, c - b) < critical < c - a


def test_holm_agrees_with_statsmodels():
    def products(p):
        return [x * sum(q >= x for q in p) for x in p]

    assert_marks(
        exercises.write_holm(),
        lambda p: multipletests(p, method="holm")[1],
        bonferroni=lambda p: multipletests(p, method="bonferroni")[1],
        no_running_maximum=lambda p: [min(x, 1) for x in products(p)],
        left_sorted=lambda p: multipletests(p, method="holm", returnsorted=True)[1],
        never_sorted=lambda p: multipletests(p, method="holm", is_sorted=True)[1],
        uncapped=lambda p: [max(y for q, y in zip(p, products(p)) if q <= x) for x in p],
    )


def test_another_counter_example_passes():
    assert exercises.best_mean_worst_rank().check([[99, 50, 51], *[[70, 72, 71]] * 3])
