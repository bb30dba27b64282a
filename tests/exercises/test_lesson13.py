import re

import numpy as np
import pytest
from scipy import stats

from evalkit.exercises import lesson13 as exercises
from tests.exercises.marking import assert_marks


def tail(a, b):
    return stats.binom.cdf(min(a, b), a + b, 0.5)


@pytest.mark.parametrize("variant", range(10))
def test_answers_follow_from_the_questions(variant):
    question = exercises.binomial_pvalue(variant)
    rate, n, errors = map(float, re.findall(r"\d+(?:\.\d+)?", repr(question)))
    assert errors / n > rate
    count = stats.binom(n, rate)
    assert_marks(
        question,
        round(count.sf(errors - 1), 3),
        exactly=count.pmf(errors),
        beyond=count.sf(errors),
        fewer=count.cdf(errors - 1),
        other_tail=count.cdf(errors),
    )

    question = exercises.corrected_t_by_hand(variant)
    a, b = (np.array(x.split("|")[2:-1], int) for x in re.findall(r"\| [AB] .*", repr(question)))
    plain = stats.ttest_rel(a, b).statistic  # The correction is √(0.2 / 0.45) = 2 / 3.
    assert_marks(
        question,
        round(plain * 2 / 3, 2),
        paired=plain,
        over_all_rows=plain / 2**0.5,
        over_k=np.mean(a - b) / np.sqrt(np.var(a - b) * 0.45),
        b_minus_a=-plain * 2 / 3,
    )

    mine = exercises.write_mcnemar(variant)
    assert_marks(
        mine,
        lambda a, b: stats.binomtest(a, a + b).pvalue if a + b else 1,
        one_tail=tail,
        uncapped=lambda a, b: 2 * tail(a, b),
        uncapped_draw=lambda a, b: 2 * tail(a, b) if a + b else 1,
        one_term=lambda a, b: min(2 * stats.binom.pmf(a, a + b, 0.5), 1),
        a_wins=lambda a, b: min(2 * stats.binom.cdf(b, a + b, 0.5), 1),
    )


def test_counter_examples():
    question = exercises.significant_but_tiny()
    assert question.check((900_000, 100, 200, 5000))
    for wrong in [(10**12, 12, 0, 0), (20000, 12, -1, 0), (20000.5, 12, 0, 0), (0, 0, 0, 0)]:
        assert "four whole numbers" in question.check(wrong).message
