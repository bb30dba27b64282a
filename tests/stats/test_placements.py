"""DeLong's interval and test, against their definition over all pairs."""

import tracemalloc

import numpy as np
import pytest
from scipy import special, stats

import evalkit as ek


def over_all_pairs(y, *scores):
    """The AUCs and their covariance matrix, as DeLong, DeLong and Clarke-Pearson define them."""
    wins = np.array([(np.sign(s[y == 1][:, None] - s[y == 0]) + 1) / 2 for s in scores])
    _, m, n = wins.shape
    return wins.mean(axis=(1, 2)), np.cov(wins.mean(axis=2)) / m + np.cov(wins.mean(axis=1)) / n


@pytest.mark.parametrize("seed", range(10))
def test_against_the_definition_with_ties(seed):
    rng = np.random.default_rng(seed)
    y = rng.permutation([1] * (4 + seed) + [0] * 17)
    a = np.round(y + rng.normal(size=len(y)))
    b = np.round(a + rng.normal(size=len(y)), 1)
    auc, covariance = over_all_pairs(y, a, b)
    text = np.where(y, "ill", "well")

    interval = ek.auc_interval(text, a, method="wald", level=0.9, pos_label="ill")
    bounds = np.clip(stats.norm.interval(0.9, auc[0], np.sqrt(covariance[0, 0])), 0, 1)
    assert (interval.estimate, interval.low, interval.high) == pytest.approx((auc[0], *bounds))

    test = ek.delong(text, a, b, pos_label="ill")
    z = (auc[0] - auc[1]) / np.sqrt([1, -1] @ covariance @ [1, -1])
    expected = z, 2 * stats.norm.sf(abs(z)), auc[0] - auc[1]
    assert (test.statistic, test.pvalue, test.effect) == pytest.approx(expected)


@pytest.mark.parametrize("positives", [3, 10, 60])
def test_the_default_interval_is_welchs_on_the_logit_scale(positives):
    y = np.arange(80) < positives
    score = y + np.random.default_rng(positives).normal(size=80)
    wins = score[y][:, None] > score[~y]
    auc, rows, columns = wins.mean(), wins.mean(axis=1), wins.mean(axis=0)
    freedom = stats.ttest_ind(rows, columns, equal_var=False).df
    error = np.hypot(stats.sem(rows), stats.sem(columns)) / (auc * (1 - auc))
    bounds = special.expit(stats.t.interval(0.95, freedom, special.logit(auc), error))
    interval = ek.auc_interval(y, score)
    assert (interval.low, interval.high) == pytest.approx(bounds)


def test_scores_in_the_same_order_give_p_of_one():
    score = np.array([0.1, 0.4, 0.35, 0.8, 0.35])
    test = ek.delong([0, 0, 1, 1, 0], score, np.exp(score))
    assert (test.statistic, test.pvalue, test.effect) == (0, 1, 0)


@pytest.mark.parametrize(
    "y, reason",
    [([1, 1, 1, 1], "one class"), ([1, 0, 0, 0], "two rows"), ([1, 1, 0, 0], "no spread")],
)
def test_an_undefined_test_warns_once(y, reason):
    with pytest.warns(ek.UndefinedMetricWarning, match=reason) as caught:
        test = ek.delong(y, [4, 3, 2, 1], [1, 1, 1, 1])
    assert len(caught) == 1
    assert np.isnan([test.statistic, test.pvalue]).all()


def test_ten_billion_pairs_are_never_listed():
    y, (a, b) = np.arange(200_000) % 2, np.random.default_rng(0).normal(size=(2, 200_000))
    tracemalloc.start()
    test = ek.delong(y, a + y, b)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert test.effect == pytest.approx(stats.norm.cdf(1 / np.sqrt(2)) - 0.5, abs=0.01)
    assert peak < 30e6
