"""Tables of scores, with a row for each case and a column for each class."""

import numpy as np
from numpy.typing import ArrayLike

from evalkit._inputs import classes
from evalkit._inputs.classes import Label, listed
from evalkit._inputs.columns import as_array, matrix, require, same_length


def per_class(y_score: ArrayLike, pos_label: Label | None, labels: ArrayLike | None) -> bool:
    """Whether the scores are such a table, and not one column for the positive class."""
    shape = as_array(y_score, "y_score").shape
    is_table = len(shape) == 2 and shape[1] > 1
    if is_table and pos_label is not None:
        raise ValueError(f"pos_label is for one column of scores, but y_score has shape {shape}.")
    if labels is not None and not is_table:
        raise ValueError(f"labels is for a column for each class, but y_score has shape {shape}.")
    return is_table


def class_scores(
    y_true: ArrayLike, y_score: ArrayLike, labels: ArrayLike | None
) -> tuple[np.ndarray, np.ndarray]:
    """The column of each row's true class, and the table in its own precision."""
    found, [truth] = classes.encode(classes.labels(y_true, "y_true"))
    table = matrix(y_score, "y_score")
    same_length(y_true=truth, y_score=table)
    names = list(getattr(y_score, "columns", []))
    if labels is None:
        labels = names if set(found.tolist()) <= set(names) else found
    order, place = classes.label_order(labels, found)
    if len(order) != table.shape[1]:
        raise ValueError(
            f"y_score has shape {table.shape}, but it needs a column for each of the classes "
            f"{listed(order.tolist())}. If y_true lacks a class, list them all with labels=."
        )
    return place[truth], table


def sums_to_one(table: np.ndarray) -> np.ndarray:
    """For each row. It allows for probabilities that were rounded to two decimals."""
    return np.abs(table.sum(axis=1, dtype=float) - 1) <= min(0.005 * table.shape[1], 0.05) + 1e-9


def class_probabilities(
    y_true: ArrayLike, y_score: ArrayLike, labels: ArrayLike | None
) -> tuple[np.ndarray, np.ndarray]:
    """As `class_scores`, where each row must be a set of probabilities."""
    truth, table = class_scores(y_true, y_score, labels)
    require((table >= 0) & (table <= 1), table, "y_score", "a probability lies between 0 and 1")
    if not (ok := sums_to_one(table)).all():
        raise ValueError(
            f"Row {ok.argmin()} of y_score sums to {table[ok.argmin()].sum():g}, "
            "but the probabilities of all the classes must sum to 1."
        )
    return truth, table
