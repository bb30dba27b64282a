"""A few named bars, each with its value written on top."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from evalkit.plots import marks, style


def bar_axes(ax: Axes, names: Sequence[str], *, top: float = 1) -> Axes:
    """Axes for bars from 0 to `top`, with room for a number above the tallest."""
    ax.set(xlim=(-0.6, len(names) - 0.4), ylim=(0, 1.12 * top), yticks=np.linspace(0, top, 6))
    ax.set_xticks(range(len(names)), style.literals(names))
    return ax


def draw_bars(ax: Axes, heights: Sequence[float], colours: Sequence[str]) -> None:
    """One bar for each name, under its value to three places."""
    marks.bars(ax, np.arange(len(heights)), 0, heights, 0.6, facecolor=colours)
    for at, height in enumerate(heights):
        ax.text(at, height + 0.015 * ax.get_ylim()[1], f"{height:.3f}", ha="center", va="bottom")
