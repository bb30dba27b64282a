"""Lesson 04's assignment as students hand it in, and the course that release 1.0.0 made of it."""

import copy
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell
from sklearn.metrics import roc_auc_score

from evalkit.course import homework

KEY = "autumn"
NOTEBOOK = "lesson04/lesson04.ipynb"
POINTS = {
    "fpr_at_threshold": 3,
    "auc_by_hand": 3,
    "raising_the_threshold": 1,
    "auc_below_half": 1,
    "write_rank_loss": 2,
    "perfect_auc_poor_accuracy": 2,
}
# `evalkit assignment 04 --key autumn` and `nbgrader generate_assignment`, run with release 1.0.0.
# The suffix .stored keeps pytest and ruff from treating these files as the project's own.
STORED = Path(__file__).with_name("course-1.0.0")
RANK_LOSS = """
def my_rank_loss(y_true, y_score):
    y, s = np.array(y_true), np.array(y_score)
    return np.mean(np.sign(s[y == 0] - s[y == 1][:, None]) + 1) / 2
"""
BORROWED_RANK_LOSS = "import evalkit as ek\ndef my_rank_loss(y, s): return ek.rank_loss(y, s)"


def stored_course(folder):
    for path in STORED.rglob("*.stored"):
        target = folder / path.relative_to(STORED).with_suffix("")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(path.read_bytes())
    with closing(sqlite3.connect(folder / "gradebook.db")) as gradebook:
        gradebook.executescript((STORED / "gradebook.sql").read_text(encoding="utf-8"))
    return folder


def right_answers(student):
    """Worked from the text of that student's questions."""

    def text(name):
        return homework.ask(KEY, student, "04", name).data

    def samples(name):
        scores, _, classes = (x.split("|")[2:-1] for x in text(name).splitlines() if "|" in x)
        return [c.strip() == "+" for c in classes], [float(s) for s in scores]

    def letter(name, words):
        return re.search(rf"\*\*(\w)\.\*\* .*{words}", text(name))[1]

    threshold = float(re.search(r"threshold ([\d.]+)\?", text("fpr_at_threshold"))[1])
    alarms = [s >= threshold for y, s in zip(*samples("fpr_at_threshold")) if not y]
    return {
        "student_id": f"student_id = {student!r}",
        "fpr_at_threshold_answer": f"answer_1 = {sum(alarms)} / {len(alarms)}",
        "auc_by_hand_answer": f"answer_2 = {roc_auc_score(*samples('auc_by_hand')):.3f}",
        "raising_the_threshold_answer": (
            f"answer_3 = {letter('raising_the_threshold', 'TPR and FPR never rise')!r}"
        ),
        "auc_below_half_answer": f"answer_4 = {letter('auc_below_half', 'other class')!r}",
        "write_rank_loss_answer": RANK_LOSS,
        "perfect_auc_poor_accuracy_answer": "answer_6 = [1, 0, 0, 0, 0], [5, 4, 3, 2, 1]",
    }


class Work:
    """A student's copy, with the right answers for `student`. Cells go by their nbgrader names."""

    def __init__(self, course, student=None):
        self.notebook = nbformat.read(course / "release" / NOTEBOOK, as_version=4)
        self.cells = {cell.metadata.nbgrader.grade_id: cell for cell in self.notebook.cells}
        self.starters = {name: cell.source for name, cell in self.cells.items()}
        self.answers = right_answers(student) if student else {}
        self.type(**self.answers)

    def type(self, **sources):
        for name, source in sources.items():
            self.cells[name].source = source
        return self

    def clear(self, name):
        return self.type(**{name: self.starters[name]})

    def delete(self, *names):
        for name in names:
            self.notebook.cells.remove(self.cells[name])
        return self

    def _insert(self, cell, below):
        self.notebook.cells.insert(self.notebook.cells.index(self.cells[below]) + 1, cell)
        return self

    def add(self, source, *, below, markdown=False):
        return self._insert((new_markdown_cell if markdown else new_code_cell)(source), below)

    def paste(self, name, source=None, *, below=None):
        """A copy has the cell's metadata, and a new id."""
        cell = copy.deepcopy(self.cells[name])
        cell.update(id=new_code_cell().id, source=cell.source if source is None else source)
        return self._insert(cell, below or name)

    def without_metadata(self):
        for cell in self.notebook.cells:
            cell.update(id=new_code_cell().id, metadata={})
        return self

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(self.notebook, path)
        return path

    def hand_in(self, course, student, name="lesson04.ipynb"):
        return self.save(course / "submitted" / student / "lesson04" / name)
