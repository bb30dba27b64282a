"""Small pieces that several labs use."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

import evalkit as ek
from evalkit.labs import drag, is_narrow
from evalkit.plots import marks, style


def room_for(value: float, limits: Sequence[float]) -> float:
    """The first of these limits that holds the value, or else the last.

    With only a few limits, an axis fits its data and still seldom moves.

    >>> room_for(12, [10, 20, 40])
    20
    """
    return next((limit for limit in limits if value <= limit), limits[-1])


def folded(figure: Figure, text: str) -> str:
    """Text whose line breaks count only on a phone."""
    return text if is_narrow(figure) else text.replace("\n", " ")


def key(figure: Figure, *entries: Any) -> None:
    """A legend under all the panels: in one row, or in two columns on a phone."""
    columns = 2 if is_narrow(figure) else 8
    figure.legend(*entries, loc="outside lower center", ncols=columns, columnspacing=1.2)


def drag_along_roc(ax: Axes, curve: ek.RocCurve, control: str, thresholds: ArrayLike) -> None:
    """A ring on the ROC curve, for a control that has one of these thresholds at each stop."""
    points = (curve.thresholds[:, None] >= np.asarray(thresholds)).sum(axis=0) - 1
    drag(ax, (control, curve.fpr[points]), (control, curve.tpr[points]))


def mirror_axes(ax: Axes, above: str, below: str) -> None:
    """Axes for two histograms of scores, the second hanging under the first."""
    ax.set(xlim=(0, 1), ylim=(-800, 800))  # The layout leaves room for ticks as wide as these.
    ax.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(lambda count, position: f"{abs(count):g}")
    for y, name, colour in [(0.95, above, style.ORANGE), (0.05, below, style.BLUE)]:
        ax.text(0.02, y, name, color=colour, va="center", transform=ax.transAxes)


def draw_mirror(ax: Axes, truth: np.ndarray, scores: np.ndarray, tops: Sequence[float]) -> None:
    """Both classes' histograms, on the first of the scales in `tops` that holds them."""
    tallest = 0
    for label, direction, colour in [(1, 1, style.ORANGE), (0, -1, style.BLUE)]:
        counts, edges = np.histogram(scores[truth == label], bins=10, range=(0, 1))
        look: dict[str, Any] = {"facecolor": colour, "alpha": 0.65, "linewidth": 0}
        marks.bars(ax, edges[:-1] + 0.05, 0, direction * counts, 0.096, **look)
        tallest = max(tallest, counts.max())
    top = room_for(1.25 * tallest, tops)
    ax.set_ylim(-top, top)
