"""What `evalkit update` does with files, and with the folder of a student of release 1.0.0."""

import errno
import json
import shutil
from pathlib import Path

import pytest

from evalkit.cli import main
from evalkit.course import catalogue, editions, update
from tests.course import toy

FIRST_RELEASE = Path(__file__).parents[1] / "released" / "1.0.0"


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """An answered copy that is one edition behind."""
    course, copy = toy.start(tmp_path, monkeypatch)
    with copy as cells:
        cells["answer"] = "answer = 0.5\nq1.check(answer)"
    with course as cells:
        cells["prose"] = "Sum them."
    return copy


def backups(copy):
    return list(toy.files(copy.path.parent / "backups").values())


def test_it_backs_up_first_and_says_where(copy, say):
    before, saved = copy.path.read_bytes(), copy.path.stat().st_mtime_ns
    said = say("update")
    [place] = Path("evalkit-lessons/backups").iterdir()
    assert str(place) in said and "Reload Notebook from Disk" in said
    assert backups(copy) == [before] and copy.path.stat().st_mtime_ns == saved


def test_an_old_version_saved_over_the_update_is_updated_again(copy, say):
    before = copy.path.read_bytes()
    say("update")
    later = before.replace(b"0.5", b"0.75")
    copy.path.write_bytes(later)
    say("update")
    assert "Sum them." in copy.cells.sources and "0.75" in copy.cells.sources[6]
    assert sorted(backups(copy)) == [before, later]


def test_a_lesson_saved_during_the_update_is_left_alone(copy):
    steps = update.update(copy.path.parent)
    next(steps)
    copy.path.write_bytes(later := copy.path.read_bytes().replace(b"0.5", b"0.75"))
    assert "was saved just now" in next(steps) and copy.path.read_bytes() == later


def test_start_mentions_the_update_and_changes_nothing(copy, say):
    before = toy.files(copy.path.parent)
    assert say("start", "--copy-only").endswith(
        "newer version: 01.\nTo get it and keep your work, run: evalkit update\n"
    )
    assert toy.files(copy.path.parent) == before
    copy.path.parent.rename("my course")
    assert 'evalkit update "my course"' in say("start", "my course", "--copy-only")


def test_a_renamed_lesson_is_updated_and_other_files_are_not_touched(copy, say):
    renamed, own = (toy.Notebook(copy.path.with_name(x)) for x in ("第一课 (1).ipynb", "own.ipynb"))
    shutil.copy(copy.path, own.path)
    with own as cells:
        del cells.all[3:]
    copy.path.rename(renamed.path)
    copy.path.with_name("broken.ipynb").write_text("{")
    before = own.path.read_bytes()
    said = say("update")
    assert "Updated 第一课 (1).ipynb" in said and "Added 01_toy.ipynb" in said
    assert "Sum them." in renamed.cells.sources and "0.5" in renamed.cells.sources[6]
    assert own.path.read_bytes() == before and "own" not in said and "broken" not in said


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:200], "is damaged"),
        (lambda data: b"\xff\xfe\xfd", "is damaged"),
        (lambda data: b"[]", "is damaged"),
        (lambda data: b'{"cells": [{"source": 3}]}', "is damaged"),
        (lambda data: b'{"cells": []}', "does not hold that lesson"),
    ],
)
def test_a_file_that_is_not_the_lesson_is_named_and_kept(spoil, cause, copy, say):
    copy.path.write_bytes(spoilt := spoil(copy.path.read_bytes()))
    for command in (["update"], ["progress"], ["start", "--copy-only"]):
        assert f"01_toy.ipynb {cause}" in say(*command) and copy.path.read_bytes() == spoilt


def test_an_empty_file_is_copied_again(copy, say):
    copy.path.write_bytes(b"")
    say("update")
    assert copy.path.read_bytes() == catalogue.lessons()[0].read_bytes()


def test_a_byte_order_mark_and_half_an_emoji_are_no_obstacle(copy, say):
    with copy as cells:
        cells["summary"] = "\ud83d"
    copy.path.write_bytes(b"\xef\xbb\xbf" + copy.path.read_bytes().replace(b"\n", b"\r\n"))
    say("update")
    assert copy.cells.sources[2] == "Sum them." and copy.cells.sources[-1] == "\ud83d"


def test_a_copy_from_a_later_release_is_not_taken_back(copy, say):
    with copy as cells:
        cells["prose"] = "Words of the future."
        copy.json["metadata"]["evalkit"] = {"edition": "not on record"}
    assert "nothing to update" in say("update")


@pytest.mark.parametrize("writes", [0, 1])
def test_a_full_disk_leaves_the_lesson_as_it_was(writes, copy, monkeypatch, capsys):
    before, write, room = copy.path.read_bytes(), Path.write_bytes, iter(range(writes))

    def write_while_there_is_room(path, data):
        if next(room, None) is None:
            write(path, data[:50])
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, data)

    monkeypatch.setattr(Path, "write_bytes", write_while_there_is_room)
    assert main(["update"]) == 2 and "No space left" in capsys.readouterr().err
    assert list(toy.files(copy.path.parent).values()) == [before] * (1 + writes)


@pytest.mark.parametrize("command", ["update", "progress"])
@pytest.mark.parametrize("folder", ["missing", "."])
def test_a_folder_with_no_lessons_is_refused(command, folder, tmp_path, capsys):
    assert main([command, str(tmp_path / folder)]) == 2 and not list(tmp_path.iterdir())
    assert "evalkit start" in capsys.readouterr().err


@pytest.mark.parametrize("rewritten", [False, True], ids=["today", "every cell rewritten"])
def test_an_answered_folder_of_the_first_release_keeps_every_answer(
    rewritten, tmp_path, monkeypatch, say
):
    folder, work = shutil.copytree(FIRST_RELEASE, tmp_path / "mine"), {}
    for path in folder.iterdir():
        with toy.Notebook(path) as cells:
            for question, answer in zip(cells.all, cells.all[1:]):
                if "exercise" in answer["metadata"].get("tags", []):
                    question["source"] = "".join(question["source"]).replace("=0)", "=31)")
                    answer["source"] = "".join(answer["source"]).replace("...", "12345")
                    work.setdefault(path.name, []).extend([question["source"], answer["source"]])
    assert len(work) == 17 and sum(map(len, work.values())) == 2 * 105
    if rewritten:
        record = editions.RECORD.read_bytes()
        lessons = {path.name: json.loads(path.read_bytes()) for path in catalogue.lessons()}
        for cell in (cell for notebook in lessons.values() for cell in notebook["cells"]):
            cell["source"] = "".join(cell["source"]) + "\n# new"
        toy.install(tmp_path, monkeypatch, lessons)
        editions.RECORD.write_bytes(record)

    say("update", folder)
    for lesson in catalogue.lessons():
        now = [x.replace("=31)", "=0)") for x in toy.Notebook(folder / lesson.name).cells.sources]
        new = toy.Cells(json.loads(lesson.read_bytes())["cells"]).sources
        assert [x for x in now if x in new] == [x for x in new if x in now or "..." not in x]
        mine = toy.Notebook(folder / lesson.name).cells.sources
        kept = [x.removesuffix("\n# new") for x in mine if "=31)" in x or "12345" in x]
        assert kept == work.get(lesson.name, [])
    assert "nothing to update" in say("update", folder)


def test_the_record_begins_with_the_first_release():
    """This also fails if `hashes` changes, which would make every old cell look like work."""
    record = {lesson.path.name: lesson.editions[0] for lesson in editions.installed()}
    for path in FIRST_RELEASE.iterdir():
        cells = editions.edition_of(json.loads(path.read_bytes())["cells"])
        assert [(k, x[:2]) for k, x in cells.items()] == [
            (k, x[:2]) for k, x in record[path.name].items()
        ]


def test_every_lesson_is_on_record():
    """If this fails, run `python -m tests.refresh NN`, or just `python -m tests.editions`."""
    for lesson in editions.installed():
        *released, latest = map(editions.stamp, lesson.editions)
        assert latest in released, lesson.path.name
        assert lesson.notebook["metadata"].get("evalkit", released[0]) == latest, lesson.path.name
