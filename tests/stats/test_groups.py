"""Clustered errors against statsmodels, and the jackknife against its definition."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import special, stats
from sklearn import metrics as sk

import evalkit as ek

RNG = np.random.default_rng(0)
GROUP = RNG.integers(9, size=70)
Y = RNG.random(70) < 0.5
A, B = Y + RNG.normal(size=9)[GROUP] + RNG.normal(size=(2, 70))


def bounds(interval):
    return interval.low, interval.high


def test_a_mean_of_independent_values_is_students():
    expected = stats.ttest_1samp(A, 0).confidence_interval(0.9)
    assert bounds(ek.mean_interval(A, level=0.9)) == pytest.approx(expected)


def test_a_mean_of_groups_agrees_with_statsmodels():
    fit = sm.OLS(A, np.ones(70)).fit(cov_type="cluster", cov_kwds={"groups": GROUP}, use_t=True)
    assert bounds(ek.mean_interval(A, group=GROUP.astype(str))) == pytest.approx(fit.conf_int()[0])
    interval = ek.mean_interval([1, 1, 1, 0, 0, 1, 1, 1, 1, 0, 0, 0], group=np.arange(12) // 3)
    assert bounds(interval) == pytest.approx((-0.212278, 1.378945), abs=1e-6)


def error_of(statistic):
    """Tukey's way: the standard error of the mean of the pseudo-values."""
    return stats.sem([9 * statistic(GROUP >= 0) - 8 * statistic(g != GROUP) for g in range(9)])


def test_the_jackknife_on_each_scale():
    auc, error = sk.roc_auc_score(Y, A), error_of(lambda x: sk.roc_auc_score(Y[x], A[x]))
    text, options = np.where(Y, "ill", "well"), {"group": GROUP, "pos_label": "ill"}
    for within, expected in [
        ((-np.inf, np.inf), stats.t.interval(0.95, 8, auc, error)),
        ((0, np.inf), np.exp(stats.t.interval(0.95, 8, np.log(auc), error / auc))),
        (
            (0, 1),
            special.expit(stats.t.interval(0.95, 8, special.logit(auc), error / auc / (1 - auc))),
        ),
    ]:
        interval = ek.jackknife_interval(ek.roc_auc, text, A, within=within, **options)
        assert bounds(interval) == pytest.approx(expected)


def test_the_jackknife_of_a_difference():
    def gap(x):
        return sk.roc_auc_score(Y[x], A[x]) - sk.roc_auc_score(Y[x], B[x])

    interval = ek.jackknife_difference(ek.roc_auc, Y, A, B, group=GROUP)
    assert bounds(interval) == pytest.approx(
        stats.t.interval(0.95, 8, gap(GROUP >= 0), error_of(gap))
    )


def test_queries_stay_apart_within_a_group():
    """The reciprocal ranks are 1, 1, 1/2 and 1, so the two users have means of 1 and 3/4."""
    relevant, score = [1, 0, 1, 0, 0, 1, 1, 0], [2, 1] * 4
    options = {"group": np.arange(8) // 4, "query": np.arange(8) // 2}
    interval = ek.jackknife_interval(ek.mean_reciprocal_rank, relevant, score, **options)
    assert bounds(interval) == pytest.approx(stats.t.interval(0.95, 1, 7 / 8, 1 / 8))


@pytest.mark.parametrize(
    "call, reason",
    [
        (lambda: ek.mean_interval([1, 2], group=[0, 0]), "two independent"),
        (lambda: ek.mean_interval([0.1 + 0.2, 0.3, 0.3]), "no spread"),
        (lambda: ek.jackknife_interval(ek.mae, [1, 2], [2, 4], group=[0, 0]), "two independent"),
        (lambda: ek.jackknife_interval(ek.roc_auc, Y, A, group=Y), "left out"),
        (lambda: ek.jackknife_difference(ek.mae, Y, A, A, group=GROUP), "no spread"),
    ],
)
def test_no_bounds_come_with_one_reason(call, reason):
    with pytest.warns(ek.UndefinedMetricWarning, match=reason) as caught:
        assert np.isnan(bounds(call())).all()
    assert len(caught) == 1


def test_bad_groups():
    with pytest.raises(ValueError, match="values and group differ in length"):
        ek.mean_interval([1, 2, 3], group=[0, 1])
    with pytest.raises(ValueError, match="group has None at position 1"):
        ek.jackknife_interval(ek.mae, [1, 2], [1, 3], group=["a", None])
