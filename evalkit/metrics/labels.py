"""Metrics of predicted labels. The first four take any number of classes, the rest take two."""

import numpy as np
from numpy.typing import ArrayLike

from evalkit import _inputs
from evalkit._inputs import Label
from evalkit.metrics.confusion import confusion, correlation

Totals = tuple[np.ndarray, np.ndarray, np.ndarray]


def count_classes(truth: np.ndarray, call: np.ndarray, n_classes: int) -> Totals:
    """For each class, numbered from 0: its rows called rightly, its rows, and its calls."""
    right, actual, called = (
        np.bincount(rows, minlength=n_classes) for rows in (truth[truth == call], truth, call)
    )
    return right, actual, called


def class_totals(y_true: ArrayLike, y_pred: ArrayLike) -> Totals:
    """The same for labels of any kind, in their sorted order."""
    classes, (truth, call) = _inputs.encode(*_inputs.label_pair(y_true, y_pred))
    return count_classes(truth, call, len(classes))


def mean_recall(right: np.ndarray, actual: np.ndarray) -> float:
    """From the totals of each class. One that has no rows has no recall, and is left out."""
    occurs = actual > 0
    return float(np.mean(right[occurs] / actual[occurs]))


def accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The share of rows called rightly. Always defined.

    >>> accuracy(["cat", "dog", "fox", "fox"], ["cat", "dog", "fox", "dog"])
    0.75
    """
    truth, call = _inputs.label_pair(y_true, y_pred)
    return float(np.mean(truth == call))


def error_rate(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The share of rows called wrongly: 1 - accuracy. Always defined.

    >>> error_rate(["cat", "dog", "fox", "fox"], ["cat", "dog", "fox", "dog"])
    0.25
    """
    truth, call = _inputs.label_pair(y_true, y_pred)
    return float(np.mean(truth != call))


def balanced_accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The mean recall of the classes that occur in `y_true`. Always defined.

    >>> balanced_accuracy([0, 0, 0, 1], [0, 0, 0, 0])
    0.5
    """
    right, actual, _ = class_totals(y_true, y_pred)
    return mean_recall(right, actual)


def mcc(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Matthews' correlation coefficient. Undefined when either column is all one class.

    >>> mcc([1, 1, 0, 0], [0, 0, 1, 1])
    -1.0
    """
    right, actual, called = class_totals(y_true, y_pred)
    return correlation(int(right.sum()), actual.tolist(), called.tolist())


def precision(y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Label | None = None) -> float:
    """TP / (TP + FP): how often a positive call is right. Undefined with no positive call.

    >>> precision([1, 0, 0, 0], [1, 1, 0, 0])
    0.5
    """
    return confusion(y_true, y_pred, pos_label=pos_label).precision


def npv(y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Label | None = None) -> float:
    """TN / (TN + FN): how often a negative prediction is right. Undefined when there is none.

    >>> npv([1, 1, 0, 0, 0], [1, 0, 0, 0, 0])
    0.75
    """
    return confusion(y_true, y_pred, pos_label=pos_label).npv


def recall(y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Label | None = None) -> float:
    """TP / (TP + FN): how often a positive is found. Undefined with no positives.

    >>> recall(["flu", "flu", "well"], ["flu", "well", "well"], pos_label="flu")
    0.5
    """
    return confusion(y_true, y_pred, pos_label=pos_label).recall


def fpr(y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Label | None = None) -> float:
    """FP / (FP + TN): how often a negative raises an alarm. Undefined with no negatives.

    >>> fpr([0, 0, 0, 0, 1], [1, 0, 0, 0, 1])
    0.25
    """
    return confusion(y_true, y_pred, pos_label=pos_label).fpr


def specificity(y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Label | None = None) -> float:
    """TN / (FP + TN): how often a negative is cleared. Undefined with no negatives.

    >>> specificity([0, 0, 0, 0, 1], [1, 0, 0, 0, 1])
    0.75
    """
    return confusion(y_true, y_pred, pos_label=pos_label).specificity


def f1(y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Label | None = None) -> float:
    """2 TP / (2 TP + FN + FP). Undefined only when every row is a true negative.

    >>> f1([1, 1, 1, 0], [1, 0, 0, 0])
    0.5
    """
    return confusion(y_true, y_pred, pos_label=pos_label).f1


def f_beta(
    y_true: ArrayLike, y_pred: ArrayLike, *, beta: float, pos_label: Label | None = None
) -> float:
    """(1 + β²) TP / ((1 + β²) TP + β² FN + FP). Undefined where F1 is.

    A beta above 1 favours recall, and one below 1 favours precision.

    >>> round(f_beta([1, 1, 1, 0], [1, 0, 0, 0], beta=2), 4)
    0.3846
    """
    return confusion(y_true, y_pred, pos_label=pos_label).f_beta(beta)
