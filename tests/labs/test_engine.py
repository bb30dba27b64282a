"""The kernel's side of a lab. tests/browser/test_labs.py has the browser's."""

import io
import json
import re
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from PIL import Image

import evalkit as ek
from evalkit.labs import Menu, NumberGrid, Slider, Switch, Switches, click, drag, lab

CONTROLS = {
    "x": Slider("x", low=0, high=1, step=0.25, value=0.5),
    "mode": Menu("mode", options=["plain", "zoom", "broken", "undefined", "astray"], value="plain"),
    "on": Switch("on", value=False),
    "bits": Switches("bits", names="ab", value=(True, False)),
    "grid": NumberGrid("grid", rows="r", columns="cd", low=0, high=9, step=1, value=((1, 2),)),
}


def _stage(figure):
    figure.set_layout_engine("none")
    return figure.add_axes((0.1, 0.2, 0.8, 0.6))  # From 72 to 648 across, and 216 to 54 down.


@lab(
    title="A toy",
    question="Where is the dot?",
    alt="A dot.",
    controls=CONTROLS,
    presets={"Both": {"x": 1, "on": True}},
    stage=_stage,
)
def toy(ax, x, mode, on, bits, grid):
    ax.plot(x, 0.25, "o", color="#ff0000", markersize=30)
    ax.plot([0, 0.5, np.nan, 1], [0, 1, 1, 1], "s--")
    ax.text(0.5, 0.5, '<b id="@0"> & α', ha="center")
    drag(ax, "x", 0.25, line=True)
    drag(ax, ("x", lambda xs: 2 * xs), ("x", [0, 0.5, 1, 0.5, 0]), on=True)
    click(ax, 0.5, 1, size=(0.5, 0.5), on=not on)
    if mode == "zoom":
        ax.set_xlim(0, 10)
    if mode == "broken":
        raise KeyError("lost")
    if mode == "undefined":
        ek.precision([1, 0], [0, 0])
    if mode == "astray":
        drag(ax, ("x", [0, 1]), 0)
    return f"{x} {on} {bits} {grid}"


@pytest.fixture(scope="module")
def widget():
    return toy.show()


def ask(widget, held=(), ahead=False, narrow=False, **changes):
    """The request goes through JSON, and so does the reply."""
    values = toy.values() | changes
    request = {"id": "a", "values": values, "narrow": narrow, "ahead": ahead, "held": held}
    return json.loads(json.dumps(widget.answer(json.loads(json.dumps(request))), allow_nan=False))


def elements(frame, tag):
    return list(ElementTree.fromstring(frame["layer"]).iter(tag))


def test_values_reach_the_draw_function_as_they_were_declared(widget):
    frame = ask(widget, x=1, bits=[True, True], grid=[[7, 2.5]])["frame"]
    assert frame["reading"] == "1.0 False (True, True) ((7, 2.5),)"


def test_marks_and_text_are_where_their_data_says(widget):
    frame = ask(widget, x=0.75)["frame"]
    [dot] = (x for x in elements(frame, "path") if x.get("fill") == "#ff0000")
    assert dot.get("transform") == "translate(504.0,175.5)"
    [line] = (x for x in elements(frame, "path") if x.get("stroke-dasharray"))
    assert line.get("d").startswith("M72.0 216.0L360.0 54.0") and line.get("d").count("L") == 1
    assert elements(frame, "polyline")[0].get("points") == "72.0,216.0 360.0,54.0 648.0,54.0"
    [text] = elements(frame, "text")
    assert (text.text, text.get("x"), text.get("y")) == ('<b id="@0"> & α', "360.0", "135.0")
    assert frame["layer"].count('id="@') == 1  # The square marker's.


def test_handles_are_where_their_data_says(widget):
    line, curve, box = ask(widget)["frame"]["handles"]
    assert line["x"] == {"control": "x", "places": [0.1, 0.3, 0.5, 0.7, 0.9]}
    assert line["y"] == {"control": None, "places": [0.65]} and line["line"] == [0.2, 0.8]
    assert curve["x"]["places"] == [0.1, 0.5, 0.9, 0.9, 0.9]  # It stops at the panel's edge.
    assert curve["y"]["places"] == [0.8, 0.5, 0.2, 0.5, 0.8]
    assert box["changes"] == curve["changes"] == {"on": True} and box["size"] == [0.4, 0.15]


def test_a_stage_is_sent_once_and_again_when_its_ticks_move(widget):
    first = ask(widget)
    held = list(first["stages"])
    assert held == [first["frame"]["stage"]] and ask(widget, held, x=1)["stages"] == {}
    [zoomed] = ask(widget, held, mode="zoom")["stages"].values()
    assert ">10</text>" in zoomed and "#ff0000" not in zoomed
    assert ask(widget) == first


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"mode": "broken"}, "KeyError: 'lost'"),
        ({"x": 0.3}, "0.3 does not fit"),
        ({"mode": "astray"}, "a place for each of its 5 stops"),
    ],
)
def test_an_error_is_sent_and_leaves_no_trace(widget, changes, error):
    before = ask(widget)
    assert error in ask(widget, **changes)["error"]
    assert ask(widget) == before


def test_nothing_is_drawn_ahead_while_a_cell_runs(widget, monkeypatch):
    assert "frame" in ask(widget, ahead=True)
    monkeypatch.setattr(widget._cells, "running", True)
    assert ask(widget, ahead=True) == {"id": "a"} and "frame" in ask(widget)


def test_a_projectors_type_leaves_the_pictures_units_as_they_are(monkeypatch):
    monkeypatch.setenv("EVALKIT_PROJECTOR", "1")
    before = dict(mpl.rcParams)
    frame = toy.canvas().paint(toy.values())
    assert (frame.width, frame.height) == (720, 270) and 'font-size="12.0"' in frame.layer
    assert dict(mpl.rcParams) == before


def test_an_undefined_value_gives_its_reason():
    assert "undefined: nothing was" in toy.read(mode="undefined").splitlines()[-1]


def test_reading_first_changes_no_picture():
    canvas = toy.canvas()
    canvas.read(toy.values(mode="zoom", x=1))
    assert canvas.paint(toy.values()) == toy.canvas().paint(toy.values())


def test_a_frame_as_a_file_defines_each_id_once():
    svg = toy.canvas().paint(toy.values()).svg()
    ids = [x.get("id") for x in ElementTree.fromstring(svg).iter() if x.get("id")]
    assert sorted(ids) == sorted(set(re.findall(r"url\(#(\w+)\)", svg))) == ["layer0"]


def test_images_and_maths_are_drawn_too():
    @lab(title="", question="", alt="", controls={}, presets={}, stage=_stage)
    def rest(ax):
        ax.imshow([[0, 1]], extent=(0, 1, 0, 1), aspect="auto")
        ax.text(0.5, 0.5, r"$\beta$")
        return ""

    frame = vars(rest.canvas().paint({}))
    [image] = elements(frame, "image")
    box = [float(image.get(x)) for x in ("x", "y", "width", "height")]
    assert box == pytest.approx([72, 54, 576, 162], abs=1)
    assert len(elements(frame, "path")) == 1 and not elements(frame, "text")


def test_one_output_carries_the_widget_a_picture_and_text():
    bundle, _ = toy.show(x=0.75)._repr_mimebundle_()
    assert set(bundle) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert bundle["text/plain"] == "Lab: A toy\nA dot.\n0.75 False (True, False) ((1, 2),)"
    picture = Image.open(io.BytesIO(bundle["image/png"]))
    assert picture.getpixel((770, 268)) == (255, 0, 0) and picture.getpixel((5, 5)) == (255,) * 3


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"y": 1}, "no control 'y'. It has x, mode"),
        ({"x": 2}, "x=2 does not fit"),
        ({"bits": (True,)}, "bits="),
        ({"grid": 3}, "grid="),
    ],
)
def test_a_start_that_does_not_fit_is_refused(changes, message):
    with pytest.raises(ValueError, match=message):
        toy.show(**changes)


def test_a_start_is_given_to_the_browser_as_one_of_the_stops():
    description = toy.description(x=np.float32(0.25), bits=[False, True])
    assert description["start"]["x"] == 0.25 and type(description["start"]["x"]) is float
    assert toy.description(x=0.25 + 1e-12)["start"]["x"] == 0.25
    assert description["controls"][0]["texts"] == ["0.00", "0.25", "0.50", "0.75", "1.00"]
