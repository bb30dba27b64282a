import tracemalloc
import warnings
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

import evalkit as ek
from evalkit.stats import rescoring

Y = np.arange(60) % 2
A, B = Y + np.random.default_rng(0).normal(size=(2, 60))
interval = partial(ek.bootstrap_interval, rng=0, n_resamples=200)
difference = partial(ek.bootstrap_difference, rng=0, n_resamples=200)


def numbers(result):
    return result.estimate, result.low, result.high


def test_both_intervals_agree_with_scipy_to_within_resampling_error():
    def mae(y, p, axis):
        return np.abs(y - p).mean(axis)

    theirs = partial(stats.bootstrap, paired=True, method="percentile", confidence_level=0.9, rng=1)
    one = ek.bootstrap_interval(ek.mae, Y, A, rng=0, level=0.9)
    assert numbers(one)[1:] == pytest.approx(theirs((Y, A), mae).confidence_interval, abs=0.015)
    gap = ek.bootstrap_difference(ek.mae, Y, A, A + B / 5, rng=0, level=0.9)
    expected = theirs((Y, A, A + B / 5), lambda y, a, b, axis: mae(y, a, axis) - mae(y, b, axis))
    assert numbers(gap)[1:] == pytest.approx(expected.confidence_interval, abs=0.006)
    assert gap.estimate == pytest.approx(mae(Y, A, 0) - mae(Y, A + B / 5, 0))


def test_it_covers_a_known_mean():
    samples = np.random.default_rng(0).normal(size=(250, 80))
    found = [interval(lambda y, p: p.sum(), x, x, level=0.8, rng=i) for i, x in enumerate(samples)]
    assert np.mean([i.low <= 0 <= i.high for i in found]) == pytest.approx(0.8, abs=0.085)


def test_a_metric_from_elsewhere_gives_the_same_interval():
    theirs = interval(metrics.mean_absolute_error, Y, A)
    assert numbers(interval(ek.mae, Y, A)) == pytest.approx(numbers(theirs))


def test_resamples_without_the_positive_label_are_counted_in_silence():
    y = pd.Series(["flu"] + ["well"] * 19, index=range(20, 0, -1))
    with warnings.catch_warnings(action="error"):
        found = interval(ek.roc_auc, y, [10, *range(19)], pos_label="flu", n_resamples=1000)
    assert found.n_undefined == pytest.approx(1000 * 0.95**20, abs=55)
    assert found.low < found.estimate == 10.5 / 19 < found.high
    assert f"leaving out {found.n_undefined} undefined" in repr(found.table())


def test_a_query_drawn_twice_counts_twice_and_keeps_its_rows():
    sizes, seen = {0: 1, 1: 2, 2: 3}, []

    def spy(origin, score, query):
        groups = [origin[query == q].tolist() for q in np.unique(query)]
        seen.append(all(rows == [rows[0]] * sizes[rows[0]] for rows in groups) and len(groups) == 3)
        return score.mean()

    interval(spy, [2, 0, 1, 2, 1, 2], range(6), query=list("cabcbc"))
    assert seen == [True] * 201


def test_ranking_resamples_the_values_of_its_queries_and_takes_minus_infinity():
    rng, query = np.random.default_rng(0), np.repeat(np.arange(20), 4)
    relevance, score = np.tile([1, 0, 2, 0], 20), rng.normal(size=80)
    score[::7] = -np.inf
    each = np.array([ek.ndcg(relevance[query == q], score[query == q], k=2) for q in range(20)])
    expected = interval(lambda y, p: p.mean(), each, each)
    found = interval(ek.ndcg, relevance, score, query=query, k=2)
    assert numbers(found) == pytest.approx(numbers(expected))


def test_groups_of_copies_add_no_information():
    copies = interval(ek.mae, np.tile(Y, 3), np.tile(A, 3), query=np.tile(np.arange(60), 3))
    assert numbers(copies) == pytest.approx(numbers(interval(ek.mae, Y, A)))


def test_a_table_is_resampled_by_rows_and_a_lost_cluster_is_undefined():
    X, labels = np.c_[A, B][:12], [0] * 11 + [1]
    found = interval(ek.separation, X, labels)
    assert found.estimate == pytest.approx(np.linalg.norm(X[:11].mean(axis=0) - X[11]))
    assert found.n_undefined == pytest.approx(200 * (11 / 12) ** 12, abs=25)


def test_an_infinite_metric_has_an_infinite_bound():
    found = interval(ek.log_loss, [1, 0, 1, 0, 1], [0, 0.5, 0.5, 0.5, 0.5])
    assert numbers(found) == pytest.approx((np.inf, np.log(2), np.inf))


@pytest.mark.parametrize(
    "call, reason",
    [
        (lambda: interval(ek.accuracy, Y, Y), "no spread"),
        (lambda: interval(ek.mae, 100 * A, 100 * A + 0.1), "no spread"),
        (lambda: interval(ek.mae, Y, A, query=[0] * 60), "no spread"),
        (lambda: difference(ek.roc_auc, Y, A, A), "no spread"),
        (lambda: difference(ek.mae, Y, A, 2 * Y - A), "no spread"),
        (lambda: difference(ek.roc_auc, Y * 0, A, B), "one class"),
        (lambda: interval(lambda y, p: np.nan, Y, A), "no value"),
        (lambda: interval(lambda y, p: 1 / (len(set(p)) // 60), Y, A), "any resample"),
    ],
)
def test_no_bounds_and_one_warning(call, reason):
    with pytest.warns(ek.UndefinedMetricWarning, match=reason) as caught:
        found = call()
    assert [warning.filename for warning in caught] == [__file__]
    assert np.isnan([found.low, found.high]).all()


def test_it_holds_one_resample_at_a_time():
    y = np.arange(20_000.0)
    interval(ek.mae, Y, A)  # Imports take memory too.
    tracemalloc.start()
    interval(ek.mae, y, 2 * y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * y.nbytes  # All 200 resamples would take ten times this.


@pytest.mark.parametrize("quiet_seconds, shown", [(1000, False), (0, True)])
def test_progress_shows_only_when_it_is_slow(monkeypatch, capsys, quiet_seconds, shown):
    monkeypatch.setattr(rescoring, "QUIET_SECONDS", quiet_seconds)
    interval(ek.mae, Y, A)
    assert bool(capsys.readouterr().err) == shown


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: interval("accuracy", Y, Y), "must be a function"),
        (lambda: interval(ek.confusion, Y, Y), "one number, not Confusion"),
        (lambda: interval(ek.roc_auc, Y + 1, A), "pos_label"),
        (lambda: interval(ek.mae, [1, 2], [1, np.nan]), "y_other has nan at position 1"),
        (lambda: interval(ek.accuracy, [1, "a"], [1, 1]), "text is mixed with numbers"),
        (lambda: interval(ek.mae, Y, A, query=[0, 1]), "y_true and query differ"),
        (lambda: interval(ek.mae, Y, A, n_resamples=0), "n_resamples"),
        (lambda: interval(metrics.r2_score, Y, A, sample_weight=Y), "would not be resampled"),
        (lambda: difference(ek.mae, Y, A, B[1:]), "y_true and b differ"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
