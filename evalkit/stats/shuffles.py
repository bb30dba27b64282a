"""Exact null distributions of the rank tests, found by counting every case.

Each function adds one data set at a time, and merges the cases that have come to the same sums.
"""

from functools import lru_cache
from itertools import permutations

import numpy as np

Ranks = tuple[float, ...]


def _merged(keys: np.ndarray, chances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each distinct key, rising, with the total chance of the cases that have it."""
    distinct, which = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(which, chances)


@lru_cache(maxsize=1024)
def sign_flips(ranks: Ranks) -> tuple[np.ndarray, np.ndarray]:
    """Each possible sum and its chance, when a fair coin decides whether each rank counts.

    >>> [x.tolist() for x in sign_flips((1, 1))]
    [[0.0, 1.0, 2.0], [0.25, 0.5, 0.25]]
    """
    sums, chances = np.zeros(1), np.ones(1)
    for rank in ranks:
        sums, chances = _merged(np.append(sums, sums + rank), np.append(chances, chances) / 2)
    return sums, chances


@lru_cache(maxsize=1024)
def shuffled_rows(rows: tuple[Ranks, ...]) -> tuple[np.ndarray, np.ndarray]:
    """Each possible Σ (rank sum - its mean)² and its chance, when each row's ranks are shuffled.

    >>> [x.tolist() for x in shuffled_rows(((1, 2), (1, 2)))]
    [[0.0, 2.0], [0.5, 0.5]]
    """
    n, k = np.shape(rows)
    shape = (2 * n * k + 1,) * k  # Ranks are doubled, so that those of a tie are whole too.
    sums, chances = np.zeros((1, k), int), np.ones(1)
    for row in rows:
        orders = np.array(sorted(set(permutations(round(2 * rank) for rank in row))))
        # It does not matter which model has which sum, so the sums are sorted.
        sums = np.sort(sums[:, None] + orders).reshape(-1, k)
        keys = np.asarray(np.ravel_multi_index(tuple(sums.T), shape))
        keys, chances = _merged(keys, np.repeat(chances, len(orders)) / len(orders))
        sums = np.transpose(np.unravel_index(keys, shape))
    return _merged(np.sum((sums / 2 - n * (k + 1) / 2) ** 2, axis=1), chances)
