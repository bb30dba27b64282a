"""A lab's two shapes: panels side by side, or stacked for a phone. The browser scales either.

Sizes are in the picture's own units, in which ordinary type is 12 high and small type is 10.
"""

from collections.abc import Callable
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

TYPE = 12
WIDE = (720, 270)
NARROW_WIDTH = 270  # What JupyterLab leaves of a phone that is 390 pixels wide.
NARROW_HEIGHTS = {1: 260, 2: 430, 3: 590}  # By the number of panels.
PANEL_HEIGHT = 170  # For each of more panels.
MARGIN = 6  # On the right, for a ring at the end of an axis.


def is_narrow(part: Figure | Axes) -> bool:
    """Whether this figure, or this panel's, is for a phone.

    Its panels will be stacked, unless the stage sets the figure's height and places them itself.
    """
    return round(part.figure.bbox.width) == NARROW_WIDTH


def staged(stage: Callable[[Figure], Any], *, narrow: bool) -> tuple[Figure, Any]:
    """A new figure, and what the stage function returns for it."""
    dpi = 72 * TYPE / mpl.rcParams["font.size"]
    width, height = (NARROW_WIDTH, WIDE[1]) if narrow else WIDE
    figure = Figure(figsize=(width / dpi, height / dpi), dpi=dpi)
    figure.set_layout_engine("constrained", rect=(0, 0, 1 - MARGIN / width, 1))
    axes = stage(figure)
    if narrow and round(figure.bbox.height) == height:
        places = {ax: place for ax in figure.axes if (place := ax.get_subplotspec())}
        panels = sorted(places, key=lambda ax: places[ax].colspan.start)
        figure.set_figheight(NARROW_HEIGHTS.get(len(panels), PANEL_HEIGHT * len(panels)) / dpi)
        rows = figure.add_gridspec(len(panels), 1)
        for row, ax in enumerate(panels):
            ax.set_subplotspec(rows[row])
            ax.tick_params(labelleft=True)  # A shared axis has lost its neighbour.
    return figure, axes
