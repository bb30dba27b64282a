import re

import numpy as np
import pytest
from sklearn import metrics

from evalkit.exercises import lesson10 as exercises
from tests.exercises.marking import assert_marks


def points(question):
    """The points and their clusters, read from the sets in the question."""
    sets = [text.split(", ") for text in re.findall(r"\{(.*?)\}", repr(question))]
    return [[int(x)] for s in sets for x in s], [i for i, s in enumerate(sets) for _ in s]


def silhouette(a, b):
    return 1 - a / b if a < b else b / a - 1


def purity(y, c):
    return metrics.cluster.contingency_matrix(y, c).max(axis=0).sum() / len(y)


def mean_purity(y, c):
    counts = metrics.cluster.contingency_matrix(y, c)
    return np.mean(counts.max(axis=0) / counts.sum(axis=0))


@pytest.mark.parametrize("variant", range(10))
def test_answers_follow_from_the_questions(variant):
    question = exercises.davies_bouldin_by_hand(variant)
    ends = np.reshape(points(question)[0], (3, 2))
    centres, widths = ends.mean(axis=1), np.ptp(ends, axis=1)
    gaps = abs(centres - centres[:, None]) + np.diag([np.inf] * 3)
    ratios = (widths + widths[:, None]) / 2 / gaps
    assert_marks(
        question,
        round(metrics.davies_bouldin_score(*points(question)), 3),
        worst_pair=ratios.max(),
        total=ratios.max(axis=1).sum(),
        diameters=np.max((widths + widths[:, None]) / gaps, axis=1).mean(),
        own_spread=np.mean(widths / 2 / gaps[range(3), ratios.argmax(axis=1)]),
    )

    question = exercises.silhouette_of_a_point(variant)
    X, labels = points(question)
    at = X.index([int(re.search(r"the point (\d+)", repr(question))[1])])
    left, own, right = np.split(abs(np.ravel(X) - X[at]), [2, 5])
    a, b = own.sum() / 2, min(left.mean(), right.mean())
    assert_marks(
        question,
        round(metrics.silhouette_samples(np.array(X), labels)[at], 3),
        counts_itself=silhouette(own.mean(), b),
        both_others=silhouette(a, np.mean([left, right])),
        closest_point=silhouette(a, np.min([left, right])),
        sign=(a - b) / max(a, b),
    )

    question = exercises.rand_from_a_table(variant)
    rows = re.findall(r"(jazz|folk) \| (\d+) \| (\d+) \| (\d+)", repr(question))
    songs = [(genre, i) for genre, *row in rows for i, n in enumerate(row) for _ in range(int(n))]
    tn, fp, fn, tp = metrics.pair_confusion_matrix(*zip(*songs)).ravel()
    total = tn + fp + fn + tp
    assert_marks(
        question,
        round(metrics.rand_score(*zip(*songs)), 3),
        no_tn=tp / total,
        jaccard=tp / (total - tn),
        purity=purity(*zip(*songs)),
        disagreements=(fp + fn) / total,
    )

    assert_marks(
        exercises.write_purity(variant),
        purity,
        accuracy=metrics.accuracy_score,
        by_class=lambda y, c: purity(c, y),
        equal_votes=mean_purity,
        count=lambda y, c: purity(y, c) * len(y),
    )


def test_a_counter_example_on_the_limit_passes():
    """Five points make ten pairs: one wrongly parted, one wrongly joined, and eight apart."""
    assert exercises.high_rand_no_pair_right().check(([0, 0, 1, 2, 3], [0, 1, 1, 2, 3]))
