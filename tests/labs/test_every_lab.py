"""What holds for every lab. The numbers that each one shows are checked in test_lessonNN.py."""

import re

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.text import Text

from evalkit.course import catalogue
from evalkit.labs import Menu, lettering
from evalkit.plots import style


@pytest.fixture(
    scope="module",
    params=catalogue.labs(),
    ids=lambda lab: f"{lab.draw.__module__.split('.')[-1]}-{lab.name}",
)
def lab(request):
    return request.param


@pytest.fixture(scope="module")
def runner(lab):
    """One for all of a lab's tests, since staging it takes as long as ten changes."""
    return lab.show()


def ends(control):
    stops = control.stops()
    return stops if isinstance(control, Menu) else [stops[0], stops[-1]]


def shown(runner):
    assert 'role="alert"' not in runner.reading.value, runner.reading.value
    assert not re.search(r"\bnan\b", runner.frame.reading), "Say 'undefined', and why."
    assert runner.frame.reading and len(runner.frame.reading) < 330
    return runner.image.value, runner.frame.reading


def test_every_control_and_preset_works_and_reset_restores(lab, runner):
    start = shown(runner)
    for name, control in lab.controls.items():
        seen = {start}
        for value in ends(control):
            runner.inputs[name].set(value)
            assert runner.inputs[name].get() == value
            seen.add(shown(runner))
        assert len(seen) > 1, f"{name} changes nothing"
        runner.buttons["Reset"].click()
        assert shown(runner) == start
    presets = set()
    for name, changes in lab.presets.items():
        runner.buttons[name].click()
        assert {k: x.get() for k, x in runner.inputs.items()} == lab.values(**changes)
        presets.add(shown(runner))
    assert len(presets) == len(lab.presets) >= 2


def test_controls_at_their_ends_together(lab, runner):
    canvas, rng = runner.canvas, np.random.default_rng(0)
    for end in [0, -1, None, None, None, None]:
        values = {
            name: ends(control)[rng.integers(len(ends(control))) if end is None else end]
            for name, control in lab.controls.items()
        }
        assert not re.search(r"\bnan\b", canvas.paint(values).reading), values


def test_quick_picture_is_the_one_that_a_full_render_gives(lab, runner):
    """This fails if a draw function changes the stage, by setting a title or ticks, say."""
    canvas = runner.canvas
    for changes in lab.presets.values():
        quick = canvas.paint(lab.values(**changes)).picture
    with mpl.rc_context(style.settings()):
        for artist in canvas.added():
            artist.set_animated(True)
        canvas.figure.canvas.draw()
        for artist in canvas.added():
            lettering.draw(artist, canvas.figure.canvas.get_renderer())
    assert np.array_equal(quick, np.asarray(canvas.figure.canvas.buffer_rgba())[..., :3])


def test_no_text_leaves_the_picture_in_large_type(lab, monkeypatch):
    monkeypatch.setenv("EVALKIT_PROJECTOR", "1")
    canvas = lab.canvas()
    frame = canvas.figure.bbox.padded(2)
    canvas.paint(lab.values())  # This lays out the panels.
    for changes in [{}, *lab.presets.values()]:
        canvas.read(lab.values(**changes))
        for ax in canvas.figure.axes:
            parts = [*ax.get_children(), *([ax.xaxis.label, ax.yaxis.label] if ax.axison else [])]
            for text in (x for x in parts if isinstance(x, Text) and x.get_text()):
                corners = text.get_window_extent().corners()
                assert frame.count_contains(corners) == 4, (text.get_text(), changes)


def test_it_asks_a_question_and_describes_its_picture(lab):
    assert lab.question.endswith("?") and len(lab.alt) > 40
    assert lab.values(**lab.values()) == lab.values()
