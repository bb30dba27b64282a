import re

import numpy as np
import pytest
from scipy.special import logit
from scipy.stats import binom, norm, t
from statsmodels.stats.proportion import proportion_confint

import evalkit as ek
from evalkit.data import known_scores, two_clouds
from evalkit.labs import lesson11 as labs
from tests.labs.plotted import bars, drawings, has_line


def readings(lab):
    """The values, the panels and the numbers in the reading."""
    for values, text, axes in drawings(lab):
        numbers = re.findall(r"-?\d+(?:\.\d+)?", text.replace(",", ""))
        yield values, axes, [float(x) for x in numbers]


def test_accuracy_coverage():
    for values, axes, (_, covered, perfect, _, coverage) in readings(labs.accuracy_coverage):
        n, truth, right = values["rows"], values["accuracy"], np.arange(values["rows"] + 1)
        if values["method"] == "bootstrap":
            low, high = np.array(binom.interval(0.95, n, right / n)) / n
            low[[0, n]] = np.nan
        else:
            name = {"textbook": "normal", "Wilson": "wilson", "exact": "beta"}[values["method"]]
            low, high = proportion_confint(right, n, method=name)
        holds = (low <= truth) & (truth <= high)
        assert coverage == pytest.approx(binom.pmf(right, n, truth) @ holds, abs=0.00051)
        drawn = (np.random.default_rng(values["sample"]).random((50, n)) < truth).sum(axis=1)
        assert (covered, perfect) == (holds[drawn].sum(), (drawn == n).sum())
        assert has_line(axes[0], np.flatnonzero(~holds[drawn]) + 1, drawn[~holds[drawn]] / n)
        assert has_line(axes[1], truth, coverage, within=0.00051)


def test_delong_coverage_against_all_pairs():
    for values, axes, (*_, coverage, margin, above, below, undefined) in readings(
        labs.delong_coverage
    ):
        m, truth = values["positives"], values["auc"]
        _, scores = known_scores.scores_with_auc(truth, m, sets=1000, rng=0)
        pairs = scores[:, :m, None] > scores[:, None, m:]
        v, w = pairs.mean(2).var(1, ddof=1) / m, pairs.mean(1).var(1, ddof=1) / 100
        assert undefined == (v + w == 0).sum()
        auc, v, w = (x[v + w > 0] for x in (pairs.mean((1, 2)), v, w))
        off, reach = auc - truth, norm.ppf(0.975) * np.sqrt(v + w)
        if values["method"] == "logit":
            freedom = (v + w) ** 2 / (v**2 / (m - 1) + w**2 / 99)
            off = logit(auc) - logit(truth)
            reach = t.ppf(0.975, freedom) * np.sqrt(v + w) / (auc * (1 - auc))
        assert (above, below) == ((off > reach).sum(), (off < -reach).sum())
        if values["method"] == "Wald":
            widths = np.minimum(auc + reach, 1) - np.maximum(auc - reach, 0)
            assert has_line(axes[1], auc[abs(off) <= reach], widths[abs(off) <= reach])
        assert coverage == pytest.approx((abs(off) <= reach).sum() / 1000)
        assert margin == pytest.approx(2 * np.sqrt(coverage * (1 - coverage) / 999), abs=0.00051)


def test_who_is_tested():
    for values, axes, (never, once, more, without_ill, sets) in readings(labs.who_is_tested):
        assert never + once + more == 12
        assert sets == (12 if values["method"] == "leave-one-out" else values["splits"])
        if values["method"] in ("k-fold", "leave-one-out"):
            assert once == 12
        if values["method"] == "leave-one-out":
            assert without_ill == 8
        if values["stratify"]:
            assert without_ill == 0
        elif values["method"] == "hold-out":
            options = {"repeats": values["splits"], "rng": values["sample"], "stratify": False}
            tests = [test for _, test in ek.holdout([0] * 12, test_fraction=0.25, **options)]
            assert without_ill == sum(min(test) > 3 for test in tests)
            assert never == 12 - len(set(np.concatenate(tests)))
            assert has_line(axes[1], [np.sum(test < 4) for test in tests], np.arange(sets) + 1)
            assert bars(axes[0], -1)[0] == pytest.approx(np.sort(tests).ravel())


def test_more_stratified_folds_than_ill_patients():
    assert "no ill patient: 2 of 6" in labs.who_is_tested.read(
        method="k-fold", splits=6, stratify=True
    )


def test_split_ratio():
    for values, axes, (trained, tested, _, mean, _, spread, typical) in readings(labs.split_ratio):
        X, y = two_clouds.draw(1000, values["rows"], rng=0)
        [(train, test)] = ek.holdout(y, test_fraction=values["percent"] / 100, rng=0)
        centres = [X[:, train[y[train] == c]].mean(axis=1, keepdims=True) for c in (0, 1)]
        called = np.argmin([((X[:, test] - c) ** 2).sum(axis=2) for c in centres], axis=0)
        gap = (called != y[test]).mean(axis=1) - two_clouds.true_error(X, y)
        expected = len(train), len(test), gap.mean(), gap.std(), np.hypot(gap.mean(), gap.std())
        assert (trained, tested, mean, spread, typical) == pytest.approx(expected, abs=0.00051)
        assert has_line(axes[0], gap.mean(), [0, 1])
        assert has_line(axes[1], values["percent"], expected[-1])
