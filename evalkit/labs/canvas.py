"""Fast pictures: the stage is rendered once, and each change draws only what moves."""

import io
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from evalkit.labs import lettering
from evalkit.plots import style
from evalkit.undefined import collect_undefined

SIZE = (11, 3.8)  # Inches, at 100 pixels each: this leaves room for controls at 1280 x 720.


def png(picture: Image.Image, compression: int = 1) -> bytes:
    """Light compression by default, because the student is waiting."""
    file = io.BytesIO()
    picture.save(file, "png", compress_level=compression)
    return file.getvalue()


def _picture(canvas: FigureCanvasAgg) -> Image.Image:
    pixels = canvas.buffer_rgba()
    return Image.frombytes("RGB", canvas.get_width_height(), pixels, "raw", "RGBX")


@dataclass(frozen=True)
class Frame:
    """What a lab shows at one setting of its controls."""

    picture: Image.Image
    reading: str

    def captioned(self, notice: str) -> Image.Image:
        """The picture with its reading and a notice beneath, for readers with no kernel."""
        lines = [part for line in self.reading.splitlines() for part in textwrap.wrap(line, 115)]
        with mpl.rc_context(style.settings()):
            strip = Figure(figsize=(SIZE[0], 0.25 * len(lines) + 0.4))
            strip.set_layout_engine("none")
            strip.text(0.01, 0.95, "\n".join(lines), va="top", size=11.5, parse_math=False)
            strip.text(0.01, 0.08, notice, va="bottom", size=11, color=style.GREY, style="italic")
            canvas = FigureCanvasAgg(strip)
            canvas.draw()
        caption, (width, height) = _picture(canvas), self.picture.size
        whole = Image.new("RGB", (width, height + caption.height))
        whole.paste(self.picture)
        whole.paste(caption, (0, height))
        return whole


class Canvas:
    """A staged figure that can be painted again and again."""

    def __init__(self, stage: Callable[[Figure], Any], draw: Callable[..., str]) -> None:
        self._draw, self._settings = draw, style.settings()
        with mpl.rc_context(self._settings):
            self.figure = Figure(figsize=SIZE)
            self._agg = FigureCanvasAgg(self.figure)
            self.axes = stage(self.figure)
            self._staged_limits = self._limits()
            for ax in self.figure.axes:
                ax.set_autoscale_on(False)
        self._staged = set(self._artists())
        self._background: Any = None

    def _limits(self) -> list[tuple[tuple[float, float], tuple[float, float]]]:
        return [(ax.get_xlim(), ax.get_ylim()) for ax in self.figure.axes]

    def _artists(self) -> list[Artist]:
        return [artist for ax in self.figure.axes for artist in ax.get_children()]

    def _lay_out(self) -> None:
        """Place the bare stage's panels, once and for good."""
        self._clear()
        self._render_stage()
        self.figure.set_layout_engine("none")

    def _render_stage(self) -> None:
        self._agg.draw()
        self._background = self._agg.copy_from_bbox(self.figure.bbox)
        self._background_limits = self._limits()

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
                ax.set(xlim=x, ylim=y)

    def read(self, values: Mapping[str, Any]) -> str:
        """Call the draw function, and give its reading. Nothing is rendered."""
        with mpl.rc_context(self._settings), collect_undefined() as reasons:
            self._clear()
            reading = self._draw(self.axes, **values)
        return "\n".join([reading, *reasons[:1]])

    def paint(self, values: Mapping[str, Any]) -> Frame:
        """Call the draw function, and render what it added over the saved stage."""
        with mpl.rc_context(self._settings):
            if self._background is None:
                self._lay_out()
            reading = self.read(values)
            added = self.added()
            if self._limits() != self._background_limits:  # The axes moved, and so did the ticks.
                for artist in added:
                    artist.set_animated(True)  # A full draw leaves these out.
                self._render_stage()
            self._agg.restore_region(self._background)
            for artist in added:
                lettering.draw(artist, self._agg.get_renderer())
        return Frame(_picture(self._agg), reading)
