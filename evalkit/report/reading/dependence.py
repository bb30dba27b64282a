"""The columns that say which rows belong together, and those that hint at it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from evalkit.report.reading import dates
from evalkit.report.reading.cells import Column, filled, is_missing, text_of

UNIT_NAME = re.compile(
    r"(id)?(patient|subject|participant|user|question|rowindex|患者|病人|受试者|用户)(id|编号)?"
)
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
    if UNIT_NAME.fullmatch(_letters(name)) or TIME_NAME.fullmatch(_letters(name)):
        return True
    cells = list(filter(filled, first_cells))
    return sum(map(dates.is_date, cells)) > len(cells) / 2


def in_order(name: str, times: np.ndarray) -> Units:
    return Units(name, np.unique(times, return_inverse=True)[1])


def repeating(columns: Sequence[Column], query: np.ndarray | None) -> list[Units]:
    """Those named like a patient or a user, where one value has several rows, or queries."""
    found = []
    for column in columns:
        if UNIT_NAME.fullmatch(_letters(column.name)):
            cells, codes = column.distinct()
            counted = codes if query is None else codes[np.unique(query, return_index=True)[1]]
            if not all(is_missing(cells[at]) for at in np.flatnonzero(np.bincount(counted) > 1)):
                found.append(Units(column.name, codes))
    return found


def dated(columns: Sequence[Column]) -> list[tuple[str, np.ndarray]]:
    """Those that hold dates, with NaN for a gap. Plain numbers count if the file follows them."""
    found = []
    for column in columns:
        if not UNIT_NAME.fullmatch(_letters(column.name)):
            with suppress(ValueError):  # An unused column need not be readable.
                times = dates.readings(column)[0]
                steps = np.diff(times[np.isfinite(times)])
                is_sorted = (steps >= 0).all() or (steps <= 0).all()
                if steps.any() and (is_sorted or any(map(dates.is_date, column.cells[:100]))):
                    found.append((column.name, times))
    return found
