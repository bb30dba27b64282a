"""A round with nbgrader's own commands: release, fetch, submit, collect, grade and export."""

import shutil

import nbformat
import pytest

from evalkit.cli import main
from tests.course.submissions import KEY, NOTEBOOK, POINTS, Work
from tests.grading.rounds import exported, marks, run


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("round")
    course, exchange, home = root / "course", root / "exchange", root / "home"
    exchange.mkdir()
    home.mkdir()
    assert main(["assignment", "04", "--out", str(course), "--key", KEY]) == 0
    source = nbformat.read(course / "source" / NOTEBOOK, as_version=4)
    source.cells[-1].metadata.nbgrader.points = 4.5
    nbformat.write(source, course / "source" / NOTEBOOK)

    def nbgrader(*words, cwd=course, status=0):
        shared = [f"--Exchange.root={exchange}", f"--Exchange.cache={root / 'cache'}"]
        shared.append("--CourseDirectory.course_id=course")
        return run("nbgrader", *words, *shared, cwd=cwd, status=status).stdout

    assert "Success" in nbgrader("validate", f"source/{NOTEBOOK}")
    nbgrader("generate_assignment", "lesson04")
    nbgrader("release_assignment", "lesson04")
    nbgrader("fetch_assignment", "lesson04", cwd=home)
    assert "FAILED ON 7 CELL(S)" in nbgrader("validate", NOTEBOOK, cwd=home)
    nbgrader("submit", "lesson04", cwd=home)
    nbgrader("collect", "lesson04")
    # The exchange names a submission after the system's user, so the others are filed by hand.
    [collected] = (course / "submitted").iterdir()
    shutil.move(collected, course / "submitted" / "blank")
    messy = Work(course, "messy").paste("auc_by_hand_answer").delete("written", "write_rank_loss")
    messy.add("exit()", below="imports").hand_in(course, "messy", "lesson04 (1).ipynb")
    Work(course).hand_in(course, "damaged").write_text("{")
    nbgrader("autograde", "lesson04", status=1)
    nbgrader("export")
    nbgrader("generate_feedback", "lesson04")
    return course


def test_plain_nbgrader_mends_a_submission_and_exports_no_false_zero(course):
    assert marks(course, "messy") == POINTS
    assert exported(course) == {"blank": "0.0", "damaged": "", "messy": "12.0"}
    assert (course / "feedback/messy/lesson04/lesson04.html").exists()


def test_headings_show_the_points_that_the_instructor_set(course):
    cells = Work(course).cells
    assert cells["written_question"].source.startswith("## In your own words (4.5 points)\n")
    assert cells["auc_below_half_title"].source.endswith("(1 point)")
    assert exported(course, "max_score")["messy"] == "16.5"


def test_the_students_copy_holds_no_solution(course):
    released = (course / "release" / NOTEBOOK).read_text(encoding="utf-8")
    for secret in ["right_answer", "homework.grade", "Rubric", "SOLUTION", "HIDDEN", "instructor"]:
        assert secret not in released
        assert secret in (course / "source" / NOTEBOOK).read_text(encoding="utf-8")
