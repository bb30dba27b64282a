"""Exercises for lesson 07: calibration."""

import math

import numpy as np
from numpy.random import RandomState

import evalkit as ek
from evalkit.exercises import Choice, CounterExample, Flaw, Function, Number, exercise
from evalkit.exercises.engine.values import decimals
from evalkit.tables import markdown_table

Example = tuple[list[int], list[float]]


@exercise
def brier_by_hand(rng: RandomState) -> Number:
    rain, forecast = rng.permutation([1, 1, 0, 0, rng.randint(2)]), rng.randint(1, 10, 5) / 10
    brier = ek.brier_score(rain, forecast)
    table = markdown_table(
        ["forecast", *forecast], [["day", *("wet" if y else "dry" for y in rain)]]
    )
    squares = " + ".join(f"{gap:.1f}²" for gap in abs(forecast - rain))
    return Number(
        question=f"Here are five invented forecasts of the chance of rain.\n\n{table}\n\n"
        "What is their Brier score? Give three decimals.",
        answer=brier,
        share=True,
        mistakes=[
            (ek.mae(rain, forecast), "That is the absolute error. Square each gap first."),
            (5 * brier, "That is the sum. Divide by the number of days."),
            (ek.brier_score(1 - rain, forecast), "You swapped the outcomes. A wet day is 1."),
            (math.sqrt(brier), "The Brier score takes no square root."),
        ],
        hints=["Write 1 for wet and 0 for dry. How far is each forecast from that number?"],
        solution=f"Square each gap and take the mean: ({squares}) / 5 = {brier:.3f}.",
    )


@exercise
def ece_by_hand(rng: RandomState) -> Number:
    rows = rng.permutation([20, 10 * rng.randint(3, 7), 10 * rng.randint(8, 15)])
    means = (np.array([5, 40, 70]) + rng.randint(0, 21, 3)) / 100
    positives = rng.binomial(rows, np.clip(means + rng.uniform(-0.3, 0.3, 3), 0.02, 0.98))
    truth = np.concatenate([np.arange(n) < k for n, k in zip(rows, positives)])
    ece = ek.expected_calibration_error(truth, np.repeat(means, rows), n_bins=3)
    gaps = positives / rows - means
    table = markdown_table(["mean score", "rows", "positives"], zip(means, rows, positives))
    terms = " + ".join(f"{n} × {abs(gap):.4f}" for n, gap in zip(rows, gaps))
    return Number(
        question=f"An invented model's scores fall into three bins.\n\n{table}\n\n"
        "What is its expected calibration error? Give three decimals.",
        answer=ece,
        share=True,
        mistakes=[
            (abs(gaps).mean(), "You weighted the bins equally. Weight each by its rows."),
            (abs(np.average(gaps, weights=rows)), "You let gaps cancel. Drop their signs first."),
            (np.average(gaps**2, weights=rows), "You squared the gaps. ECE takes their sizes."),
        ],
        hints=[
            "In each bin, compare positives / rows with the mean score.",
            "Multiply the size of each gap by the bin's rows, add up, and divide by all the rows.",
        ],
        solution="Each gap is the distance from positives / rows to the mean score. Weighted by "
        f"rows, they give ({terms}) / {rows.sum()} = {ece:.3f}.",
    )


@exercise
def write_log_loss(rng: RandomState) -> Function:
    def my_log_loss(y_true: list[int], y_score: list[float]) -> float:
        """The mean of -ln(the probability given to what happened)."""
        y, s = np.array(y_true), np.array(y_score)
        given = np.where(y == 1, s, 1 - s)
        return float(-np.mean(np.log(given)))

    def both_terms(y: list[int], s: list[float]) -> float:
        return float(-np.mean(y * np.log(s) + np.subtract(1, y) * np.log(np.subtract(1, s))))

    def both_terms_by_math(y: list[int], s: list[float]) -> float:
        return -sum(a * math.log(b) + (1 - a) * math.log(1 - b) for a, b in zip(y, s)) / len(y)

    return Function(
        question="Write the log loss, without evalkit. It gets a list of labels (1 or 0) and a "
        "list of probabilities of class 1. A forecast may be exactly 0 or 1, but is then right.",
        answer=my_log_loss,
        without_evalkit=True,
        cases=[
            ([1], [0.5]),
            ([1, 0], [0.8, 0.1]),
            ([1, 0, 1], [1.0, 0.0, 0.5]),
            (rng.randint(0, 2, 8).tolist(), (rng.randint(1, 20, 8) / 20).tolist()),
        ],
        mistakes=[
            (lambda y, s: ek.log_loss(y, s) / math.log(2), "Use the natural logarithm."),
            (lambda y, s: -ek.log_loss(y, s), "The minus sign is missing."),
            (lambda y, s: -np.mean(np.log(s)), "A negative row was given 1 − s, and not s."),
            (
                both_terms,
                "0 × ln 0 is not a number. Pick the probability first, then take one log.",
            ),
            (both_terms_by_math, "math.log refuses 0. Take the log only for what happened."),
        ],
        more_mistakes=[
            (
                lambda y, s: ek.log_loss(y, s) * len(y),
                "That is the sum. Divide it by the number of rows.",
            ),
            (
                lambda y, s: ek.log_loss(y, s) / math.log(10),
                "You used the logarithm to base 10. Use np.log.",
            ),
        ],
        hints=["`np.where` can pick s for the positives and 1 − s for the negatives."],
        solution="Many books write y ln s + (1 − y) ln(1 − s). On paper that is the same, but a "
        "computer makes 0 × ln 0 into NaN, and so fails on a forecast that is certain and right.",
    )


@exercise
def squaring_the_scores(rng: RandomState) -> Choice:
    return Choice(
        question="A model is well calibrated on a very large test set. You square every score, so "
        "that 0.5 becomes 0.25. What happens?",
        answer="AUC stays, and the Brier score rises.",
        mistakes=[
            ("AUC falls, and the Brier score rises.", "Did any two scores change places?"),
            (
                "AUC stays, and so does the Brier score.",
                "The Brier score reads the values themselves, and not just their order.",
            ),
            (
                "AUC stays, and the Brier score falls.",
                "The negatives gain, but the positives lose more. Honest forecasts score best.",
            ),
        ],
        hints=["Of the rows that now say 0.25, what share is positive?"],
        solution="Squaring keeps the order, and so the AUC. But half of the rows that now say "
        "0.25 are positive, and a proper scoring rule charges for that.",
    )


@exercise
def a_perfect_repair(rng: RandomState) -> Choice:
    n = 10 * rng.randint(10, 30)
    return Choice(
        question=f'Spot the mistake: *"We fitted an isotonic recalibration to our {n} test rows. '
        'ECE on those rows fell to 0, so the model is now calibrated."*',
        answer="Such a fit gives 0 on its own rows, however poor the model is.",
        mistakes=[
            (
                "There is no mistake: an ECE of 0 is what calibrated means.",
                "Which rows taught the repair, and which rows judged it?",
            ),
            (
                "They should have used more bins, to show the remaining error.",
                "Each step equals its own rows' fraction positive, so any bins give 0.",
            ),
            (
                "They should have fitted the repair to the model's training rows.",
                "A model looks better on its training rows, so the repair would trust it too much.",
            ),
        ],
        hints=[
            "Isotonic regression replaces each group's score by that group's share of positives."
        ],
        solution="The repair copied those rows' frequencies, so it matches them exactly. Fit it on "
        "validation rows, and judge it on test rows that neither model nor repair has seen.",
    )


@exercise
def calibrated_but_useless(rng: RandomState) -> CounterExample:
    def auc(example: Example) -> float:
        truth, scores = example
        return ek.roc_auc(truth, scores)

    def ece(example: Example) -> float:
        return ek.expected_calibration_error(*example)

    def measure(x: Example) -> str:
        return f"Your ECE is {ece(x):.3f}, and AUC is {decimals(auc(x))}."

    return CounterExample(
        question='Refute the claim *"a calibrated model is a useful model"*. Give labels and '
        "scores whose ECE, with ten bins, is 0.01 or less, and whose AUC is 0.5 or less.",
        form="labels and scores, such as ([1, 0, 0], [0.9, 0.4, 0.7])",
        rule="Each label is 1 or 0, and each label has one score, from 0 to 1.",
        answer=([1, 0, 0, 0], [0.25] * 4),
        measure=measure,
        flaws=[
            Flaw(
                when=lambda x: np.isnan(auc(x)),
                diagnosis="AUC needs a positive and a negative.",
                example=([0, 0], [0.0, 0.0]),
            ),
            Flaw(
                when=lambda x: auc(x) > 0.5,
                diagnosis="Your scores still help to tell the classes apart.",
                example=([1, 0], [1.0, 0.0]),
            ),
            Flaw(
                when=lambda x: round(ece(x), 10) > 0.01,
                diagnosis="In each bin, the mean score must match the share of positives.",
                example=([1, 0, 0, 0], [0.5] * 4),
            ),
        ],
        hints=["What could you forecast honestly, every day, without looking out of the window?"],
        solution="Take `([1, 0, 0, 0], [0.25, 0.25, 0.25, 0.25])`. A quarter of the rows are "
        "positive, just as promised, and the scores give no clue which.",
    )
