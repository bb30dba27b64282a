"""The metrics of a table of class probabilities, against scikit-learn and hand arithmetic."""

import math
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

import evalkit as ek
from tests.explanations.test_every_metric import check

Y = [0, 0, 0, 1, 1, 2, 2]
P = np.array([[7, 2, 1], [3, 5, 2], [5, 1, 4], [2, 5, 3], [6, 1, 3], [1, 3, 6], [5, 2, 3]]) / 10
CASES = [
    (ek.top_k_accuracy, {"k": 2}, 6 / 7, partial(sk.top_k_accuracy_score, k=2)),
    (ek.log_loss, {}, 0.994904, sk.log_loss),
    (
        ek.brier_score,
        {},
        0.574286,
        lambda y, p: p.shape[1] * sk.mean_squared_error(np.eye(5)[y], p),
    ),
    (ek.roc_auc, {}, 0.669444, partial(sk.roc_auc_score, multi_class="ovr")),
    (ek.roc_auc, {"average": "one_vs_one"}, 2 / 3, partial(sk.roc_auc_score, multi_class="ovo")),
    # Four rows at 0.5 get two right, two at 0.6 get one, and the one at 0.7 is right.
    (ek.expected_calibration_error, {}, (4 * 0 + 2 * 0.1 + 0.3) / 7, None),
]
each = pytest.mark.parametrize("metric, options, value, reference", CASES)


@each
def test_the_value_and_its_working(metric, options, value, reference):
    assert metric(Y, P, **options) == pytest.approx(value, abs=1e-6)
    check(ek.explain(metric, Y[1:], P[1:], **options))
    if reference:
        rng = np.random.default_rng(0)
        y, p = rng.integers(5, size=200), rng.dirichlet(np.ones(5), 200)
        assert metric(y, p, **options) == pytest.approx(reference(y, p))


@each
def test_neither_order_nor_names_matter(metric, options, value, reference):
    names, rows = np.array(["cat", "dog", "ant"]), [6, 2, 4, 0, 1, 5, 3]
    results = [
        metric(np.take(Y, rows), P[rows].tolist(), **options),
        metric(names[Y], P, labels=names, **options),
        metric(names[Y], P[:, [2, 0, 1]], **options),
        metric(names[Y], pd.DataFrame(P, columns=names), **options),
    ]
    assert results == pytest.approx([value] * 4, abs=1e-6)
    assert {type(x) for x in results} == {float}


@each
def test_bad_tables(metric, options, value, reference):
    for y, p, message in [
        (Y[:5], P[:5], "a column for each of the classes 0, 1. .*labels="),
        (Y, P[:6], "differ in length"),
        (Y, np.where(P == 0.4, np.nan, P), "row 2, column 2"),
    ]:
        with pytest.raises(ValueError, match=message):
            metric(y, p, **options)
    if metric is not ek.top_k_accuracy:
        with pytest.raises(ValueError, match="Row 0 of y_score sums to 0.9"):
            metric(Y, 0.9 * P, **options)
        with pytest.raises(ValueError, match="pos_label is for one column"):
            metric(Y, P, pos_label=1, **options)


def test_a_tie_across_k_is_shared_and_k_has_a_limit():
    assert ek.top_k_accuracy([2], [[5, 1, 1, 1]], k=2, labels=range(4)) == 1 / 3
    with pytest.raises(ValueError, match="k must be at most 3"):
        ek.top_k_accuracy(Y, P, k=4)


def test_a_class_with_no_rows():
    assert ek.log_loss([0], [[0.33, 0.33, 0.33]], labels=range(3)) == -math.log(0.33)
    with pytest.warns(ek.UndefinedMetricWarning, match="has no rows"):
        assert math.isnan(ek.roc_auc(Y[:5], P[:5], labels=range(3)))
