"""The columns that say which rows belong together, and those that hint at it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from evalkit.report.reading import dates
from evalkit.report.reading.cells import Column, filled, is_missing, text_of

_NAMED = r"(id)?({})s?(id|no|nr|num|number|编号)?"
UNIT_NAME = re.compile(
    _NAMED.format("patient|subject|participant|user|question|rowindex|患者|病人|受试者|用户")
)
CASE_NAME = re.compile(_NAMED.format("case|sample|row") + "|id")
INDEX_NAME = re.compile("index|unnamed0")  # Tables that were stacked repeat theirs, harmlessly.
TIME_NAME = re.compile(r"date|time|datetime|timestamp|day|week|month|year|日期|时间")


@dataclass(frozen=True, eq=False)
class Units:
    """A column's values, numbered from 0. Times are numbered in their order."""

    name: str
    codes: np.ndarray

    @property
    def count(self) -> int:
        return int(self.codes.max()) + 1


def _letters(name: object) -> str:
    return re.sub(r"[\W_]", "", text_of(name).casefold())


def may_hint(name: object, first_cells: Sequence[object]) -> bool:
    """Whether an unused column is worth reading, for what it may say about the rows."""
    if any(x.fullmatch(_letters(name)) for x in (UNIT_NAME, CASE_NAME, INDEX_NAME, TIME_NAME)):
        return True
    cells = list(filter(filled, first_cells))
    return sum(map(dates.is_date, cells)) > len(cells) / 2


def in_order(name: str, times: np.ndarray) -> Units:
    return Units(name, np.unique(times, return_inverse=True)[1])


def _repeats(column: Column, items: np.ndarray | slice, truth: np.ndarray | None) -> Units | None:
    """If one of several values has several items. With a `truth`, each value must have only one."""
    # Most IDs are unique, and hashes show that in little memory.
    if column.cells.dtype.kind == "T":
        hashes = np.sort(np.fromiter(map(hash, column.cells), np.int64))
        if (hashes[1:] != hashes[:-1]).all():
            return None
    cells, codes = column.distinct()
    twice = np.flatnonzero(np.bincount(codes[items]) > 1)
    if len(cells) == 1 or all(is_missing(cells[at]) for at in twice):
        return None
    if truth is not None and len(truth) and not is_constant_within(codes, truth):
        return None
    return Units(column.name, codes)


def is_constant_within(codes: np.ndarray, values: np.ndarray) -> bool:
    """Whether rows with the same code always have the same value."""
    one_of_each = np.zeros(codes.max() + 1, values.dtype)
    one_of_each[codes] = values
    return bool((one_of_each[codes] == values).all())


def repeating(
    columns: Sequence[Column], truth: np.ndarray, query: np.ndarray | None, has_folds: bool
) -> list[Units]:
    """Those named like a patient, with a value in several rows or queries; and repeated cases."""
    items = slice(None) if query is None else np.unique(query, return_index=True)[1]
    found = []
    for column in columns:
        name = _letters(column.name)
        if UNIT_NAME.fullmatch(name):
            found.append(_repeats(column, items, None))
        elif query is None and (
            CASE_NAME.fullmatch(name) or has_folds and INDEX_NAME.fullmatch(name)
        ):
            found.append(_repeats(column, items, truth))
    return [units for units in found if units is not None]


def _times(column: Column) -> np.ndarray | None:
    """Plain numbers count only if the file follows them. Unclear dates go by the file's order."""
    written_as_dates = any(map(dates.is_date, column.cells[:100]))
    if not (written_as_dates or TIME_NAME.fullmatch(_letters(column.name))):
        return None
    times = np.full(len(column.cells), np.nan)
    with suppress(ValueError):  # An unused column need not be readable.
        times = dates.readings(column)[0]
    steps = np.diff(times[np.isfinite(times)])
    if written_as_dates:
        return times if len(steps) else np.arange(len(times), dtype=float)
    return times if steps.any() and ((steps >= 0).all() or (steps <= 0).all()) else None


def dated(columns: Sequence[Column]) -> list[tuple[str, np.ndarray]]:
    """Those that put the rows in order of time, with NaN for a gap."""
    return [(x.name, times) for x in columns if (times := _times(x)) is not None]
