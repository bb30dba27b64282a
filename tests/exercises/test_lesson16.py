import re
from collections import Counter

import pytest
from scipy.stats import binomtest
from statsmodels.stats.multitest import multipletests

from evalkit.exercises import lesson16 as exercises
from tests.exercises.marking import assert_marks


@pytest.mark.parametrize("variant", range(10))
def test_answers_follow_from_the_questions(variant):
    question = exercises.errors_saved_by_a_model(variant)
    n, positives, accuracy = map(float, re.findall(r"\d[\d.]*", repr(question))[:3])
    assert_marks(
        question,
        round(n * accuracy - (n - positives)),
        model=n * (1 - accuracy),
        baseline=positives,
        against_a_coin=n * (accuracy - 0.5),
    )

    question = exercises.holm_in_a_report(variant)
    pvalues = [float(x) for x in re.findall(r"0\.\d+", repr(question))]
    pair = re.search(r"for (. and .)\?", repr(question))[1]
    at = ["A and B", "A and C", "B and C"].index(pair)
    assert_marks(
        question,
        round(multipletests(pvalues, method="holm")[1][at], 3),
        uncorrected=pvalues[at],
        bonferroni=multipletests(pvalues, method="bonferroni")[1][at],
        divided=pvalues[at] / 2,
    )

    question = exercises.write_baseline_accuracy(variant)
    assert_marks(
        question,
        lambda y: max(map(y.count, y)) / len(y),
        blind_guess=lambda y: 1 / len(Counter(y)),
        always_zero=lambda y: Counter(y)[0] / len(y),
        count=lambda y: max(Counter(y).values()),
    )

    question = exercises.small_lead_shown(variant)
    a, b = map(int, re.findall(r"gets (\d+)", repr(question)))
    for only_b in range(4):
        counts = [b - only_b, a - b + only_b, only_b, 100 - a - only_b]
        shown = binomtest(only_b, counts[1] + only_b).pvalue < 0.05
        assert bool(question.check(counts)) == shown
    assert not question.check([b + 1, a - b - 1, -1, 101 - a])
