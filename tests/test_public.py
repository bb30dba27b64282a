"""The two promises: released calls keep working, and stored lessons and answers still run.

`pytest tests/released` runs the released lessons whole, and tests/exercises holds each variant
to its numbers.
"""

import json
from pathlib import Path

from tests import public

RELEASED = json.loads(public.RECORD.read_bytes())


def test_released_signatures_can_only_gain_optional_parameters():
    for name, members in RELEASED["names"].items():
        now = public.describe(name)
        for member, old in members.items():
            assert public.extends(old, now[member]), (name, member, old, now[member])


def test_released_flags_remain():
    for command, flags in RELEASED["flags"].items():
        assert {"--help", *flags} <= public.flags(command), command


def test_released_labs_keep_their_controls():
    now = public.controls()
    assert all(set(names) <= set(now[lab]) for lab, names in RELEASED["controls"].items())


def test_a_released_question_cell_keeps_its_variable_and_its_exercise():
    """Otherwise an update would put a student's answer under another question."""
    now = public.questions()
    assert all(now.get(cell, asked) == asked for cell, asked in RELEASED["questions"].items())
    assert all(asked.endswith("(variant=0)") for asked in now.values())


def test_every_name_in_a_released_lesson_is_on_record():
    lessons = list(Path(__file__).with_name("released").glob("*/*.ipynb"))
    assert len(lessons) >= 17
    assert {name for path in lessons for name in public.used_by(path)} <= set(RELEASED["names"])


def test_everything_public_is_on_record():
    """If this fails, run `python -m tests.public`."""
    for section, entries in public.current().items():
        assert set(entries) <= set(RELEASED[section])
