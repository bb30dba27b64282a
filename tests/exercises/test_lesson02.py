import re

import pytest
from scipy.stats import hmean
from sklearn.metrics import accuracy_score, f1_score

from evalkit.exercises import lesson02 as exercises
from tests.exercises.marking import assert_marks


def numbers(question):
    return [int(x) for x in re.findall(r"\d+", repr(question).replace(",", ""))]


def from_shares(y_true, y_pred, number=lambda count: count):
    ill, called = y_true == 1, y_pred == 1
    tp = number(sum(ill & called))
    p, r = tp / number(sum(called)), tp / number(sum(ill))
    return 2 * p * r / (p + r)


@pytest.mark.parametrize("variant", range(10))
def test_answers_follow_from_the_questions(variant):
    question = exercises.precision_at_threshold(variant)
    scores, _, liked = (x.split("|")[2:-1] for x in repr(question).splitlines() if "|" in x)
    threshold = float(re.search(r"threshold ([\d.]+)\?", repr(question))[1])
    recommended = ["yes" in y for y, s in zip(liked, scores) if float(s) >= threshold]
    above = ["yes" in y for y, s in zip(liked, scores) if float(s) > threshold]
    assert_marks(
        question,
        round(sum(recommended) / len(recommended), 3),
        recall=sum(recommended) / "".join(liked).count("yes"),
        strict=sum(above) / len(above),
        over_all=sum(recommended) / 12,
    )

    question = exercises.f_beta_by_hand(variant)
    tp, fn, fp, _, beta = numbers(question)
    shares = [tp / (tp + fp), tp / (tp + fn)]
    assert_marks(
        question,
        hmean(shares, weights=[1, beta**2]),
        f1=hmean(shares),
        weight_on_precision=hmean(shares, weights=[beta**2, 1]),
        beta_not_squared=hmean(shares, weights=[1, beta]),
    )

    question = exercises.precision_of_screening(variant)
    n, ill, caught, cleared = numbers(question)
    assert_marks(
        question,
        ill * caught / (ill * caught + (n - ill) * (100 - cleared)),
        recall=caught / 100,
        accuracy=(ill * caught + (n - ill) * cleared) / (100 * n),
        equal_classes=caught / (caught + 100 - cleared),
    )

    question = exercises.never_call_positive(variant)
    assert question.check(re.search(r"(\w)\.\*\* Precision is undefined", repr(question))[1])

    question = exercises.which_f_measure(variant)
    beta = "{0.5}" if re.search("deleted|erased", repr(question)) else "2"
    assert question.check(re.search(rf"(\w)\.\*\* \$F_{re.escape(beta)}", repr(question))[1])

    assert_marks(
        exercises.write_f1(variant),
        f1_score,
        python_divides_by_zero=lambda y, p: from_shares(y, p, int),
        numpy_divides_by_zero=from_shares,
        half=lambda y, p: f1_score(y, p) / 2,
        accuracy=accuracy_score,
    )


def test_counter_examples():
    question = exercises.stricter_and_less_precise()
    assert question.check(([0, 1], [0.8, 0.5]))
    assert not question.check(([1, 1], [0.8, 0.5]))
