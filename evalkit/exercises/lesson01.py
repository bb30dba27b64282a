"""Exercises for lesson 01: accuracy and the confusion matrix."""

from collections.abc import Sequence

import numpy as np
from numpy.random import RandomState

import evalkit as ek
from evalkit.exercises import Choice, CounterExample, Flaw, Function, Number, exercise
from evalkit.tables import markdown_table


def _counts(rng: RandomState) -> ek.Confusion:
    """Counts in which the positives are the smaller class."""
    tp, fn, fp, tn = (rng.randint(*ends) for ends in [(8, 45), (4, 30), (5, 60), (80, 220)])
    return ek.Confusion(tp=tp, fn=fn, fp=fp, tn=tn)


@exercise
def accuracy_from_totals(rng: RandomState) -> Number:
    c = _counts(rng)
    spam, blocked = c.tp + c.fn, c.tp + c.fp
    return Number(
        question=f"Of {c.n} invented messages, {spam} are spam. A filter blocks {blocked} "
        f"messages, and {c.tp} of those are spam. What is its accuracy, to three decimals?",
        answer=c.accuracy,
        share=True,
        mistakes=[
            (c.error_rate, "That is the error rate: you counted the wrong calls."),
            (c.tp / c.n, "Letting a good message through is a right call too. Add TN."),
            (c.precision, "You looked only at the blocked messages. Accuracy counts them all."),
            (1 - c.fp / c.n, "You forgot the spam that got through. A miss is an error too."),
            (1 - c.fn / c.n, "You forgot the good messages that were blocked."),
        ],
        hints=[
            f"Draw the four cells, with spam as the positive class. You are given TP = {c.tp}.",
            f"The spam row adds up to {spam}, and the blocked column to {blocked}.",
        ],
        solution=f"FN = {spam} − {c.tp} = {c.fn} and FP = {blocked} − {c.tp} = {c.fp}. The other "
        f"{c.tn} messages are TN. So accuracy = ({c.tp} + {c.tn}) / {c.n} = {c.accuracy:.3f}.",
    )


@exercise
def balanced_accuracy_by_hand(rng: RandomState) -> Number:
    c = _counts(rng)
    rows = [("**is cracked**", c.tp, c.fn), ("**is sound**", c.fp, c.tn)]
    by_columns = ek.Confusion(tp=c.tp, fn=c.fp, fp=c.fn, tn=c.tn).balanced_accuracy
    return Number(
        question="A camera checks eggs for cracks, with these invented results.\n\n"
        f"{markdown_table(['', 'called cracked', 'called sound'], rows)}\n\n"
        "What is its balanced accuracy, to three decimals?",
        answer=c.balanced_accuracy,
        share=True,
        mistakes=[
            (c.accuracy, "That is plain accuracy, in which the bigger class has the bigger say."),
            (by_columns, "You divided by the column totals. An actual class is a row."),
            (c.recall, "That is the cracked eggs' share alone. Average it with the sound eggs'."),
        ],
        hints=["Work out each row's share of right calls.", "Then take the mean of the two."],
        solution=f"It is right on {c.tp} / {c.tp + c.fn} = {c.recall:.4f} of the cracked eggs and "
        f"{c.tn} / {c.fp + c.tn} = {c.specificity:.4f} of the sound ones. The mean of the two is "
        f"{c.balanced_accuracy:.3f}.",
    )


@exercise
def score_to_beat(rng: RandomState) -> Number:
    sizes = rng.permutation([rng.randint(150, 400), rng.randint(40, 100), rng.randint(10, 40)])
    n, most = sizes.sum(), sizes.max()
    return Number(
        question='Spot the mistake: *"Any accuracy above 50% shows that a model has learned '
        f'something."* An invented test set holds pictures of {sizes[0]} cats, {sizes[1]} dogs and '
        f"{sizes[2]} foxes, and the training set has the same mix. What is the best accuracy that "
        "you can get by giving every picture the same answer? Give three decimals.",
        answer=most / n,
        share=True,
        mistakes=[
            (0.5, "A half is the baseline only for two classes of equal size."),
            (1 / 3, "A third is what a random pick gets. One fixed answer can do better."),
            (1 - most / n, "That is the baseline's error rate. Give its accuracy."),
        ],
        hints=["Which single answer is right most often?"],
        solution=f"Always name the commonest animal, and you score {most} / {n} = {most / n:.3f} "
        "without looking at a picture. That is the score to beat, and it is above 50%.",
    )


@exercise
def product_for_indicator(rng: RandomState) -> Choice:
    return Choice(
        question="Spot the mistake. A friend has copied down the error rate as\n\n"
        r"$$\frac{1}{n} \sum_{i=1}^{n} \prod (\hat y_i \ne y_i)$$"
        "\n\nWhat should change?",
        answer=r"The $\prod$ should be the indicator function.",
        mistakes=[
            (r"The $\ne$ should be an equals sign.", "Counting the matches would give accuracy."),
            (
                r"The $\sum$ should be a second product sign.",
                "A product of ones and zeros is 0 after a single right call. Counting needs a sum.",
            ),
            (
                "The $n$ underneath should be the number of positives.",
                "The error rate is a share of all the rows, whatever their class.",
            ),
        ],
        hints=["What turns the statement inside the brackets into a number that can be added?"],
        solution=r"Nothing is multiplied. $\mathbb{1}[\hat y_i \ne y_i]$ is 1 for a wrong call "
        r"and 0 for a right one. Some books write it as $\mathbb{I}$, which looks like $\prod$.",
    )


@exercise
def which_error_to_report(rng: RandomState) -> Choice:
    training, test = rng.randint(1, 4), rng.randint(16, 31)
    return Choice(
        question=f"A model is wrong on {training}% of its 5,000 training rows, and on {test}% of "
        "1,000 test rows from the same source. What is its generalisation error?",
        answer=f"About {test}%.",
        mistakes=[
            (
                f"Exactly {test}%.",
                "Another 1,000 rows would give a slightly different figure. It is an estimate.",
            ),
            (
                f"About {training}%.",
                "That is the training error. It learned from those rows, so they flatter it.",
            ),
            (
                f"About {(5 * training + test) / 6:.0f}%.",
                "That pools all 6,000 rows. Most are training rows, which flatter it.",
            ),
        ],
        hints=["Which rows are like those that the model will meet? Are they all of them?"],
        solution="Generalisation error is the error rate on all the new rows that could come. The "
        "test rows are a sample of them, so their error is a fair estimate, and not an exact one.",
    )


@exercise
def write_four_counts(rng: RandomState) -> Function:
    def my_counts(y_true: np.ndarray, y_pred: np.ndarray) -> tuple[int, int, int, int]:
        """The four counts, in the order TP, FN, FP, TN."""
        pairs = list(zip(y_true, y_pred))
        return pairs.count((1, 1)), pairs.count((1, 0)), pairs.count((0, 1)), pairs.count((0, 0))

    return Function(
        question="Count the four cells of a confusion matrix, without evalkit. You get two numpy "
        "arrays of labels, in which 1 is positive and 0 is negative. Return `tp, fn, fp, tn`.",
        answer=my_counts,
        without_evalkit=True,
        cases=[
            (np.array([1]), np.array([1])),
            (np.array([1, 1, 0]), np.array([1, 0, 0])),
            (np.array([0, 0, 0]), np.array([1, 0, 0])),
            (rng.randint(0, 2, 12), rng.randint(0, 2, 12)),
        ],
        mistakes=[
            (lambda y, p: my_counts(p, y), "FN and FP are swapped. An FN is really a 1, called 0."),
            (lambda y, p: my_counts(y, p)[::-1], "Your order is TN, FP, FN, TP. Start from TP."),
        ],
        hints=[
            "`zip(y_true, y_pred)` gives each row's truth together with its call.",
            "A false negative is the pair `(1, 0)`. Which pairs are the other three?",
        ],
        solution="Each row is one of four pairs, so the counts add up to the number of rows.",
    )


@exercise
def accurate_and_useless(rng: RandomState) -> CounterExample:
    def matrix(counts: Sequence[int]) -> ek.Confusion:
        tp, fn, fp, tn = counts
        return ek.Confusion(tp=tp, fn=fn, fp=fp, tn=tn)

    def measure(counts: Sequence[int]) -> str:
        c = matrix(counts)
        if np.isnan(c.balanced_accuracy):
            return "Yours has an empty class."
        return f"Yours has accuracy {c.accuracy:.3f}, balanced accuracy {c.balanced_accuracy:.3f}."

    return CounterExample(
        question='Refute the claim *"a model that is 90% accurate must be better than a coin"*. '
        "Give four counts with an accuracy of at least 0.9 and a balanced accuracy below 0.5.",
        form="four counts (TP, FN, FP, TN), such as (15, 5, 20, 60)",
        rule="Each count is a whole number, and none is negative.",
        answer=(0, 5, 1, 94),
        measure=measure,
        flaws=[
            Flaw(
                when=lambda x: np.isnan(matrix(x).balanced_accuracy),
                diagnosis="Balanced accuracy needs a positive row and a negative row.",
                example=(0, 0, 1, 9),
            ),
            Flaw(
                when=lambda x: matrix(x).accuracy < 0.9,
                diagnosis="Accuracy is too low. Add more rows of the class that it gets right.",
                example=(0, 20, 5, 75),
            ),
            Flaw(
                when=lambda x: matrix(x).balanced_accuracy >= 0.5,
                diagnosis="The two rows' shares of right calls must add up to less than 1.",
                example=(0, 5, 0, 95),
            ),
        ],
        hints=[
            "Make the positives rare, and miss them all.",
            "That gives exactly 0.5. What small change makes it worse still?",
        ],
        solution="Take `(0, 5, 1, 94)`. It is right on 94 of 100 rows, yet it finds no positive "
        "and raises a false alarm too. Its balanced accuracy is (0 / 5 + 94 / 95) / 2 = 0.495.",
    )
