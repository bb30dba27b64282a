"""Messy submissions, run in this process. tests/grading runs some of them under nbgrader."""

import shutil

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalkit.course import catalogue
from evalkit.course.grading.repair import repair
from evalkit.course.grading.submissions import NOTES, CannotMark, read_submission
from tests.course.submissions import NOTEBOOK, POINTS, Work, stored_course

AUC, AUC_TEST = "auc_by_hand_answer", "auc_by_hand"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return stored_course(tmp_path_factory.mktemp("course"))


@pytest.fixture
def ada(course):
    return Work(course, "ada")


def name_of(cell):
    return cell.metadata.get("nbgrader", {}).get("grade_id")


def repaired(course, work):
    return repair(work.notebook, Work(course).notebook)


def answers_at_the_tests(notebook):
    """Run the code, and note what each test would be given."""
    names, seen = {}, {}
    for cell in notebook.cells:
        if name_of(cell) in POINTS:
            value = names.get(cell.source.rpartition(", ")[2].rstrip(")"))
            seen[name_of(cell)] = value([1, 0], [0.5, 0.5]) if callable(value) else value
        elif cell.cell_type == "code" and "homework.ask" not in cell.source:
            exec(cell.source, names)
    return seen


def change_type(work):
    work.cells[AUC].cell_type = "markdown"
    return work


MESSES = {
    "a copied answer": lambda w: w.paste(AUC),
    "a blank copy below": lambda w: w.paste(AUC, w.starters[AUC]),
    "a blank copy with a comment": lambda w: w.paste(AUC, "answer_2 = ... # again"),
    "a blank copy used for working": lambda w: w.paste(AUC, w.starters[AUC] + "pairs = 4 * 5"),
    "answered in the copy": lambda w: w.paste(AUC).clear(AUC),
    "corrected in the copy": lambda w: w.paste(AUC).type(**{AUC: "answer_2 = 7"}),
    "a copy used for working, later": lambda w: w.paste(AUC, "answer_2 = 7", below="written"),
    "a copied test, above": lambda w: w.paste(AUC_TEST, below="student_id"),
    "a copied test, below": lambda w: w.paste(AUC_TEST, below="written"),
    "one answer's cell copied for another": lambda w: w.clear(AUC).paste(
        "fpr_at_threshold_answer", w.answers[AUC]
    ),
    "replaced": lambda w: w.add(w.answers[AUC], below=AUC).delete(AUC),
    "answered below the test": lambda w: w.clear(AUC).add(w.answers[AUC], below=AUC_TEST),
    "answered above the starter": lambda w: w.type(**{AUC: f"{w.answers[AUC]}\n{w.starters[AUC]}"}),
    "answered in the test": lambda w: w.clear(AUC).type(**{AUC_TEST: w.answers[AUC]}),
    "turned into Markdown": change_type,
    "answered in new Markdown": lambda w: w.clear(AUC).add(
        w.answers[AUC], below=AUC, markdown=True
    ),
    "replaced by Markdown": lambda w: w.add(w.answers[AUC], below=AUC, markdown=True).delete(AUC),
    "no imports": lambda w: w.delete("imports"),
    "no tests": lambda w: w.delete(*POINTS),
    "no written answer": lambda w: w.delete("written"),
    "only the answers": lambda w: w.delete(*(w.cells.keys() - w.answers)).without_metadata(),
    "no metadata": lambda w: w.without_metadata(),
}


@pytest.mark.parametrize("mess", MESSES)
def test_each_test_is_given_the_students_answer(course, ada, mess):
    expected = answers_at_the_tests(ada.notebook)
    assert len(expected) == 6 and ... not in expected.values()
    notebook, _ = repaired(course, MESSES[mess](ada))
    assert answers_at_the_tests(notebook) == expected
    nbformat.validate(notebook)


@given(st.data())
def test_no_copying_or_deleting_loses_an_answer_or_a_graded_cell(course, data):
    work = Work(course, "ada")
    expected, names = answers_at_the_tests(work.notebook), st.sampled_from(sorted(work.cells))
    for name, below, blank in data.draw(st.lists(st.tuples(names, names, st.booleans()))):
        work.paste(name, work.starters[name] if blank else None, below=below)
    work.delete(*data.draw(st.sets(st.sampled_from(sorted(work.cells.keys() - work.answers)))))
    notebook, _ = repaired(course, work)
    tracked = [name_of(cell) for cell in notebook.cells if name_of(cell)]
    assert sorted(tracked) == sorted(work.cells)
    assert answers_at_the_tests(notebook) == expected


def test_a_tidy_notebook_is_left_as_it_is(course, ada):
    notebook, notes = repaired(course, ada)
    assert [(x.source, x.metadata) for x in notebook.cells] == [
        (x.source, x.metadata) for x in ada.notebook.cells
    ]
    assert notes == []


def test_of_two_answers_the_last_counts_and_the_instructor_is_told(course, ada):
    notebook, notes = repaired(course, ada.paste(AUC, "answer_2 = 7"))
    assert answers_at_the_tests(notebook)[AUC_TEST] == 7
    assert notes == ["auc_by_hand is answered in 2 cells. The last one above its test was marked."]


def test_a_test_cannot_be_skipped_or_given_more_points(course, ada):
    ada.cells[AUC_TEST].metadata.tags = ["skip-execution"]
    ada.cells[AUC_TEST].metadata.nbgrader.points = 30
    [test] = (x for x in repaired(course, ada)[0].cells if name_of(x) == AUC_TEST)
    assert "tags" not in test.metadata and test.metadata.nbgrader.points == 3


@pytest.mark.parametrize(
    "write, found",
    [
        (lambda w: w, "YOUR ANSWER HERE"),
        (lambda w: w.type(written=""), "YOUR ANSWER HERE"),
        (lambda w: w.type(written="Essay").paste("written", "YOUR ANSWER HERE"), "Essay"),
        (lambda w: w.add("Essay", below="written", markdown=True), "Essay"),
        (lambda w: w.add("Essay", below="written", markdown=True).delete("written"), "Essay"),
        (lambda w: w.add("Essay", below="written_question", markdown=True), "Essay"),
        (lambda w: w.type(written_question=w.starters["written_question"] + "\nEssay"), "Essay"),
        (lambda w: w.add("# Essay", below="written"), "other cells"),
        (lambda w: w.add('"""Essay"""', below=AUC_TEST), "other cells"),
        (lambda w: w.type(**{AUC: "answer_2 = 0.5\n# Essay"}), "other cells"),
        (lambda w: w.add("Essay", below="introduction", markdown=True), "other cells"),
    ],
)
def test_a_written_answer_reaches_the_marker_wherever_it_is(course, ada, write, found):
    [written] = (x for x in repaired(course, write(ada))[0].cells if name_of(x) == "written")
    assert found in written.source


def read(course, folder):
    notebook = read_submission(folder, course / "release" / NOTEBOOK)
    return answers_at_the_tests(notebook)[AUC_TEST], notebook.metadata[NOTES]


@pytest.mark.parametrize("name", ["lesson04 (1).ipynb", "作业.ipynb.json", "work/Lesson04.ipynb"])
def test_the_answered_notebook_is_found_under_any_name(course, ada, tmp_path, name):
    path = ada.type(**{AUC: "answer_2 = 0.25"}).save(tmp_path / name)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes())
    shutil.copy(path, tmp_path / "same.ipynb")
    Work(course).save(tmp_path / "blank.ipynb")
    ada.clear(AUC).save(tmp_path / "lesson04.ipynb")  # An earlier draft.
    ada.type(**{AUC: "answer_2 = 1"}).save(
        tmp_path / ".ipynb_checkpoints" / "lesson04-checkpoint.ipynb"
    )
    assert read(course, tmp_path) == (0.25, [])


def test_between_different_work_only_the_released_name_decides(course, ada, tmp_path):
    ada.type(**{AUC: "answer_2 = 1"}).save(tmp_path / "a.ipynb")
    ada.type(**{AUC: "answer_2 = 2"}).save(tmp_path / "b.ipynb")
    with pytest.raises(CannotMark, match="different work: a.ipynb, b.ipynb"):
        read(course, tmp_path)
    (tmp_path / "b.ipynb").rename(tmp_path / "lesson04.ipynb")
    note = "lesson04.ipynb was marked. There is different work in a.ipynb."
    assert read(course, tmp_path) == (2, [note])


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("lesson04.ipynb", b'{"cells": [{"cell_ty', "damaged"),
        ("lesson04.ipynb", b"", "damaged"),
        ("lesson04.ipynb", b"[1]", "damaged"),
        ("lesson04.pdf", b"%PDF\xff\xfe", "no notebook among lesson04.pdf"),
        ("timestamp.txt", b"2026-01-01", "empty"),
        ("lesson04.ipynb", catalogue.lessons()[4], "not a copy of this assignment"),
    ],
)
def test_what_is_not_the_assignment_is_refused_with_its_cause(
    course, tmp_path, name, content, cause
):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.read_bytes())
    with pytest.raises(CannotMark, match=cause):
        read(course, tmp_path)


def test_another_weeks_assignment_is_not_marked_as_this_one(course, ada, tmp_path):
    for cell in ada.notebook.cells:
        cell.id, cell.source = cell.id + "x", cell.source.replace('"04"', '"02"')
        cell.metadata.nbgrader.grade_id += "_of_02"
    ada.save(tmp_path / "lesson04.ipynb")
    with pytest.raises(CannotMark, match="not a copy"):
        read(course, tmp_path)
