import re
from itertools import product

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from evalkit.exercises import lesson04 as exercises
from tests.exercises.marking import assert_marks


def samples(question):
    """The labels and scores, read from the table as a student would read them."""
    scores, _, classes = (x.split("|")[2:-1] for x in repr(question).splitlines() if "|" in x)
    return [c.strip() == "+" for c in classes], [float(s) for s in scores]


def gaps(labels, scores):
    """For each pair of a positive and a negative, how far the positive is ahead."""
    rows = list(zip(labels, scores))
    return np.array([a - b for (y, a), (z, b) in product(rows, rows) if y and not z])


@pytest.mark.parametrize("variant", range(10))
def test_answers_follow_from_the_questions(variant):
    question = exercises.fpr_at_threshold(variant)
    threshold = float(re.search(r"threshold ([\d.]+)\?", repr(question))[1])
    alarms = [s >= threshold for y, s in zip(*samples(question)) if not y]
    rows = list(zip(*samples(question)))
    passed = [y for y, s in rows if s >= threshold]
    assert_marks(
        question,
        sum(alarms) / len(alarms),
        tp_on_top=sum(passed) / len(alarms),
        strict=sum(s > threshold for y, s in rows if not y) / len(alarms),
        over_all=sum(alarms) / len(rows),
        over_the_passed=passed.count(False) / len(passed),
    )

    question = exercises.auc_by_hand(variant)
    ahead, n = gaps(*samples(question)), len(samples(question)[0])
    assert_marks(
        question,
        round(roc_auc_score(*samples(question)), 3),
        tie_wins=np.mean(ahead >= 0),
        tie_loses=np.mean(ahead > 0),
        rank_loss=np.mean(1 - np.sign(ahead)) / 2,
        over_all_pairs=np.sum(1 + np.sign(ahead)) / (n * (n - 1)),
    )

    assert_marks(
        exercises.write_rank_loss(variant),
        lambda y, s: 1 - roc_auc_score(y, s),
        auc=roc_auc_score,
        ties_are_free=lambda y, s: np.mean(gaps(y, s) < 0),
        ties_cost_one=lambda y, s: np.mean(gaps(y, s) <= 0),
        count=lambda y, s: np.sum(1 - np.sign(gaps(y, s))) / 2,
    )


def test_another_counter_example_passes():
    assert exercises.perfect_auc_poor_accuracy().check(([1, 1, 1, 0], [0.4, 0.3, 0.2, 0.1]))
