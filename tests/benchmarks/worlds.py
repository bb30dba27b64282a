"""Invented test sets whose true results are known. Models a and b are equal, and c is better.

A world takes a random generator, the number of rows, and the size of the experiment that those
rows imitate. It returns a table, and the options of its report.
"""

from functools import partial

import numpy as np
import pandas as pd
from scipy.signal import lfilter
from scipy.special import expit, logit, ndtri, softmax

MODELS = ["a", "b", "c"]
ROWS_PER_GROUP = {30: 3, 100: 5, 300: 10}


def independent(rng, n, size):
    return rng.normal(size=n)


def heavy_tailed(rng, n, size):
    return rng.laplace(size=n) / np.sqrt(2)


def _groups(noise, n, size):
    each = ROWS_PER_GROUP[size]
    pair, place = np.divmod(np.arange(n), 2 * each)
    return 2 * pair + (place >= (1 if noise is uneven else each))


def grouped(rng, n, size, noise=None):
    """Half of the variance belongs to the group."""
    return (rng.normal(size=n)[_groups(noise, n, size)] + rng.normal(size=n)) / np.sqrt(2)


def uneven(rng, n, size):
    """Every other group has one row, and the rest have nearly twice the usual number."""
    return grouped(rng, n, size, uneven)


def autocorrelated(rng, n, size):
    """Each value correlates 0.8 with the one before."""
    return lfilter([0.6], [1, -0.8], rng.normal(size=n), zi=[0.8 * rng.normal()])[0]


def _noises(noise, rng, n, size):
    """The models share half of their noise, as models of one task do."""
    shared = noise(rng, n, size)
    return [(shared + noise(rng, n, size)) / np.sqrt(2) for _ in MODELS]


def _table(noise, n, size, **columns):
    if noise in (grouped, uneven):
        return pd.DataFrame(columns | {"g": _groups(noise, n, size)}), {"group": "g"}
    if noise is autocorrelated:
        return pd.DataFrame(columns | {"t": np.arange(n)}), {"time": "t"}
    return pd.DataFrame(columns), {}


def binary(rng, n, size, share=0.5, auc=0.85, noise=independent):
    """Calibrated probabilities. An even group has one class, and in a series a class lasts."""
    y = noise(rng, n, size) < ndtri(share)
    if noise is grouped:
        y = np.repeat(y[:: ROWS_PER_GROUP[size]], ROWS_PER_GROUP[size])
    gaps = np.sqrt(2) * ndtri(auc) + np.array([0, 0, 0.7])
    scores = {
        name: expit(logit(share) + gap * (gap * y + x - gap / 2))
        for name, gap, x in zip(MODELS, gaps, _noises(noise, rng, n, size))
    }
    table, options = _table(noise, n, size, y=y, **scores)
    return table, options | {"truth": "y", "score": MODELS}


def amounts(rng, n, size, noise=independent):
    y, errors = 2 * noise(rng, n, size), _noises(noise, rng, n, size)
    if noise is heavy_tailed:
        errors = [noise(rng, n, size) for _ in MODELS]
    predictions = {name: y + scale * x for name, scale, x in zip(MODELS, [1, 1, 0.7], errors)}
    table, options = _table(noise, n, size, y=y, **predictions)
    return table, options | {"truth": "y", "pred": MODELS}


def four_classes(rng, n, size):
    shares = np.array([0.45, 0.3, 0.15, 0.1])
    y, columns = rng.choice(4, n, p=shares), {}
    for name, gap, x in zip(MODELS, [1.5, 1.5, 2.2], _noises(independent, rng, 4 * n, size)):
        table = softmax(np.log(shares) + gap * (gap * np.eye(4)[y] + x.reshape(n, 4)), axis=1)
        columns |= {f"{name}_{label}": table[:, label] for label in range(4)}
    proba = [[f"{name}_{label}" for label in range(4)] for name in MODELS]
    return pd.DataFrame({"y": y, **columns}), {"truth": "y", "proba": proba}


def queries(rng, n, size):
    """n queries of eight items each."""
    grade = np.tile([2, 1, 0, 0, 0, 0, 0, 0], n)
    noises = _noises(independent, rng, 8 * n, size)
    scores = {name: gap * grade + x for name, gap, x in zip(MODELS, [0.5, 0.5, 0.8], noises)}
    table = pd.DataFrame({"y": grade, "q": np.arange(8 * n) // 8, **scores})
    return table, {"truth": "y", "score": MODELS, "query": "q", "k": 3}


def right_or_wrong(rng, n, size):
    noises = _noises(grouped, rng, n, size)
    marks = {name: x < ndtri(p) for name, p, x in zip(MODELS, [0.7, 0.7, 0.85], noises)}
    table, options = _table(grouped, n, size, **marks)
    return table, options | {"value": MODELS}


def cross_validated(rng, n, size):
    """Five folds of a nearest-centroid learner. A large n is many such experiments, end to end."""
    y, fold = np.arange(size) % 2 == 0, np.arange(size) // 2 % 5
    columns = {"y": np.tile(y, n // size), "fold": np.tile(fold, n // size)}
    for name, gap in zip(MODELS, [0.6, 0.6, 1.0]):
        x = rng.normal(size=(n // size, size, 4)) + gap * y[:, None]
        calls = np.empty((n // size, size), bool)
        for test in (fold == at for at in range(5)):
            centres = [x[:, ~test & rows].mean(axis=1, keepdims=True) for rows in (y, ~y)]
            calls[:, test] = np.less(*(np.sum((x[:, test] - c) ** 2, axis=2) for c in centres))
        columns[name] = calls.ravel()
    return pd.DataFrame(columns), {"truth": "y", "pred": MODELS, "fold": "fold"}


WORLDS = {
    "Balanced classes": binary,
    "5% positives": partial(binary, share=0.05),
    "AUC 0.97": partial(binary, auc=0.97),
    "Grouped rows": partial(binary, noise=grouped),
    "Uneven groups, 20% positive": partial(binary, share=0.2, noise=uneven),
    "Autocorrelated": partial(binary, noise=autocorrelated),
    "Amounts": amounts,
    "Amounts, heavy tails": partial(amounts, noise=heavy_tailed),
    "Amounts, grouped": partial(amounts, noise=grouped),
    "Amounts, autocorrelated": partial(amounts, noise=autocorrelated),
    "Four classes": four_classes,
    "Ranked queries": queries,
    "Right or wrong, grouped": right_or_wrong,
    "Five folds": cross_validated,
}
