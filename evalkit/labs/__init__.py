"""Interactive figures: one engine, and one file of labs per lesson."""

from evalkit.labs.engine.controls import Menu, NumberGrid, Slider, Switch, Switches
from evalkit.labs.engine.definition import Lab, lab
from evalkit.labs.engine.handles import click, drag
from evalkit.labs.engine.layout import is_narrow

__all__ = [
    "Lab",
    "Menu",
    "NumberGrid",
    "Slider",
    "Switch",
    "Switches",
    "click",
    "drag",
    "is_narrow",
    "lab",
]
