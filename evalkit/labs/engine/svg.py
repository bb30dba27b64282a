"""A matplotlib renderer that writes a piece of SVG to go inside a page, with text as text.

matplotlib's own writes a whole document, with a global style sheet and an element for each marker.
"""

import base64
import io
import math
from collections.abc import Iterable
from html import escape
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.font_manager import FontProperties, weight_dict
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform
from PIL import Image

# The layout is made for DejaVu Sans. Verdana is as wide, and most others are narrower.
FONTS = "'DejaVu Sans', Verdana, sans-serif"
ANCHORS = {"left": ("start", 0), "center": ("middle", 0.5), "right": ("end", 1)}
COMMANDS = {1: ("M", 1), 2: ("L", 1), 3: ("Q", 2), 4: ("C", 3)}  # By matplotlib's code.
TILE = 72  # The side of a hatch's pattern.


def _paint(name: str, colour: Any, alpha: float | None = None) -> str:
    red, green, blue = (round(255 * x) for x in colour[:3])
    opacity = alpha if alpha is not None else colour[3] if len(colour) > 3 else 1
    faint = f' {name}-opacity="{opacity:.2f}"' if opacity < 1 else ""
    return f' {name}="#{red:02x}{green:02x}{blue:02x}"{faint}'


def _outline(path: Path, transform: Transform, **cleaning: Any) -> str:
    """The path's `d` attribute."""
    clean = path.cleaned(transform, remove_nans=True, curves=True, **cleaning)
    parts, left = [], 0
    for (x, y), code in zip(np.asarray(clean.vertices).tolist(), np.asarray(clean.codes).tolist()):
        if code in COMMANDS:
            letter, left = (" ", left) if left else COMMANDS[code]
            parts.append(f"{letter}{x:.1f} {y:.1f}")
            left -= 1
        elif code:
            parts.append("Z")
    return "".join(parts)


class SvgRenderer(RendererBase):
    """Every id starts with `@`. A page that holds several layers puts a unique prefix there."""

    def __init__(self, width: float, height: float, dpi: float) -> None:
        super().__init__()
        self.width, self.height, self.dpi = width, height, dpi
        self._flip = np.array([[1, 0, 0], [0, -1, height], [0, 0, 1]])
        self._parts: list[str] = []
        self._definitions: dict[tuple[str, str], int] = {}
        self._clip: tuple[float, ...] | None = None

    def layer(self, artists: Iterable[Artist]) -> str:
        """Draw these, from back to front."""
        self._parts, self._definitions, self._clip = [], {}, None
        for artist in artists:
            artist.draw(self)
        definitions = (
            f'<{tag} id="@{n}"{rest}</{tag}>' for (tag, rest), n in self._definitions.items()
        )
        return (
            f'<g font-family="{FONTS}" stroke-linejoin="round">'
            f"<defs>{''.join(definitions)}</defs>{''.join(self._parts)}"
            f"{'</svg>' if self._clip else ''}</g>"
        )

    def _define(self, tag: str, rest: str) -> str:
        return f'"url(#@{self._definitions.setdefault((tag, rest), len(self._definitions))})"'

    def _add(self, gc: GraphicsContextBase, element: str) -> None:
        """An inner `svg` element hides what leaves its box."""
        box = gc.get_clip_rectangle()
        clip = box.bounds if box else None
        if clip != self._clip:
            self._parts.append("</svg>" if self._clip else "")
            if clip:
                x, y, w, h = (
                    f"{v:.1f}" for v in (clip[0], self.height - clip[1] - clip[3], *clip[2:])
                )
                where = f'x="{x}" y="{y}" width="{w}" height="{h}"'
                self._parts.append(f'<svg {where} viewBox="{x} {y} {w} {h}">')
            self._clip = clip
        self._parts.append(element)

    def _look(self, gc: GraphicsContextBase, face: Any) -> str:
        alpha = gc.get_alpha() if gc.get_forced_alpha() else None
        look = ' fill="none"' if face is None else _paint("fill", face, alpha)
        if width := self.points_to_pixels(gc.get_linewidth()):
            look += f'{_paint("stroke", gc.get_rgb())} stroke-width="{width:.2g}"'
            if gc.get_capstyle() != "butt":
                look += f' stroke-linecap="{gc.get_capstyle().replace("projecting", "square")}"'
            if (dashes := gc.get_dashes()[1]) is not None:
                lengths = " ".join(f"{self.points_to_pixels(x):.1f}" for x in np.ravel(dashes))
                look += f' stroke-dasharray="{lengths}"'
        return look if gc.get_antialiased() else f'{look} shape-rendering="crispEdges"'

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        hatch = gc.get_hatch_path()
        is_line = rgbFace is None and hatch is None
        d = _outline(
            path,
            Affine2D(self._flip @ transform.get_matrix()),
            clip=(0, 0, self.width, self.height) if is_line else None,
            simplify=is_line and path.should_simplify,
        )
        self._add(gc, f'<path d="{d}"{self._look(gc, rgbFace)}/>')
        if hatch is not None:
            tile = _outline(hatch, Affine2D().scale(TILE, -TILE).translate(0, TILE))
            ink = _paint("fill", gc.get_hatch_color()) + _paint("stroke", gc.get_hatch_color())
            size = f' width="{TILE}" height="{TILE}" patternUnits="userSpaceOnUse"'
            pattern = self._define("pattern", f'{size}><path d="{tile}"{ink}/>')
            self._add(gc, f'<path d="{d}" fill={pattern}/>')

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        points = np.reshape(trans.transform(path.vertices), (-1, 2))
        places = [
            f"{x:.1f},{self.height - y:.1f}" for x, y in points.tolist() if math.isfinite(x + y)
        ]
        d = _outline(marker_path, Affine2D(np.diag([1, -1, 1]) @ marker_trans.get_matrix()))
        shape = f'<path d="{d}"{self._look(gc, rgbFace)}'
        if len(places) == 1:
            self._add(gc, f'{shape} transform="translate({places[0]})"/>')
        elif places:  # Any number of markers is one element.
            marker = self._define(
                "marker", f' markerUnits="userSpaceOnUse" overflow="visible">{shape}/>'
            )
            at = f"marker-start={marker} marker-mid={marker} marker-end={marker}"
            self._add(gc, f'<polyline points="{" ".join(places)}" fill="none" {at}/>')

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Text | None = None,
    ) -> None:
        if ismath:  # This draws its outlines.
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        # Held by its anchor, the text stays in place in a font of another width.
        anchor, share = ANCHORS[
            mtext.get_horizontalalignment() if mtext and not angle else "center"
        ]
        reach = share and share * self.get_text_width_height_descent(s, prop, False)[0]
        x += reach * math.cos(math.radians(angle))
        y = self.height - y - reach * math.sin(math.radians(angle))
        look = f'font-size="{self.points_to_pixels(prop.get_size_in_points()):.1f}"'
        if (weight := weight_dict.get(str(prop.get_weight()), prop.get_weight())) != 400:
            look += f' font-weight="{weight}"'
        if prop.get_style() != "normal":
            look += f' font-style="{prop.get_style()}"'
        if angle:
            look += f' transform="rotate({-angle:g} {x:.1f} {y:.1f})"'
        where = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" style="white-space:pre"'
        self._add(gc, f"<text {where} {look}{_paint('fill', gc.get_rgb())}>{escape(s)}</text>")

    def draw_image(
        self, gc: GraphicsContextBase, x: float, y: float, im: Any, transform: Any = None
    ) -> None:
        file, (height, width) = io.BytesIO(), im.shape[:2]
        Image.fromarray(im[::-1]).save(file, "png")
        where = f'x="{x:.1f}" y="{self.height - y - height:.1f}" width="{width}" height="{height}"'
        data = base64.b64encode(file.getvalue()).decode()
        self._add(gc, f'<image {where} href="data:image/png;base64,{data}"/>')

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72
