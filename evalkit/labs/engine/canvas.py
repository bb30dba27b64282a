"""A lab's pictures: the stage is rendered once, and each frame holds only what moves."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure
from PIL import Image

from evalkit.labs.engine import layout, saved
from evalkit.labs.engine.controls import Control
from evalkit.labs.engine.handles import Handle
from evalkit.labs.engine.svg import SvgRenderer
from evalkit.plots import style
from evalkit.undefined import collect_undefined

Limits = tuple[tuple[tuple[float, float], tuple[float, float]], ...]
MOST_STAGES = 64  # Each new set of limits needs its own ticks.
_DRAWING = threading.RLock()  # JupyterLab may ask for frames on a second thread, as cells run.


@dataclass(frozen=True, kw_only=True)
class Frame:
    """What a lab shows at one setting of its controls. `stage` and `layer` are pieces of SVG."""

    width: int
    height: int
    stage: str
    layer: str
    handles: list[dict[str, Any]]
    reading: str

    def svg(self) -> str:
        """The picture as a file of its own."""
        stage, layer = (
            x.replace('id="@', f'id="{name}').replace('"url(#@', f'"url(#{name}')
            for name, x in [("stage", self.stage), ("layer", self.layer)]
        )
        box = f'viewBox="0 0 {self.width} {self.height}" style="background:white"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{stage}{layer}</svg>'


class _Measurer(FigureCanvasBase):
    """It has the layout measure text with the renderer that will draw it."""

    def __init__(self, figure: Figure) -> None:
        super().__init__(figure)
        self.renderer = SvgRenderer(figure.bbox.width, figure.bbox.height, figure.dpi)

    def get_renderer(self) -> SvgRenderer:
        return self.renderer


class Canvas:
    """A staged figure that can be painted again and again."""

    def __init__(
        self,
        stage: Callable[[Figure], Any],
        draw: Callable[..., str],
        controls: Mapping[str, Control],
        *,
        narrow: bool,
    ) -> None:
        self._draw, self.controls = draw, controls
        self._settings = dict(mpl.RcParams(style.settings()))
        with self._styled():
            self.figure, self.axes = layout.staged(stage, narrow=narrow)
            self._renderer = _Measurer(self.figure).renderer
            self.figure.patch.set_visible(False)
            self._staged_limits = self._limits()
            for ax in self.figure.axes:
                ax.set_autoscale_on(False)
                ax.patch.set_visible(False)
        self._staged = set(self._artists())
        self._stages: dict[Limits, str] = {}

    @contextmanager
    def _styled(self) -> Iterator[None]:
        """After `set_up()` there is nothing to change, so a running cell is not disturbed."""
        with _DRAWING:
            changes = {key: x for key, x in self._settings.items() if mpl.rcParams[key] != x}
            with mpl.rc_context(changes) if changes else nullcontext():
                yield

    def _limits(self) -> Limits:
        return tuple((ax.get_xlim(), ax.get_ylim()) for ax in self.figure.axes)

    def _artists(self) -> list[Artist]:
        return [artist for ax in self.figure.axes for artist in ax.get_children()]

    def added(self) -> list[Artist]:
        """What the last call of the draw function put on the stage, from back to front."""
        return sorted((a for a in self._artists() if a not in self._staged), key=Artist.get_zorder)

    def _clear(self) -> None:
        for artist in self.added():
            artist.remove()
        for ax, (x, y) in zip(self.figure.axes, self._staged_limits):
            ax.containers.clear()
            ax.set_prop_cycle(None)
            if (ax.get_xlim(), ax.get_ylim()) != (x, y):
                ax.set_xlim(x)
                ax.set_ylim(y)

    def _lay_out(self) -> None:
        """Place the bare stage's panels, once and for good."""
        if not self._stages:
            self._clear()
            self._stage()
            self.figure.set_layout_engine("none")

    def _stage(self) -> str:
        """The bare stage, with the ticks of the present limits."""
        if (limits := self._limits()) not in self._stages:
            if len(self._stages) == MOST_STAGES:
                self._stages.popitem()
            shown = [artist for artist in self.added() if artist.get_visible()]
            for artist in shown:
                artist.set_visible(False)
            self._stages[limits] = self._renderer.layer([self.figure])
            for artist in shown:
                artist.set_visible(True)
        for ax in self.figure.axes:
            if ax.get_aspect() != "auto":  # Its box depends on its limits.
                ax.apply_aspect()
        return self._stages[limits]

    def read(self, values: Mapping[str, Any]) -> str:
        """Call the draw function, and give its reading. Nothing is rendered."""
        with self._styled(), collect_undefined() as reasons:
            self._clear()
            reading = self._draw(self.axes, **values)
        return "\n".join([reading, *reasons[:1]])

    def paint(self, values: Mapping[str, Any]) -> Frame:
        """Call the draw function, and render what it added."""
        with self._styled():
            self._lay_out()
            reading = self.read(values)
            return Frame(
                width=round(self._renderer.width),
                height=round(self._renderer.height),
                stage=self._stage(),
                layer=self._renderer.layer(self.added()),
                handles=[
                    x.describe(self.controls) for x in self._artists() if isinstance(x, Handle)
                ],
                reading=reading,
            )

    def picture(self, values: Mapping[str, Any]) -> Image.Image:
        """The same in pixels, for a saved notebook."""
        with self._styled():
            self._lay_out()
            self.read(values)
            for artist in self.added():  # As in the browser, all that moves is over the stage.
                artist.set_zorder(artist.get_zorder() + 100)
            return saved.pixels(self.figure)
