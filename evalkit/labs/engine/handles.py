"""Places in the picture that set controls. A draw function declares them, and lab.js shows them."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from evalkit.labs.engine.controls import Control

# A fixed number; the name of a control whose value is the coordinate; or a name with the
# coordinates of the control's stops, as a list or as a function of the array of stops.
Coordinate = float | str | tuple[str, ArrayLike | Callable[[np.ndarray], ArrayLike]]


def drag(ax: Axes, x: Coordinate, y: Coordinate, *, line: bool = False, **also: Any) -> None:
    """A ring to drag. One control in both coordinates makes it follow a curve.

    With `line`, it can be held anywhere across the panel. Dragging sets the controls in `also` too.
    """
    ax.add_artist(Handle(x, y, also, line=line))


def click(
    ax: Axes, x: float, y: float, *, size: tuple[float, float] | None = None, **changes: Any
) -> None:
    """A ring, or a box of this size, which makes these changes to the controls when clicked."""
    ax.add_artist(Handle(x, y, changes, size=size))


class Handle(Artist):
    """It draws nothing. Being an artist, it comes and goes with the rest of its frame."""

    def __init__(
        self,
        x: Coordinate,
        y: Coordinate,
        changes: Mapping[str, Any],
        *,
        line: bool = False,
        size: tuple[float, float] | None = None,
    ) -> None:
        super().__init__()
        self.set_in_layout(False)
        self.x, self.y, self.changes, self.line, self.size = x, y, changes, line, size

    def describe(self, controls: Mapping[str, Control]) -> dict[str, Any]:
        """The handle as lab.js takes it, in shares of the picture from its top left corner."""
        (x_name, xs), (y_name, ys) = (_places(along, controls) for along in (self.x, self.y))
        described: dict[str, Any] = {
            "x": {"control": x_name, "places": self._shares(xs, 0)},
            "y": {"control": y_name, "places": self._shares(ys, 1)},
            "changes": dict(self.changes),
        }
        assert self.axes
        if self.line:
            axis, limits = (1, self.axes.get_ylim()) if x_name else (0, self.axes.get_xlim())
            described["line"] = sorted(self._shares(np.array(limits), axis))
        if self.size:
            ends = [
                self._shares(at + np.array([-0.5, 0.5]) * self.size[i], i)
                for i, at in enumerate([xs, ys])
            ]
            described["size"] = [round(abs(b - a), 4) for a, b in ends]
        return described

    def _shares(self, coordinates: np.ndarray, axis: int) -> list[float]:
        """A place outside the panel is brought to its edge, so that it can still be held."""
        assert self.axes
        points = np.ones((len(coordinates), 2))
        points[:, axis] = coordinates
        low, high = self.axes.bbox.get_points()[:, axis]
        along = self.axes.transData.transform(points)[:, axis].clip(low, high)
        shares = along / self.axes.figure.bbox.size[axis]
        return (1 - shares if axis else shares).round(4).tolist()


def _places(along: Coordinate, controls: Mapping[str, Control]) -> tuple[str | None, np.ndarray]:
    """The control that moves the handle this way, if any, and the coordinate of each stop."""
    if not isinstance(along, str | tuple):
        return None, np.array([along], dtype=float)
    name, where = (along, np.asarray) if isinstance(along, str) else along
    if name not in controls:
        raise ValueError(f"There is no control {name!r} to drag. Use {', '.join(controls)}.")
    stops = np.array(controls[name].stops())
    places = np.asarray(where(stops) if callable(where) else where, dtype=float)
    if places.shape != stops.shape or np.isnan(places).any():
        raise ValueError(f"To drag {name!r}, give a place for each of its {len(stops)} stops.")
    return name, places
