"""Run the real commands on a course, and read what they leave."""

import csv
import io
import subprocess
import sys

from nbgrader.api import Gradebook

from tests.course.submissions import POINTS


def run(program, *words, cwd, status=0):
    command = [sys.executable, "-m", program, *map(str, words)]
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == status, done.stderr
    return done


def gradebook(course):
    return Gradebook(f"sqlite:///{course / 'gradebook.db'}")


def marks(course, student):
    with gradebook(course) as book:
        grades = book.find_submission_notebook("lesson04", "lesson04", student).grades
        return {grade.name: grade.auto_score for grade in grades if grade.name != "written"}


def without(*names):
    return POINTS | dict.fromkeys(names, 0)


def exported(course, column="score", assignment="lesson04"):
    rows = csv.DictReader(io.StringIO((course / "grades.csv").read_text(encoding="utf-8-sig")))
    return {row["student_id"]: row[column] for row in rows if row["assignment"] == assignment}
