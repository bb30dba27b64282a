"""A saved notebook's cells, as plain JSON, and the hashes that tell whether one has changed."""

import hashlib
import json
import re
from typing import Any, NamedTuple

Cell = dict[str, Any]

# q1 = exercises.share_right(variant=0), where the variant may hold brackets of its own.
_QUESTION = re.compile(
    r"\b(?P<variable>\w+) *= *exercises\.(?P<name>\w+)\((?P<variant>([^()\n]|\([^()\n]*\))*)\)"
)
LAYOUT = ("slideshow", "tags")  # The course's own keys in a cell's metadata.


def text(cell: Cell) -> str:
    """What is typed in a cell. A notebook stores it as one string, or as a list of lines."""
    return "".join(cell["source"])


def output_text(output: dict[str, Any]) -> str:
    """What an output says in plain text."""
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))


def heading(cell: Cell) -> str | None:
    """The heading with which a cell of text begins, if it has one."""
    if cell["cell_type"] == "markdown" and text(cell).startswith("#"):
        return text(cell).splitlines()[0].lstrip("# ")
    return None


def questions(cell: Cell) -> list[re.Match[str]]:
    """Each question that a cell asks, with its "variable", exercise "name" and "variant"."""
    asks = cell["cell_type"] == "code" and "exercises." in text(cell)
    return list(_QUESTION.finditer(text(cell))) if asks else []


def variants(cell: Cell) -> dict[str, str]:
    """The variant that a cell chooses for each exercise, as typed: {"share_right": "variant=3"}."""
    return {found["name"]: found["variant"] for found in questions(cell)}


def with_variants(cell: Cell, chosen: dict[str, str]) -> str:
    """A cell's text, with these variants in place of its own."""

    def choose(found: re.Match[str]) -> str:
        return f"{found[0].partition('(')[0]}({chosen.get(found['name'], found['variant'])})"

    return _QUESTION.sub(choose, text(cell)) if chosen else text(cell)


def digest(value: object, length: int) -> str:
    """A short hash of any JSON value."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:length]


class Hashes(NamedTuple):
    """Three parts of a cell, which the student and the course can each change separately."""

    text: str
    layout: str
    outputs: str


def hashes(cell: Cell) -> Hashes:
    """The chosen variant does not count as a change, and nor do spaces at the end of a line.

    editions.json holds what this gave for each released cell, so it must go on giving the same.
    """
    source = with_variants(cell, dict.fromkeys(variants(cell), ""))
    lines = [line.rstrip() for line in source.rstrip().splitlines()]
    return Hashes(
        text=digest([cell["cell_type"], lines], 10),
        layout=digest([cell.get("metadata", {}).get(key) or None for key in LAYOUT], 4),
        outputs=digest("".join(map(output_text, cell.get("outputs", []))), 6),
    )


def to_bytes(notebook: dict[str, Any]) -> bytes:
    """A notebook's file, laid out as Jupyter lays it out."""
    written = json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True) + "\n"
    return written.encode(errors="backslashreplace")
