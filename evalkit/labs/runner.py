"""All the widget code: any lab's controls, presets, picture and reading."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
import numpy as np
from traitlets import Unicode

from evalkit.labs.canvas import Frame, png
from evalkit.labs.controls import Control, Menu, NumberGrid, Slider, Switch, Switches

if TYPE_CHECKING:
    from evalkit.labs.definition import Lab

NOTICE = "This is a saved picture. Run > Run All Cells makes the lab live."
STYLE = f"<style>{files('evalkit.labs').joinpath('lab.css').read_text(encoding='utf-8')}</style>"


@dataclass(frozen=True)
class Input:
    """A control on screen: its box, the widgets that hold its value, and how to join them."""

    box: widgets.Widget
    parts: list[widgets.Widget]
    join: Callable[[list[Any]], Any] = lambda values: values[0]

    def get(self) -> Any:
        return self.join([part.value for part in self.parts])

    def set(self, value: Any) -> None:
        for part, x in zip(self.parts, np.ravel(np.array(value, dtype=object))):
            part.value = x


def _single(kind: type, label: str, **options: Any) -> Input:
    widget = kind(description=label, style={"description_width": "initial"}, **options)
    return Input(widget, [widget])


def _input(control: Control) -> Input:
    match control:
        case Slider(label, low=int(low), high=high, step=int(step)):
            return _single(widgets.IntSlider, label, min=low, max=high, step=step)
        case Slider(label, low=low, high=high, step=step):
            digits = len(f"{step:f}".rstrip("0").partition(".")[2])
            scale = {"min": low, "max": high, "step": step, "readout_format": f".{digits}f"}
            single = _single(widgets.FloatSlider, label, **scale)
            return Input(single.box, single.parts, lambda values: round(values[0], 10))
        case Menu(label, options=options):
            kind = widgets.Dropdown if isinstance(options[0], str) else widgets.SelectionSlider
            return _single(kind, label, options=options)
        case Switch(label):
            return _single(widgets.Checkbox, label, indent=False)
        case Switches(label, names=names):
            parts = [widgets.Checkbox(description=name, indent=False) for name in names]
            return Input(widgets.HBox([widgets.Label(label), *parts]), parts, tuple)
        case NumberGrid():
            return _grid(control)


def _grid(grid: NumberGrid) -> Input:
    parts, cells = [], [widgets.Label(text) for text in (grid.label, *grid.columns)]
    for row in grid.rows:
        scale = {"min": grid.low, "max": grid.high, "step": grid.step}
        boxes = [widgets.BoundedFloatText(tooltip=f"{row}, {c}", **scale) for c in grid.columns]
        parts += boxes
        cells += [widgets.Label(row), *boxes]
    k = len(grid.columns)
    box = widgets.GridBox(cells, layout={"grid_template_columns": f"repeat({k + 1}, auto)"})
    return Input(box, parts, lambda x: tuple(tuple(x[i : i + k]) for i in range(0, len(x), k)))


class Picture(widgets.Image):
    """An image whose tooltip is its alternative text. The browser's view needs a description."""

    description = Unicode().tag(sync=True)


class Runner:
    """A lab on screen. With no kernel, its saved picture stands in for it."""

    def __init__(self, lab: Lab, start: Mapping[str, Any]) -> None:
        self.lab, self.canvas, self._paused = lab, lab.canvas(), False
        self.inputs = {name: _input(control) for name, control in lab.controls.items()}
        for name, value in start.items():
            self.inputs[name].set(value)
        for part in (part for control in self.inputs.values() for part in control.parts):
            part.observe(lambda change: self._update(), "value")
        settings = {name: lab.values(**changes) for name, changes in lab.presets.items()}
        self.buttons = {n: self._button(n, x) for n, x in (settings | {"Reset": start}).items()}
        self.image = Picture(format="png", tooltip=lab.alt)
        self.reading = widgets.HTML()
        self._display(self.canvas.paint(start))
        heading = f"{STYLE}<b>{escape(lab.title)}</b> · {escape(lab.question)}"
        self.widget = widgets.VBox(
            [
                widgets.HTML(heading),
                widgets.HBox([x.box for x in self.inputs.values()]).add_class("evalkit-controls"),
                widgets.HBox(list(self.buttons.values())).add_class("evalkit-presets"),
                self.image,
                self.reading.add_class("evalkit-reading"),
            ]
        ).add_class("evalkit-lab")

    def _button(self, name: str, values: Mapping[str, Any]) -> widgets.Button:
        button = widgets.Button(description=name, icon="undo" if name == "Reset" else "")
        button.on_click(lambda button: self._jump(values))
        return button

    def _jump(self, values: Mapping[str, Any]) -> None:
        """Move every control, then draw once."""
        self._paused = True
        for name, value in values.items():
            self.inputs[name].set(value)
        self._paused = False
        self._update()

    def _display(self, frame: Frame) -> None:
        self.frame = frame
        self.image.value = png(frame.picture)
        self.reading.value = f'<div role="status">{escape(frame.reading)}</div>'

    def _update(self) -> None:
        if self._paused:
            return
        try:
            self._display(self.canvas.paint({name: x.get() for name, x in self.inputs.items()}))
        except Exception as error:  # Jupyter would hide it in the log console.
            message = escape(f"{type(error).__name__}: {error}")
            self.reading.value = f'<div role="alert">The lab could not draw this. {message}</div>'

    def __repr__(self) -> str:
        return f"Lab: {self.lab.title}\n{self.lab.alt}\n{self.frame.reading}"

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        """The live widget, a picture for readers with no kernel, and stable text for nbval."""
        saved = png(self.frame.captioned(NOTICE), compression=9)
        return {**self.widget._repr_mimebundle_(), "image/png": saved, "text/plain": repr(self)}
