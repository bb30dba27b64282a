"""The Dirichlet interval. Where a metric is a simple share, it is Jeffreys's."""

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

import evalkit as ek

FLU = ek.Confusion(tp=15, fn=5, fp=20, tn=60)


@pytest.mark.parametrize(
    "metric, hits, n", [("recall", 15, 20), ("precision", 15, 35), ("fpr", 20, 80), ("npv", 60, 65)]
)
def test_a_share_gets_jeffreys_interval(metric, hits, n):
    interval = ek.confusion_interval(FLU, metric, rng=0, level=0.9)
    expected = hits / n, *proportion_confint(hits, n, 0.1, method="jeffreys")
    assert (interval.estimate, interval.low, interval.high) == pytest.approx(expected, abs=0.008)


def test_f1_follows_the_beta_distribution_of_its_jaccard_index():
    jaccard = np.array(stats.beta.interval(0.95, 15.5, 26))
    interval = ek.confusion_interval(FLU, "f1", rng=0)
    assert (interval.low, interval.high) == pytest.approx(2 * jaccard / (1 + jaccard), abs=0.008)


def test_an_outcome_that_was_never_seen_is_still_possible():
    counts = ek.Confusion(tp=0, fn=5, fp=2, tn=93)
    assert ek.confusion_interval(counts, "mcc", rng=0).high > 0.2
    assert ek.confusion_interval(counts, "f1", rng=0).low == 0


def test_an_undefined_metric_and_an_unknown_one():
    with pytest.warns(ek.UndefinedMetricWarning, match="MCC"):
        assert np.isnan(
            ek.confusion_interval(ek.Confusion(tp=0, fn=5, fp=0, tn=9), "mcc", rng=0).low
        )
    with pytest.raises(ValueError, match="'f1' or 'mcc', not 'auc'"):
        ek.confusion_interval(FLU, "auc", rng=0)
