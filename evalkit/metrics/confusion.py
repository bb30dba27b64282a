"""The four counts of a two-class problem, and every ratio that is made from them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from evalkit import _inputs
from evalkit._inputs import Label
from evalkit.tables import Result, Table
from evalkit.undefined import collect_undefined, ratio, undefined


@dataclass(frozen=True, kw_only=True)
class Confusion(Result):
    """True positives, false negatives, false positives and true negatives.

    >>> flu = Confusion(tp=15, fn=5, fp=20, tn=60)
    >>> flu.accuracy, flu.recall, flu.fpr
    (0.75, 0.75, 0.25)
    """

    tp: int
    fn: int
    fp: int
    tn: int

    def __post_init__(self) -> None:
        for name in ("tp", "fn", "fp", "tn"):  # Python integers cannot overflow.
            object.__setattr__(self, name, _inputs.whole(getattr(self, name), name))

    @property
    def n(self) -> int:
        """The number of rows."""
        return self.tp + self.fn + self.fp + self.tn

    @property
    def accuracy(self) -> float:
        """The share of all rows that were called rightly."""
        return ratio(self.tp + self.tn, self.n, "accuracy", "there are no rows")

    @property
    def error_rate(self) -> float:
        """The share of all rows that were called wrongly."""
        return ratio(self.fp + self.fn, self.n, "error rate", "there are no rows")

    @property
    def precision(self) -> float:
        """The share of the positive calls that were right."""
        return ratio(self.tp, self.tp + self.fp, "precision", "nothing was called positive")

    @property
    def npv(self) -> float:
        """The negative predictive value: the share of the negative predictions that were right."""
        return ratio(self.tn, self.tn + self.fn, "NPV", "nothing was predicted negative")

    @property
    def recall(self) -> float:
        """The share of the positives that were found: sensitivity, or the true positive rate."""
        return ratio(self.tp, self.tp + self.fn, "recall", "there are no positives")

    @property
    def fpr(self) -> float:
        """The false positive rate: the share of the negatives that raised a false alarm."""
        return ratio(self.fp, self.fp + self.tn, "FPR", "there are no negatives")

    @property
    def specificity(self) -> float:
        """The share of the negatives that were called negative."""
        return ratio(self.tn, self.fp + self.tn, "specificity", "there are no negatives")

    @property
    def balanced_accuracy(self) -> float:
        """The mean of recall and specificity."""
        with collect_undefined() as reasons:
            mean = (self.recall + self.specificity) / 2
        reason = "one of the two classes has no rows"
        return undefined("balanced accuracy", reason) if reasons else mean

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return self.f_beta(1)

    def f_beta(self, beta: float) -> float:
        """A harmonic mean in which a miss weighs beta² times as much as a false alarm."""
        weight = _inputs.number(beta, "beta", low=0, high=1e100) ** 2
        hits = (1 + weight) * self.tp
        reason = "there are no positives and nothing was called positive"
        return ratio(hits, hits + weight * self.fn + self.fp, f"F{float(beta):g}", reason)

    @property
    def mcc(self) -> float:
        """Matthews' correlation between the truth and the calls."""
        actual = [self.tp + self.fn, self.fp + self.tn]
        called = [self.tp + self.fp, self.fn + self.tn]
        return correlation(self.tp + self.tn, actual, called)

    def table(self) -> Table:
        """Actual classes as rows, positive first."""
        rows = [
            ("actually positive", f"TP = {self.tp}", f"FN = {self.fn}"),
            ("actually negative", f"FP = {self.fp}", f"TN = {self.tn}"),
        ]
        return Table(["", "called positive", "called negative"], rows)


def correlation(right: int, actual: Sequence[int], called: Sequence[int]) -> float:
    """MCC from the number of right calls, and each class's actual and called totals.

    With two classes this is (TP TN - FP FN) / sqrt((TP + FP)(TP + FN)(TN + FP)(TN + FN)).
    """
    n = sum(actual)
    covariance = n * right - sum(a * c for a, c in zip(actual, called))
    spread = (n**2 - sum(a**2 for a in actual)) * (n**2 - sum(c**2 for c in called))
    return ratio(covariance, spread**0.5, "MCC", "the truth or the calls are all one class")


def _count(actual: np.ndarray, called: np.ndarray) -> Confusion:
    tp = int(np.count_nonzero(actual & called))
    fn = int(np.count_nonzero(actual)) - tp
    fp = int(np.count_nonzero(called)) - tp
    return Confusion(tp=tp, fn=fn, fp=fp, tn=len(actual) - tp - fn - fp)


def confusion(y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Label | None = None) -> Confusion:
    """Count the four outcomes of two-class predictions.

    >>> confusion([1, 1, 0, 0, 0], [1, 0, 1, 0, 0])
    Confusion(tp=1, fn=1, fp=1, tn=2)
    """
    return _count(*_inputs.binary_labels(y_true, y_pred, pos_label))


def confusion_at(
    y_true: ArrayLike, y_score: ArrayLike, *, threshold: float, pos_label: Label | None = None
) -> Confusion:
    """Count the four outcomes when every score at or above `threshold` is called positive.

    >>> confusion_at([1, 0, 1, 0, 0], [0.8, 0.6, 0.6, 0.3, 0.1], threshold=0.6)
    Confusion(tp=2, fn=0, fp=1, tn=2)
    """
    actual, score = _inputs.binary_scores(y_true, y_score, pos_label)
    return _count(actual, score >= _inputs.threshold(threshold, score))
