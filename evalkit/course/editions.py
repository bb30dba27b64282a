"""Every edition of each lesson, as hashes, and which of them a student's copy began from.

editions.json has a line for each edition of a lesson, oldest first. The line lists the cells in
order, each as id:text:layout:outputs. A later edition also has its name in the notebook's metadata.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evalkit.course import catalogue
from evalkit.course.cells import Cell, Hashes, digest, hashes

RECORD = Path(__file__).with_name("editions.json")

Edition = dict[str, Hashes]  # By cell id, in the lesson's order.


def edition_of(cells: list[Cell]) -> Edition:
    """The hashes of a lesson's cells."""
    return {cell["id"]: hashes(cell) for cell in cells}


def to_line(edition: Edition) -> str:
    """An edition as the record holds it."""
    return " ".join(":".join([cell_id, *parts]) for cell_id, parts in edition.items())


def _from_line(line: str) -> Edition:
    return {cell_id: Hashes(*parts) for cell_id, *parts in (x.split(":") for x in line.split())}


def stamp(edition: Edition) -> dict[str, str]:
    """What a notebook of this edition has under "evalkit" in its metadata."""
    return {"edition": digest(to_line(edition), 10)}


@dataclass(frozen=True, eq=False)
class Lesson:
    """An installed lesson, and its editions. The last is the installed one."""

    path: Path
    notebook: dict[str, Any]
    editions: list[Edition]

    @property
    def cells(self) -> list[Cell]:
        return self.notebook["cells"]

    def share_in(self, cells: list[tuple[str | None, str]]) -> float:
        """How much of this lesson is among these cells, given by their ids and text hashes."""
        ids, texts = {cell_id for cell_id, _ in cells}, {text for _, text in cells}
        return max(
            sum(cell_id in ids or x.text in texts for cell_id, x in edition.items()) / len(edition)
            for edition in self.editions
        )

    def base_of(self, notebook: dict[str, Any]) -> Edition:
        """The edition that a copy names, or else the one with most text in common.

        Release 1.0.0 named none, so a copy with no name takes the oldest that fits. A name that
        is not on record comes from a later release, and that copy takes the newest.
        """
        named = notebook.get("metadata", {}).get("evalkit")
        for edition in self.editions:
            if stamp(edition) == named:
                return edition
        texts = {hashes(cell).text for cell in notebook["cells"]}
        candidates = self.editions[::-1] if named else self.editions
        return max(candidates, key=lambda edition: len(texts & {x.text for x in edition.values()}))


def installed() -> list[Lesson]:
    """The lessons of this release, in order."""
    record, lessons = json.loads(RECORD.read_bytes()), []
    for path in catalogue.lessons():
        notebook = json.loads(path.read_bytes())
        released = [_from_line(line) for line in record.get(path.name, [])]
        lessons.append(Lesson(path, notebook, [*released, edition_of(notebook["cells"])]))
    return lessons
