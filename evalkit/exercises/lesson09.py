"""Exercises for lesson 09: regression."""

from collections.abc import Callable

import numpy as np
from numpy.random import RandomState

import evalkit as ek
from evalkit.exercises import Choice, CounterExample, Flaw, Function, Number, exercise
from evalkit.metrics.regression import sums_of_squares
from evalkit.tables import markdown_table

Pair = tuple[list[float], list[float]]


def _table(truth: np.ndarray, prediction: np.ndarray) -> str:
    return markdown_table(["actual", *truth], [["predicted", *prediction]])


@exercise
def rmse_by_hand(rng: RandomState) -> Number:
    truth, residuals = rng.randint(20, 60, 5), rng.randint(-12, 13, 5)
    prediction = truth - residuals
    mse, rmse = ek.mse(truth, prediction), ek.rmse(truth, prediction)
    return Number(
        question="An app predicts five invented delivery times, in minutes.\n\n"
        f"{_table(truth, prediction)}\n\nWhat is its RMSE? Give two decimals.",
        answer=rmse,
        tolerance=0.01,
        mistakes=[
            (mse, "That is the MSE, in square minutes. Take its root."),
            (ek.mae(truth, prediction), "That is the MAE. Take the mean before the root."),
            (rmse / 5**0.5, "You divided by 5 after the root. The mean belongs inside it."),
            (rmse * (5 / 4) ** 0.5, "You divided by n − 1. RMSE uses a plain mean."),
        ],
        more_mistakes=[
            (
                rmse * 5**0.5,
                "That is the root of the sum. Divide the sum by 5 before you take the root.",
            ),
        ],
        hints=["Read the name backwards: error, square, mean, root."],
        solution=f"The residuals are {residuals.tolist()}, and their squares add up to "
        f"{np.sum(residuals**2)}. So the MSE is {mse:g}, and its root is {rmse:.2f} minutes.",
    )


@exercise
def r2_by_hand(rng: RandomState) -> Number:
    offsets = rng.permutation(np.arange(-6, 7))[:4]
    truth = rng.randint(25, 35) + np.append(offsets, -offsets.sum())
    prediction = truth + rng.choice([-4, -3, -2, -1, 1, 2, 3, 4], 5)
    model, baseline = sums_of_squares(truth, prediction)
    r2 = ek.r2(truth, prediction)
    return Number(
        question=f"Find the R² of these invented predictions, to three decimals.\n\n"
        f"{_table(truth, prediction)}",
        answer=r2,
        share=True,
        mistakes=[
            (1 - r2, "That is the share of the squared error that is left. Take it from 1."),
            (ek.r2(prediction, truth), "Your baseline is the spread of the predictions."),
            (1 - np.sqrt(1 - r2), "You compared RMSEs. R² compares squared errors, with no root."),
            (
                np.corrcoef(truth, prediction)[0, 1] ** 2,
                "That is the squared correlation, which forgives a wrong offset or scale.",
            ),
        ],
        hints=[
            f"The baseline always predicts the mean of the actual values, {truth.mean():g}.",
            "Add up the model's squared errors, and then the baseline's.",
        ],
        solution=f"The model's squared errors add up to {model:g}, and the baseline's to "
        f"{baseline:g}. So R² = 1 − {model:g} / {baseline:g} = {r2:.3f}.",
    )


@exercise
def lowest_mae_of_a_constant(rng: RandomState) -> Number:
    waits = rng.permutation([*(15 + rng.permutation(25)[:6]), rng.randint(60, 120)])
    median = np.median(waits)

    def mae(promise: float) -> float:
        return ek.mae(waits, np.full(7, promise))

    return Number(
        question=f"Seven invented deliveries took {waits.tolist()} minutes. An app makes the same "
        "promise for all of them. What is the lowest MAE that it can get? Give two decimals.",
        answer=mae(median),
        tolerance=0.01,
        mistakes=[
            (mae(waits.mean()), "You promised the mean, which is the best for squared error."),
            (median, "That is the best promise. Now work out its MAE."),
            (np.std(waits), "That is the lowest RMSE. The question asks about absolute errors."),
        ],
        hints=["Sort the times. From where does a step in either direction hurt more than help?"],
        solution=f"The best promise is the median, {median:g}. The absolute errors add up to "
        f"{7 * mae(median):.0f}, so the MAE is {mae(median):.2f} minutes.",
    )


@exercise
def impossible_scores(rng: RandomState) -> Choice:
    small, large = rng.randint(2, 5), rng.randint(6, 9)  # MAE 0.9 needs an MSE above 0.8.
    return Choice(
        question="Spot the mistake. Four students each report two scores of one model on a large "
        "test set. Which report **cannot** be right?",
        answer=f"MAE {large} and RMSE {small}",
        mistakes=[
            (f"MAE {small} and RMSE {10 * large}", "A few huge misses can do that."),
            (f"RMSE {large} and R² −{small}", "R² has no floor. This model loses to the mean."),
            (f"MAE 0.{large} and MSE 0.{large - 1}", "Squaring shrinks an error that is below 1."),
        ],
        hints=["One of these metrics can never be below another. Mind which have a root."],
        solution="RMSE² is MAE² plus the variance of the errors' sizes, so RMSE is never below "
        "MAE. MSE can be, when the errors are smaller than 1.",
    )


@exercise
def write_pooled_rmse(rng: RandomState) -> Function:
    def my_pooled_rmse(rmses: list[float], sizes: list[int]) -> float:
        """The RMSE over all rows, from each batch's RMSE and number of rows."""
        squared_errors = sum(n * rmse**2 for rmse, n in zip(rmses, sizes))
        return (squared_errors / sum(sizes)) ** 0.5

    return Function(
        question="A test set was scored in batches, and only each batch's RMSE and size were "
        "kept. Write a function that recovers the RMSE of the whole set from those two lists.",
        answer=my_pooled_rmse,
        cases=[
            ([3], [10]),
            ([1, 7], [5, 5]),
            ([0, 4], [3, 1]),
            (rng.randint(1, 20, 4).tolist(), rng.randint(1, 50, 4).tolist()),
        ],
        mistakes=[
            (lambda r, n: np.mean(r), "You averaged the RMSEs. Go back to the squared errors."),
            (
                lambda r, n: np.average(r, weights=n),
                "The weights are right, but roots do not average. Square first.",
            ),
            (
                lambda r, n: my_pooled_rmse(r, [1] * len(r)),
                "You gave every batch the same weight. A larger batch holds more errors.",
            ),
        ],
        more_mistakes=[
            (lambda r, n: my_pooled_rmse(r, n) ** 2, "That is the MSE. Take its square root."),
        ],
        hints=["Undo the root, and then the mean: what is one batch's sum of squared errors?"],
        solution="Sums of squares add up, and their roots do not. Even with equal batches, the "
        "mean of the RMSEs is too low unless they are all the same.",
    )


@exercise
def mae_and_rmse_disagree(rng: RandomState) -> CounterExample:
    def both(metric: Callable[..., float], pair: Pair) -> tuple[float, float]:
        first, second = pair
        return metric(first, np.zeros(len(first))), metric(second, np.zeros(len(second)))

    return CounterExample(
        question='Refute the claim *"the model with the lower MAE has the lower RMSE too"*. Give '
        "two models' residuals on the same rows, so that the first has the lower MAE, and an RMSE "
        "that is at least twice the second's.",
        form="two lists of residuals, such as ([1, -3, 0], [2, 2, -1])",
        rule="Each list has one number for each row.",
        answer=([0, 0, 0, 0, 0, 5], [1, 1, 1, 1, 1, 1]),
        measure=lambda x: "Yours have MAE {:.3f} and {:.3f}, and RMSE {:.3f} and {:.3f}.".format(
            *both(ek.mae, x), *both(ek.rmse, x)
        ),
        flaws=[
            Flaw(
                when=lambda x: len(x[0]) != len(x[1]),
                diagnosis="The models share their rows, so the lists need the same length.",
                example=([0, 0, 0, 0, 0, 5], [1]),
            ),
            Flaw(
                when=lambda x: np.greater_equal(*both(ek.mae, x)),
                diagnosis="The first model needs the lower MAE.",
                example=([0, 0, 0, 16], [4, 4, 4, 4]),
            ),
            Flaw(
                when=lambda x: round(np.divide(*both(ek.rmse, x)), 9) < 2,
                diagnosis="The first RMSE is less than twice the second. Put all of the first "
                "model's error in one row, spread the second's evenly, and try more rows.",
                example=([0, 3], [2, 2]),
            ),
        ],
        hints=["With all the error in one of n rows, RMSE is √n times MAE. How many do you need?"],
        solution="Take `([0, 0, 0, 0, 0, 5], [1, 1, 1, 1, 1, 1])`. The MAEs are 0.833 and 1, and "
        "the RMSEs are 2.041 and 1. With four rows or fewer it cannot be done, since RMSE is at "
        "most √n times MAE.",
    )
