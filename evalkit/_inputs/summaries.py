"""A spreadsheet often ends in a row of totals or means, which must not be taken for data."""

import re
from decimal import Decimal

import numpy as np

SUMMARY_WORD = re.compile(
    r"((grand )?totals?|sum|mean|average|avg|overall|合计|总计|平均值?)\W*(\(.*\))?", re.IGNORECASE
)
_RESULTS_WORD = re.compile(
    r"(wins?|median|std|sd|((mean|average|avg)\W*)?ranks?|平均序值)\W*", re.IGNORECASE
)
LAST_ROWS = 3  # A row of means may have a row or two below it, such as standard deviations.


def _is_rounding(cell: float, exact: float) -> bool:
    """Whether `cell` is `exact`, in all the digits that it has, and in three at least."""
    written = Decimal(f"{cell:.6g}").normalize()
    last_digit = min(int(written.as_tuple().exponent), written.adjusted() - 2)
    return abs(cell - exact) <= 0.501 * 10.0**last_digit


def summary_row(columns: list[np.ndarray]) -> tuple[int, str] | None:
    """The place of a last row that is the "mean" or the "sum" of those above, in every column."""
    n = len(columns[0])
    for at in range(n - 1, max(n - 1 - LAST_ROWS, 2), -1):
        cells = [float(x[at]) for x in columns]
        # Whole numbers agree with a mean by chance too often to be evidence further up.
        if not np.isfinite(cells).all() or (at < n - 1 and not any(x % 1 for x in cells)):
            continue
        above = [x[:at][np.isfinite(x[:at])] for x in columns]
        if not all(len(x) for x in above):
            continue
        sums = [float(x.sum(dtype=float)) for x in above]
        means = [total / len(x) for total, x in zip(sums, above)]
        # The mean of equal values is no evidence, and nor is the sum of one value and zeros.
        if all(map(_is_rounding, cells, means)) and any(x.min() < x.max() for x in above):
            return at, "mean"
        if all(map(_is_rounding, cells, sums)) and any(np.count_nonzero(x) > 1 for x in above):
            return at, "sum"
    return None


def refuse_names_in(table: object) -> None:
    """A DataFrame of results may hold neither a column of names nor a row named "Mean"."""
    if not hasattr(table, "columns") or not hasattr(table, "index"):
        return
    for name, cells in table.items():  # type: ignore[attr-defined]
        if len(cells) and all(isinstance(cell, str) for cell in cells):
            raise ValueError(
                f"Column {name!r} of table holds text. If it names the data sets, "
                f"pass table.set_index({name!r})."
            )
    for name in table.index:
        if SUMMARY_WORD.fullmatch(word := str(name).strip()) or _RESULTS_WORD.fullmatch(word):
            raise ValueError(
                f"Row {name!r} of table looks like a summary, and not a data set. "
                "Remove it or, if it is a data set, rename it."
            )
