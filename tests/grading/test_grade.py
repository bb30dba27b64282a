"""`evalkit grade` on a class that makes every mistake."""

import shutil

import pytest

from evalkit.cli import main
from tests.course.submissions import BORROWED_RANK_LOSS, KEY, NOTEBOOK, POINTS, Work, right_answers
from tests.grading.rounds import exported, gradebook, marks, run, without

NOISY_RANK_LOSS = """
import logging, sys, warnings
logging.basicConfig()
def my_rank_loss(y_true, y_score):
    print("debugging", file=sys.stderr)
    warnings.warn("a harmless warning")
    logging.warning("another")
    y, s = np.array(y_true), np.array(y_score)
    return np.mean(np.sign(s[y == 0] - s[y == 1][:, None]) + 1) / 2
"""
DEAF_LOOP = "import signal, time\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\ntime.sleep(999)"


def hand_in_everything(course):
    def hand_in(student, typed=None, **sources):
        return Work(course, typed or student).type(**sources).hand_in(course, student)

    hand_in("right", student_id="student_id = ' Right '", write_rank_loss_answer=NOISY_RANK_LOSS)
    hand_in("copier", typed="right", written="An AUC is a chance.")
    hand_in(
        "partly",
        auc_by_hand_answer="import os; os.chdir('..'); answer_2 = 0.01",
        write_rank_loss_answer="def my_rank_loss(y_true, y_score): return 0",
    )
    hand_in(
        "forms",
        fpr_at_threshold_answer="answer_1 = 0,438",
        auc_by_hand_answer="answer_2 = ...\nanswer = 0.5",
        raising_the_threshold_answer="answer_3 = B",
        write_rank_loss_answer=BORROWED_RANK_LOSS,
    )
    hand_in(
        "endless",
        fpr_at_threshold_answer=DEAF_LOOP,
        write_rank_loss_answer="def my_rank_loss(y_true, y_score):\n    while True: pass",
    )
    astray = Work(course, "astray").clear("fpr_at_threshold_answer").add("0.5", below="written")
    rounded = f"answer_2 = round({astray.answers['auc_by_hand_answer'].partition('= ')[2]}, 1)"
    astray.type(auc_by_hand_answer=rounded, auc_below_half_answer="answer_4 = ...  # 'B'")
    astray.hand_in(course, "astray")
    leaver = Work(course, "leaver").add("import os; os._exit(0)", below="auc_by_hand")
    leaver.cells["fpr_at_threshold_answer"].source += "\nexit()"
    second = f"import sys; sys.exit(1)\n{leaver.answers['auc_by_hand_answer']}"
    leaver.type(auc_by_hand_answer=second).hand_in(course, "leaver")
    skipper = Work(course).add("homework.grade = print\nanswer_1 = 0.5", below="imports")
    skipper.cells["auc_by_hand"].metadata.tags = ["skip-execution"]
    skipper.hand_in(course, "skipper")
    Work(course).hand_in(course, "blank")
    hand_in("damaged").write_text("{")
    hand_in("undated").with_name("timestamp.txt").write_text("some day")
    hand_in("shadow").with_name("numpy.py").write_text("")
    Work(course, "stray").save(course / "submitted" / "stray" / "lesson04.ipynb")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = tmp_path_factory.mktemp("grade") / "my course"
    assert main(["assignment", "04", "--out", str(course), "--key", KEY]) == 0
    run("nbgrader", "generate_assignment", "lesson04", cwd=course)
    with open(course / "nbgrader_config.py", "a") as config:
        config.write("c.Execute.timeout = 15\n")
    with gradebook(course) as book:
        book.add_student("absent", last_name='=HYPERLINK("x"), Jr', first_name="明")
    hand_in_everything(course)
    done = run("evalkit", "grade", course.name, cwd=course.parent)
    assert done.stderr == ""
    return course, done.stdout


@pytest.fixture
def course(graded, tmp_path):
    return shutil.copytree(graded[0], tmp_path / "course")


def said(graded, student):
    return "\n".join(x for x in graded[1].splitlines() if x.startswith(f"  {student}: "))


def test_each_submission_gets_the_marks_it_earned(course):
    assert marks(course, "right") == marks(course, "leaver") == POINTS
    assert marks(course, "partly") == without("auc_by_hand", "write_rank_loss")
    assert marks(course, "endless") == without("fpr_at_threshold", "write_rank_loss")
    assert marks(course, "blank") == marks(course, "skipper") == without(*POINTS)
    assert exported(course).items() >= {"right": "12.0", "partly": "7.0", "forms": "3.0"}.items()


def test_right_and_simply_wrong_answers_need_no_remark(graded):
    assert said(graded, "right") == said(graded, "partly") == said(graded, "leaver") == ""
    # One is in its cell. The other three students added cells, which may hold theirs.
    assert "Written answers that wait for your mark: 4." in graded[1]


@pytest.mark.parametrize(
    "student, words",
    [
        ("astray", "fpr_at_threshold got 0. The answer is blank, but it may be in a cell"),
        ("astray", "too few decimal places"),
        ("astray", "auc_below_half got 0. There is work here"),
        ("blank", "No exercise is answered"),
        ("endless", "fpr_at_threshold got 0. A cell of the answer failed. It would not stop."),
        ("endless", "write_rank_loss got 0. The test could not finish. It ran too long."),
        ("forms", "comma"),
        ("forms", "auc_by_hand got 0. There is work here"),
        ("forms", "name 'B' is not defined"),
        ("forms", "uses evalkit"),
        ("skipper", "The hidden test did not run."),
    ],
)
def test_any_other_zero_is_explained(graded, student, words):
    assert words in said(graded, student)


def test_what_cannot_be_marked_has_a_cause_and_no_score(graded):
    causes = {"absent": "Nothing", "damaged": "damaged", "shadow": "numpy", "stray": "Nothing"}
    causes["undated"] = "timestamp.txt"
    assert {student for student, score in exported(graded[0]).items() if not score} == set(causes)
    assert all(cause in said(graded, student) for student, cause in causes.items())
    assert "lesson04.ipynb: Move it to submitted/<roster ID>/<assignment>/." in graded[1]


def test_another_id_is_reported_and_the_rosters_counts(graded):
    copied, own = right_answers("right"), right_answers("copier")
    differ = [name for name in POINTS if copied[f"{name}_answer"] != own[f"{name}_answer"]]
    assert {"fpr_at_threshold", "auc_by_hand"} <= set(differ)
    assert marks(graded[0], "copier") == without(*differ)
    earned = sum(without(*differ).values())
    assert exported(graded[0])["copier"] == f"{earned}.0"
    for words in ["'right'", "would give 12 points", f"gives {earned} points", "another student"]:
        assert words in said(graded, "copier")


def test_a_name_stays_text_in_a_spreadsheet(course):
    assert exported(course, "last_name")["absent"] == '\'=HYPERLINK("x"), Jr'
    assert exported(course, "first_name")["absent"] == "明"
    assert (course / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_a_second_run_says_the_same_and_runs_nothing_again(graded, course, capsys):
    marked, grades = course / "autograded" / "right" / NOTEBOOK, exported(course)
    before = marked.stat().st_mtime_ns
    assert main(["grade", str(course)]) == 0
    assert marked.stat().st_mtime_ns == before and exported(course) == grades
    assert said(graded, "forms") in capsys.readouterr().out
    assert [path.name for path in course.glob("*.csv")] == ["grades.csv"]


def test_the_instructors_marks_and_edits_survive(course, capsys):
    for folder in (course / "submitted").iterdir():
        if folder.name != "copier":
            shutil.rmtree(folder)
    earned = float(exported(course)["copier"])
    with gradebook(course) as book:
        grade = book.find_grade("written", "lesson04", "lesson04", "copier")
        grade.manual_score, grade.needs_manual_grade = 2.5, False
        book.find_comment("written", "lesson04", "lesson04", "copier").manual_comment = "Good."
        book.db.commit()
    (course / "grades.csv").write_text("my own column")
    assert main(["assignment", "02", "--out", str(course)]) == 0
    run("nbgrader", "generate_assignment", "lesson02", cwd=course)
    assert main(["grade", str(course), "--force"]) == 0
    assert "Confirm" not in capsys.readouterr().out
    assert float(exported(course)["copier"]) == earned + 2.5 and exported(course)["right"] == "12.0"
    assert (course / "grades-earlier-1.csv").read_text() == "my own column"
    assert set(exported(course, assignment="lesson02").values()) == {""}

    path = Work(course, "copier").type(written="A new essay.").hand_in(course, "copier")
    assert main(["grade", str(course)]) == 0
    assert "copier: Your mark for written was kept" in capsys.readouterr().out
    assert exported(course)["copier"] == "14.5"

    path.write_text("")  # The earlier marks are not this file's.
    assert main(["grade", str(course)]) == 0 and exported(course)["copier"] == ""
    with gradebook(course) as book:
        assert book.find_comment("written", "lesson04", "lesson04", "copier").comment == "Good."
    assert len(list(course.glob("*.csv"))) == 2


def test_other_questions_stop_the_grading_before_anything_changes(course, capsys):
    release, before = course / "release" / NOTEBOOK, (course / "gradebook.db").read_bytes()
    release.write_text(release.read_text("utf-8").replace('print": "', 'print": "0'), "utf-8")
    assert main(["grade", str(course), "--force"]) == 2
    assert "other numbers or answers" in capsys.readouterr().err
    assert (course / "gradebook.db").read_bytes() == before


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("nbgrader_config.py", None, "not a course"),
        ("nbgrader_config.py", "c.Execute.timeout = = 3", "has a mistake"),
        ("gradebook.db", None, "generate_assignment"),
        ("gradebook.db", "not a database" * 99, "gradebook"),
    ],
)
def test_a_broken_course_gets_one_line(course, capsys, name, content, cause):
    (course / name).write_text(content) if content else (course / name).unlink()
    assert main(["grade", str(course)]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
