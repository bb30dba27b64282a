"""What needs no nbgrader. tests/grading runs whole rounds with it."""

import errno
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest

from evalkit.cli import main
from evalkit.course import catalogue, homework
from evalkit.course.grading.submissions import check_fingerprints
from evalkit.course.question_sets import fingerprint
from evalkit.exercises import Exercise, lesson04
from tests.course.submissions import BORROWED_RANK_LOSS, KEY, NOTEBOOK, POINTS, Work, stored_course


def assignment(folder, *words):
    return main(["assignment", *words, "--out", str(folder)])


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def run(cells):
    names = {}
    for cell in cells:
        if cell.cell_type == "code":
            exec(cell.source, names)


@pytest.mark.parametrize("lesson", [path.name[:2] for path in catalogue.lessons()])
def test_the_instructors_copy_passes_its_own_tests(lesson, tmp_path, monkeypatch):
    assert assignment(tmp_path / "course", lesson, "--key", "it's") == 0
    [path] = tmp_path.glob("course/source/*/*.ipynb")
    cells = nbformat.read(path, as_version=4).cells
    monkeypatch.chdir(path.parent)
    run(cells)
    graded = [cell.metadata.nbgrader.grade_id for cell in cells if cell.metadata.nbgrader.grade]
    assert sorted(graded) == sorted([*(x.name for x in catalogue.exercises(lesson)), "written"])


def test_a_folder_that_is_not_a_course_is_left_alone(tmp_path, capsys):
    (tmp_path / "gradebook.db").write_text("marks")
    assert assignment(tmp_path, "04") == 2
    assert "already exists" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["gradebook.db"]


def test_an_unknown_lesson_writes_nothing(tmp_path, capsys):
    assert assignment(tmp_path / "course", "4", "99") == 2
    assert "no lesson '99'" in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_next_weeks_assignment_joins_a_course_with_its_key_and_changes_nothing(tmp_path, capsys):
    before = contents(stored_course(tmp_path))
    assert assignment(tmp_path, "02", "04") == 2 and contents(tmp_path) == before
    assert "lesson04 already exists" in capsys.readouterr().err
    assert assignment(tmp_path, "02") == 0
    assert "configure(c)" in capsys.readouterr().out
    assert before.items() < contents(tmp_path).items()
    assert "ask('autumn'" in (tmp_path / "source/lesson02/lesson02.ipynb").read_text("utf-8")


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize(
    "words, exists",
    [("assignment 00 02", False), ("assignment 00 02", True), ("exam 00 --versions 2", False)],
)
def test_a_full_disk_or_ctrl_c_leaves_things_as_they_were(
    tmp_path, monkeypatch, failure, words, exists
):
    folder, write, calls = tmp_path / "term" / "course", Path.write_bytes, []
    if exists:
        stored_course(folder)
    before = contents(tmp_path)

    def fail_on_the_second_file(path, data):
        calls.append(write(path, data[:100]))
        if len(calls) == 2:
            raise failure

    monkeypatch.setattr(Path, "write_bytes", fail_on_the_second_file)
    assert main([*words.split(), "--out", str(folder)]) in (2, 130)
    assert len(calls) == 2 and contents(tmp_path) == before


def test_numbers_depend_on_the_key_and_the_id():
    def asked(key, student):
        return homework.ask(key, student, "04", "auc_by_hand").data

    assert asked("k", "Ada7 ") == asked("k", "ada７")
    assert len({asked("k", "ada7"), asked("k", "ada8"), asked("j", "ada7")}) == 3
    assert "Solution" not in asked("k", "ada7")
    assert "roster ID" in asked("k", " ") and "AUC" not in asked("k", " ")


def test_a_hidden_test_refuses_to_guess_whose_work_it_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(RuntimeError, match="autograded"):
        homework.grade("k", "04", "auc_by_hand", 0.5)


@pytest.fixture
def visible_check(monkeypatch):
    shown = []
    monkeypatch.setattr(homework, "display", lambda data, **_: shown.append(data["text/plain"]))

    def check(name, answer):
        homework.require_answer("04", name, answer, allow_evalkit=False)
        return shown.pop()

    return check


def test_the_visible_check_names_a_fault_of_form_and_gives_no_answer_away(visible_check):
    assert "three dots" in visible_check("auc_by_hand", ...)
    assert "comma" in visible_check("auc_by_hand", (0, 438))
    assert "return" in visible_check("write_rank_loss", lambda y, s: print(0.5)).lower()
    [message] = {visible_check("auc_by_hand", n / 56) for n in range(57)}
    assert "right form" in message
    assert len({visible_check("auc_below_half", letter) for letter in "ABCD"}) == 1


@pytest.mark.parametrize("step", ["validate", "autograde"])
def test_a_blank_answer_fails_under_nbgrader(visible_check, monkeypatch, step):
    monkeypatch.setenv("NBGRADER_EXECUTION", step)
    with pytest.raises(AssertionError):
        visible_check("auc_by_hand", ...)


def test_run_all_reaches_the_end_of_an_unanswered_assignment(tmp_path, capsys):
    run(Work(stored_course(tmp_path)).notebook.cells)
    assert capsys.readouterr().out.count("three dots") >= len(POINTS)


def with_answers(course, **answers):
    """The hidden tests, with Ada's answers in place of the instructor's."""
    cells = nbformat.read(course / "source" / NOTEBOOK, as_version=4).cells
    for cell in cells:
        cell.source = answers.get(cell.metadata.nbgrader.grade_id, cell.source)
    return cells


def test_a_stored_assignment_keeps_its_numbers_and_its_rule_on_evalkit(tmp_path, monkeypatch):
    folder = tmp_path / "autograded" / "ada" / "lesson04"
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder)
    # Release 1.0.0 gave these full marks.
    answers = {
        "fpr_at_threshold_answer": "answer_1 = 1.000",
        "auc_by_hand_answer": "answer_2 = 0.518",
        "raising_the_threshold_answer": "answer_3 = 'D'",
        "auc_below_half_answer": "answer_4 = 'A'",
        "write_rank_loss_answer": BORROWED_RANK_LOSS,
    }
    run(with_answers(stored_course(tmp_path / "old"), **answers))
    assert assignment(tmp_path / "new", "04", "--key", KEY) == 0
    with pytest.raises(AssertionError, match="uses evalkit"):
        run(with_answers(tmp_path / "new", **answers))


@pytest.mark.parametrize(
    "name, change, stops",
    [
        ("auc_by_hand", lambda make, rng: replace(make(rng), question="换个说法"), False),
        ("auc_by_hand", lambda make, rng: replace(x := make(rng), answer=x.answer + 0.01), True),
        ("auc_by_hand", lambda make, rng: (rng.rand(), make(rng))[1], True),
        ("auc_below_half", lambda make, rng: (make(rng), rng.rand())[0], True),
    ],
    ids=["wording", "answer", "numbers", "order of options"],
)
def test_grading_stops_if_the_questions_would_differ(tmp_path, monkeypatch, name, change, stops):
    assert assignment(tmp_path, "04") == 0
    notebook, original = nbformat.read(tmp_path / "source" / NOTEBOOK, 4), getattr(lesson04, name)

    def make(rng):
        return change(original.make, rng)

    make.__name__ = name
    monkeypatch.setattr(lesson04, name, Exercise(make))
    if stops:
        with pytest.raises(ValueError, match=f"asks {name} with other numbers"):
            check_fingerprints(notebook, "lesson04")
    else:
        check_fingerprints(notebook, "lesson04")


def test_fingerprints_are_the_ones_that_stored_assignments_hold():
    exercises = lesson04.auc_by_hand, lesson04.auc_below_half, lesson04.write_rank_loss
    stored = ["695affecea299366", "47ef5848bd13af5c", "42fc8d90fc4dfa31"]
    assert [fingerprint(x) for x in exercises] == stored
