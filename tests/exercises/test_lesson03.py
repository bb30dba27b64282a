import re

import numpy as np
import pytest
from scipy.stats import hmean
from sklearn.metrics import accuracy_score, f1_score, precision_score, recall_score

from evalkit.exercises import lesson03 as exercises
from tests.exercises.marking import assert_marks


def counts(question):
    """The numbers in the question's table, row by row."""
    rows = (re.findall(r"\| (\d+)", line) for line in repr(question).splitlines())
    return np.array([row for row in rows if row], dtype=int)


def labels(matrix):
    return [axis.ravel().repeat(np.ravel(matrix)) for axis in np.indices(np.shape(matrix))]


@pytest.mark.parametrize("variant", range(10))
def test_answers_follow_from_the_questions(variant):
    question = exercises.one_class_against_the_rest(variant)
    y, p = (side == 1 for side in labels(counts(question)))
    assert_marks(
        question,
        round(precision_score(y, p), 3),
        recall=recall_score(y, p),
        over_all=np.mean(y & p),
        accuracy=accuracy_score(y, p),
    )

    question = exercises.mean_of_f1s_by_hand(variant)
    y, p = labels(counts(question))
    assert_marks(
        question,
        round(f1_score(y, p, average="macro"), 3),
        f1_of_means=hmean(
            [score(y, p, average="macro") for score in (precision_score, recall_score)]
        ),
        micro=accuracy_score(y, p),
        weighted=f1_score(y, p, average="weighted"),
    )

    question = exercises.micro_over_runs(variant)
    days = counts(question)
    tp, fn, fp, tn = days.sum(axis=0)
    assert_marks(
        question,
        round(tp / (tp + fp), 3),
        macro=np.mean([day[0] / (day[0] + day[2]) for day in days]),
        recall=tp / (tp + fn),
        accuracy=(tp + tn) / days.sum(),
    )

    question = exercises.write_macro_recall(variant)
    assert_marks(
        question,
        lambda matrix: recall_score(*labels(matrix), average="macro"),
        micro=lambda matrix: np.trace(matrix) / np.sum(matrix),
        precision=lambda matrix: precision_score(*labels(matrix), average="macro"),
    )


@pytest.mark.parametrize("matrix", [[[0, 8, 0], [0, 1, 0], [0, 0, 1]], [[0, 4], [0, 1]]])
def test_other_counter_examples_pass(matrix):
    assert exercises.macro_above_micro().check(matrix)


@pytest.mark.parametrize(
    ("matrix", "why"), [([[1, 8, 1], [0, 1, 0]], "square"), ([[1, 9], [-1, 3]], "negative")]
)
def test_what_is_not_a_confusion_matrix_is_refused(matrix, why):
    assert why in exercises.macro_above_micro().check(matrix).message
