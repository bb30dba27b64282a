import io

import numpy as np
import pytest
from PIL import Image

import evalkit as ek
from evalkit.labs import Menu, NumberGrid, Slider, Switch, Switches, lab

CONTROLS = {
    "x": Slider("x", low=0, high=1, step=0.1, value=0.5),
    "mode": Menu("mode", options=["plain", "zoom", "broken", "undefined"], value="plain"),
    "on": Switch("on", value=False),
    "bits": Switches("bits", names="ab", value=(True, False)),
    "grid": NumberGrid("grid", rows="r", columns="cd", low=0, high=9, step=1, value=((1, 2),)),
}


@lab(
    title="<b>A toy</b>",
    question="Where is the dot?",
    alt="A dot.",
    controls=CONTROLS,
    presets={"Both": {"x": 1, "on": True}},
    stage=lambda figure: figure.subplots(),
)
def toy(ax, x, mode, on, bits, grid):
    calls.append(x)
    ax.plot(x, 0.5, "o", markersize=30)
    if mode == "zoom":
        ax.set_xlim(0, 10)
    if mode == "broken":
        raise KeyError("<lost>")
    if mode == "undefined":
        ek.precision([1, 0], [0, 0])
    return f"<i>{x} {on} {bits} {grid}"


calls = []


def pixels(runner):
    return np.asarray(Image.open(io.BytesIO(runner.image.value)))


def test_values_reach_the_draw_function_and_the_reading_stays_text():
    runner = toy.show(on=True)
    runner.inputs["x"].set(0.1 + 0.2)
    runner.inputs["bits"].parts[1].value = True
    runner.inputs["grid"].parts[0].value = 7
    assert "&lt;i&gt;0.3 True (True, True) ((7.0, 2.0),)" in runner.reading.value
    assert "&lt;b&gt;A toy" in runner.widget.children[0].value


def test_a_preset_draws_once():
    runner = toy.show()
    calls.clear()
    runner.buttons["Both"].click()
    assert calls == [1]


def test_an_error_shows_in_the_lab_and_leaves_no_trace():
    runner = toy.show()
    before = pixels(runner)
    runner.inputs["mode"].set("broken")
    assert 'role="alert"' in runner.reading.value and "&lt;lost&gt;" in runner.reading.value
    runner.buttons["Reset"].click()
    assert np.array_equal(pixels(runner), before) and "alert" not in runner.reading.value


def test_axes_that_move_get_new_ticks_and_move_back():
    runner = toy.show()
    before = pixels(runner)
    runner.inputs["mode"].set("zoom")
    assert not np.array_equal(pixels(runner)[-20:], before[-20:])
    runner.inputs["mode"].set("plain")
    assert np.array_equal(pixels(runner), before)


def test_an_undefined_value_gives_its_reason():
    assert toy.read(mode="undefined").endswith("nothing was called positive.")


def test_reading_first_changes_no_picture():
    canvas = toy.canvas()
    canvas.read(toy.values(mode="zoom", x=1))
    assert canvas.paint(toy.values()) == toy.canvas().paint(toy.values())


def test_one_output_carries_the_widget_a_picture_and_text():
    bundle = toy.show()._repr_mimebundle_()
    assert set(bundle) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert bundle["text/plain"] == toy.show()._repr_mimebundle_()["text/plain"]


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
