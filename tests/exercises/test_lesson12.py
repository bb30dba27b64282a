import re
from math import sqrt
from statistics import mean, pvariance
from statistics import variance as sample_variance

import pytest

from evalkit.exercises import lesson12 as exercises
from tests.exercises.marking import assert_marks


def numbers(question):
    return [int(x) for x in re.findall(r"[0-9]+", repr(question))]


@pytest.mark.parametrize("variant", range(10))
def test_answers_follow_from_the_questions(variant):
    question = exercises.three_parts_by_hand(variant)
    truth, sigma, *predictions = numbers(question)
    errors = [(p - y) ** 2 for p in predictions for y in (truth - sigma, truth + sigma)]
    bias, spread = mean(predictions) - truth, pvariance(predictions)
    assert_marks(
        question,
        round(mean(errors), 2),
        bias_not_squared=abs(bias) + spread + sigma**2,
        noise_not_squared=bias**2 + spread + sigma,
        no_noise=mean((p - truth) ** 2 for p in predictions),
        sample_variance=bias**2 + sample_variance(predictions) + sigma**2,
        mean_of_the_parts=mean([bias**2, spread, sigma**2]),
    )

    question = exercises.error_after_averaging(variant)
    bias_squared, variance, noise, models, _ = numbers(question)
    assert_marks(
        question,
        round(bias_squared + variance / models + noise, 2),
        bias_too=bias_squared / models + variance / models + noise,
        noise_too=bias_squared + variance / models + noise / models,
        root=bias_squared + variance / sqrt(models) + noise,
        all_three=bias_squared / models + variance / models + noise / models,
        one_model=bias_squared + variance + noise,
    )

    def by_subtraction(predictions, truth):
        variance = predictions.var(axis=0).mean()
        return ((predictions - truth) ** 2).mean() - variance, variance

    assert_marks(
        exercises.write_the_decomposition(variant),
        by_subtraction,
        biases_cancel=lambda p, f: ((p.mean() - f.mean()) ** 2, by_subtraction(p, f)[1]),
        whole_error=lambda p, f: (sum(by_subtraction(p, f)), by_subtraction(p, f)[1]),
        points_mixed=lambda p, f: (by_subtraction(p, f)[0], pvariance(p.ravel().tolist())),
        ddof_1=lambda p, f: (by_subtraction(p, f)[0], mean(map(sample_variance, p.T.tolist()))),
        swapped=lambda p, f: by_subtraction(p, f)[::-1],
    )


def test_other_counter_examples():
    question = exercises.variance_that_helps()
    assert question.check(([0.49, 0.49, 0.49], [0, 0, 0.5]))
    assert not question.check(([0.35, 0.45], [0.1, 0.7]))  # The biases are equal.
    assert not question.check(([0.4, 0.45], [2, 3]))  # Overshooting the ideal is no score.
