import re

import numpy as np
import pytest
from sklearn.metrics import (
    auc,
    average_precision_score,
    precision_recall_curve,
    precision_score,
    roc_auc_score,
)

from evalkit.exercises import lesson05 as exercises
from tests.exercises.marking import assert_marks


def samples(question):
    """The labels and scores, read from the table as a student would read them."""
    scores, _, classes = (x.split("|")[2:-1] for x in repr(question).splitlines() if "|" in x)
    return [c.strip() == "+" for c in classes], [float(s) for s in scores]


def straight_lines(y, s):
    precision, recall, _ = precision_recall_curve(y, s)
    return auc(recall, precision)


def down_the_list(labels):
    places = np.flatnonzero(labels) + 1
    return np.mean([found / place for found, place in enumerate(places, 1)])


def sorted_by(key):
    """Average precision as students write it, with each row's (score, label, position) sorted."""
    return lambda y, s: down_the_list([row[1] for row in sorted(zip(s, y, range(99)), key=key)])


@pytest.mark.parametrize("variant", range(10))
def test_answers_follow_from_the_questions(variant):
    question = exercises.average_precision_by_hand(variant)
    y, s = samples(question)
    assert_marks(
        question,
        round(average_precision_score(y, s), 3),
        at_every_row=np.mean(np.cumsum(y) / np.arange(1, 11)),
        over_all_rows=down_the_list(y) * sum(y) / len(y),
        trapezoids=straight_lines(y, s),
        auc=roc_auc_score(y, s),
    )

    question = exercises.break_even_by_hand(variant)
    y, s = samples(question)
    precision, recall, thresholds = precision_recall_curve(y, s)
    assert_marks(
        question,
        round(precision[precision == recall].max(), 3),
        threshold=thresholds[-sum(y)],
        at_a_half=precision_score(y, np.array(s) >= 0.5),
        unsorted=np.mean(y[: sum(y)]),
    )

    question = exercises.precision_when_rare(variant)
    tpr, fpr, percent = map(float, re.findall(r"\d+(?:\.\d+)?", repr(question)))
    assert_marks(
        question,
        round(percent * tpr / (percent * tpr + (100 - percent) * fpr), 3),
        equal_classes=tpr / (tpr + fpr),
        specificity=1 - fpr,
        recall=tpr,
        false_share=1 / (1 + percent * tpr / ((100 - percent) * fpr)),
    )

    assert_marks(
        exercises.write_average_precision(variant),
        average_precision_score,
        trapezoids=straight_lines,
        unsorted=lambda y, s: down_the_list(y),
        ties_from_the_first=sorted_by(lambda row: -row[0]),
        ties_from_the_last=sorted_by(lambda row: (-row[0], -row[2])),
        positives_first=sorted_by(lambda row: (-row[0], -row[1])),
    )


@pytest.mark.parametrize("variant", range(10))
def test_any_order_of_tied_scores_is_named(variant):
    for seed in range(3):
        luck = np.random.default_rng(seed).permutation(12)
        shuffled = sorted_by(lambda row, luck=luck: (-row[0], luck[row[2]]))
        feedback = exercises.write_average_precision(variant).check(shuffled)
        assert feedback or "tied rows" in feedback.message


def test_another_counter_example_passes():
    assert exercises.auc_and_ap_disagree().check(([0, 1, 1, 0, 0, 0], [1, 0, 0, 0, 0, 1]))


def test_the_two_lists_must_be_one_test_set():
    feedback = exercises.auc_and_ap_disagree().check(([0, 1, 0, 0], [1, 1, 0, 1]))
    assert not feedback and "same number" in feedback.message
