"""A course that release 1.0.0 wrote grades as it did then, or better."""

import pytest

from tests.course.submissions import BORROWED_RANK_LOSS, Work, stored_course
from tests.grading.rounds import exported, run


@pytest.fixture
def course(tmp_path):
    course = stored_course(tmp_path)
    Work(course, "ada").type(write_rank_loss_answer=BORROWED_RANK_LOSS).hand_in(course, "ada")
    Work(course, "bo").clear("auc_by_hand_answer").hand_in(course, "bo")
    return course


def test_the_commands_of_1_0_0_give_the_same_marks_and_evalkit_grade_mends_the_rest(course):
    run("nbgrader", "generate_assignment", "lesson04", "--force", cwd=course)
    run("nbgrader", "autograde", "lesson04", cwd=course)
    run("nbgrader", "export", cwd=course)
    assert exported(course) == {"ada": "12.0", "bo": "9.0"}
    theirs = (course / "grades.csv").read_text().splitlines()
    config = (course / "nbgrader_config.py").read_bytes()

    messy = Work(course, "cy").paste("auc_by_hand_answer").delete("written", "auc_by_hand")
    messy.add("exit()", below="imports").hand_in(course, "cy", "lesson04 (1).ipynb")
    run("evalkit", "grade", ".", cwd=course)
    ours = (course / "grades.csv").read_text().splitlines()
    assert ours == [*theirs, "lesson04,,,cy,,,,12.0,0.0,12.0,15.0"]
    assert (course / "nbgrader_config.py").read_bytes() == config
