"""One model's metric: on all the items, on some of them, and with each unit left out in turn.

The last is the jackknife. Where a metric is made from sums, it takes one subtraction a unit.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

import evalkit as ek
from evalkit.metrics.averaging import one_vs_rest
from evalkit.metrics.confusion import correlation
from evalkit.metrics.labels import class_totals, count_classes, mean_recall
from evalkit.report.analysis.design import Design
from evalkit.stats.counts import Confusions
from evalkit.stats.placements import Placements, below, placements
from evalkit.undefined import collect_undefined, undefined

Items = np.ndarray | slice
ALL = slice(None)


@dataclass(frozen=True, eq=False)
class Scorer(ABC):
    design: Design

    @abstractmethod
    def on(self, items: Items) -> float:
        """The metric on some of the items."""

    def _left_out(self) -> np.ndarray:
        block = self.design.block
        return np.array([self.on(block != at) for at in range(block.max() + 1)])

    @cached_property
    def left_out(self) -> np.ndarray:
        """The metric without each unit, or block of units. NaN where it then has no value."""
        with collect_undefined(), np.errstate(invalid="ignore", divide="ignore"):
            return self._left_out()

    @cached_property
    def by_fold(self) -> np.ndarray:
        return np.array([self.on(items) for items in self.design.folds])

    @cached_property
    def value(self) -> float:
        """The metric, or its mean over the folds."""
        return float(self.by_fold.mean()) if self.design.folds else self.on(ALL)

    @property
    def hits(self) -> tuple[np.ndarray, np.ndarray] | None:
        """If the metric is a share: which items are hits, and which items count."""
        return None

    @property
    def labels(self) -> np.ndarray | None:
        """If each item's outcome is one of a few: those outcomes."""
        return None


@dataclass(frozen=True, eq=False)
class Mean(Scorer):
    """The mean of a value for each item, to some power. An item with NaN does not count."""

    values: np.ndarray
    may_be_share: bool = False
    power: float = 1
    classes: np.ndarray | None = None  # If most of the spread comes from the rarer of these two.

    def on(self, items: Items) -> float:
        values = self.values[items]
        values = values[~np.isnan(values)]
        if not len(values):
            return undefined("The mean", "no item is relevant")
        return float(values.mean(dtype=float) ** self.power)

    def _left_out(self) -> np.ndarray:
        if self.classes is not None and np.bincount(self.classes, minlength=2).min() < 2:
            return np.full(self.design.n_units, np.nan)
        counted = ~np.isnan(self.values)
        unit = self.design.unit[counted]
        sums, sizes = np.bincount(unit, self.values[counted]), np.bincount(unit)
        return (((sums.sum() - sums) / (sizes.sum() - sizes)) ** self.power)[sizes > 0]

    @cached_property
    def hits(self) -> tuple[np.ndarray, np.ndarray] | None:
        hit, counted = self.values == 1, ~np.isnan(self.values)
        is_share = self.may_be_share and (hit | (self.values == 0) | ~counted).all()
        return (hit, counted) if is_share else None

    @property
    def labels(self) -> np.ndarray | None:
        return self.hits and self.hits[0]


@dataclass(frozen=True, eq=False)
class Counts(Scorer):
    """A metric of the four counts."""

    name: str
    truth: np.ndarray
    calls: np.ndarray

    def on(self, items: Items) -> float:
        return getattr(ek.confusion(self.truth[items], self.calls[items]), self.name)

    @property
    def cells(self) -> np.ndarray:
        """Each row as 0, 1, 2 or 3, for TP, FN, FP or TN."""
        return 2 * ~self.truth + ~self.calls

    def of(self, tables: np.ndarray) -> np.ndarray:
        """The metric on each row of (TP, FN, FP, TN)."""
        return getattr(Confusions.of(tables), self.name)

    def _left_out(self) -> np.ndarray:
        size = 4 * self.design.n_units
        tables = np.bincount(4 * self.design.unit + self.cells, minlength=size).reshape(-1, 4)
        left_out = self.of(tables.sum(axis=0) - tables)
        # A unit with no row of the class that is counted tells nothing.
        if self.name in ("recall", "specificity"):
            return left_out[~np.isnan(self.of(tables))]
        return left_out

    @cached_property
    def hits(self) -> tuple[np.ndarray, np.ndarray] | None:
        counted = {
            "accuracy": np.ones_like(self.truth),
            "precision": self.calls,
            "recall": self.truth,
            "specificity": ~self.truth,
        }
        return (self.truth == self.calls, counted[self.name]) if self.name in counted else None

    @property
    def labels(self) -> np.ndarray:
        return self.calls


def _of_totals(name: str, totals: np.ndarray) -> float:
    right, actual, called = totals[:, totals.any(axis=0)]
    if name == "balanced_accuracy":
        return mean_recall(right, actual)
    if name == "mcc":
        return correlation(int(right.sum()), actual.tolist(), called.tolist())
    return getattr(ek.macro(one_vs_rest(right, actual, called), undefined=0), name)


@dataclass(frozen=True, eq=False)
class ClassTotals(Scorer):
    """A metric of many classes, from each class's right calls, rows and calls."""

    name: str
    truth: np.ndarray
    calls: np.ndarray

    def on(self, items: Items) -> float:
        return _of_totals(self.name, np.array(class_totals(self.truth[items], self.calls[items])))

    def _left_out(self) -> np.ndarray:
        block, k = self.design.block, max(self.truth.max(), self.calls.max()) + 1
        if not block.any():
            return np.array([np.nan])
        truth, calls = k * block + self.truth, k * block + self.calls
        totals = np.array(count_classes(truth, calls, k * (block.max() + 1)))
        by_block = totals.reshape(3, -1, k).swapaxes(0, 1)
        return np.array([_of_totals(self.name, x) for x in by_block.sum(axis=0) - by_block])

    @property
    def labels(self) -> np.ndarray:
        return self.calls


def _auc_without(
    unit: np.ndarray, actual: np.ndarray, score: np.ndarray, placed: Placements
) -> np.ndarray:
    """A unit takes with it every pair that has one of its rows."""
    size, units = unit.max() + 1, (unit[actual], unit[~actual])
    m, n = (np.bincount(x, minlength=size) for x in units)
    lost = np.bincount(units[0], placed.positives, size)
    lost += np.bincount(units[1], placed.negatives, size)
    if (m * n).any():  # The pairs that have both their rows in one unit were counted twice.
        key = unit * len(score) + np.unique(score, return_inverse=True)[1]
        inside = below(key[actual], key[~actual]) - (n.cumsum() - n)[units[0]]
        lost -= np.bincount(units[0], inside, size)
    return (placed.positives.sum() - lost) / ((m.sum() - m) * (n.sum() - n))


@dataclass(frozen=True, eq=False)
class Auc(Scorer):
    """The AUC of one column of scores."""

    truth: np.ndarray
    score: np.ndarray

    def on(self, items: Items) -> float:
        return ek.roc_auc(self.truth[items], self.score[items])

    @cached_property
    def placed(self) -> Placements:
        return placements(self.truth, None, score=self.score)[0]

    def _left_out(self) -> np.ndarray:
        return _auc_without(self.design.unit, self.truth, self.score, self.placed)


@dataclass(frozen=True, eq=False)
class Rescored(Scorer):
    """Any other metric of the truth and a model's output."""

    function: Callable[[np.ndarray, np.ndarray], float]
    truth: np.ndarray
    output: np.ndarray

    def on(self, items: Items) -> float:
        truth = self.truth[items]
        return self.function(truth, self.output[items]) if len(truth) else np.nan


@dataclass(frozen=True, eq=False)
class ClassAucs(Rescored):
    """The mean AUC of each class against the rest."""

    def _left_out(self) -> np.ndarray:
        classes = range(self.output.shape[1])
        aucs = (Auc(self.design, self.truth == i, self.output[:, i]).left_out for i in classes)
        return sum(aucs, np.zeros(1)) / len(classes)
