"""Exercises for lesson 04: ROC curves and AUC."""

import math

import numpy as np
from numpy.random import RandomState

import evalkit as ek
from evalkit.exercises import Choice, CounterExample, Flaw, Function, Number, exercise
from evalkit.exercises.engine.values import decimals
from evalkit.metrics.curves import count_pairs, sorted_scores
from evalkit.tables import markdown_table

Example = tuple[list[int], list[float]]


def _samples(rng: RandomState, n: int, positives: int) -> Example:
    """Labels, and falling scores with no ties."""
    truth = rng.permutation([1] * positives + [0] * (n - positives))
    scores = np.sort(rng.permutation(np.arange(5, 100, 5))[:n])[::-1] / 100
    return truth.tolist(), scores.tolist()


def _table(truth: list[int], scores: list[float]) -> str:
    return markdown_table(["score", *scores], [["class", *("+" if y else "−" for y in truth)]])


@exercise
def fpr_at_threshold(rng: RandomState) -> Number:
    negatives = rng.randint(5, 12)
    n = negatives + 4
    truth, scores = _samples(rng, n, positives=4)
    at = rng.choice([i for i in range(2, n - 1) if not truth[i]])
    c = ek.confusion_at(truth, scores, threshold=scores[at])
    return Number(
        question=f"A spam filter scores {n} invented messages, and + marks those that are spam.\n\n"
        f"{_table(truth, scores)}\n\n"
        f"What is the false positive rate at the threshold {scores[at]}? Give three decimals.",
        answer=c.fpr,
        share=True,
        mistakes=[
            (
                c.tp / negatives,
                "You put TP on top. FPR is about the negatives alone: FP / (FP + TN).",
            ),
            ((c.fp - 1) / negatives, "A score equal to the threshold is called positive too."),
            (c.fp / n, "You divided by all the messages. Divide by the negatives."),
            (1 - c.precision, "That is 1 − precision: you divided by the positive calls."),
        ],
        hints=[
            "Cover up the positives. They play no part in the false positive rate.",
            f"Of the {negatives} negatives, how many score {scores[at]} or more?",
        ],
        solution=f"The threshold lets through {c.fp} of the {negatives} negatives, counting the "
        f"one that sits exactly on it. So FPR = {c.fp} / {negatives} = {c.fpr:.3f}.",
    )


@exercise
def auc_by_hand(rng: RandomState) -> Number:
    negatives = rng.randint(5, 8)
    n, pairs = negatives + 4, negatives * 4
    truth, scores = _samples(rng, n, positives=4)
    at = rng.choice(np.flatnonzero(np.diff(truth)))
    scores[at + 1] = scores[at]
    right, _, _ = count_pairs(*sorted_scores(truth, scores, None))
    auc = ek.roc_auc(truth, scores)
    return Number(
        question=f"Find the AUC of these {n} invented samples, to three decimals.\n\n"
        f"{_table(truth, scores)}",
        answer=auc,
        share=True,
        mistakes=[
            ((right + 1) / pairs, "You counted the tied pair as in order. It earns a half."),
            (right / pairs, "You gave the tied pair nothing. It earns a half."),
            (1 - auc, "That is the rank loss: you counted the pairs that are out of order."),
            (
                (right + 0.5) / math.comb(n, 2),
                "You divided by all the pairs of samples. Only pairs of a + and a − count.",
            ),
        ],
        hints=[
            f"The 4 positives and {negatives} negatives make {pairs} pairs.",
            "For each positive, count the negatives with a lower score. Look out for equal scores.",
        ],
        solution=f"Counting the negatives below each positive gives {right} of the {pairs} pairs. "
        f"One more is tied at {scores[at]}. So AUC = ({right} + ½) / {pairs} = {auc:.3f}.",
    )


@exercise
def raising_the_threshold(rng: RandomState) -> Choice:
    return Choice(
        question='Spot the mistake: *"As the threshold rises, TPR and FPR never fall."* '
        "What should it say?",
        answer="As the threshold rises, TPR and FPR never rise.",
        mistakes=[
            (
                "Nothing: it is right as it stands.",
                "They climb along the walk, but the walk lowers the threshold.",
            ),
            (
                "As the threshold rises, TPR never falls and FPR never rises.",
                "Then a very high threshold would be perfect. How many positives pass it?",
            ),
            (
                "As the threshold rises, TPR and FPR both fall at every step.",
                "Dropping one negative leaves TPR as it was. A rate can stand still.",
            ),
        ],
        hints=["Can a higher threshold call a sample positive that a lower one did not?"],
        solution="A higher threshold can only take calls away, so neither TP nor FP can grow. "
        "The numbers of positives and negatives, which they are divided by, stay fixed.",
    )


@exercise
def auc_below_half(rng: RandomState) -> Choice:
    auc = rng.randint(4, 16) / 100
    return Choice(
        question=f"On thousands of test rows of each class, a fraud model has an AUC of {auc}. "
        "What should you suspect first?",
        answer="The scores are for the other class.",
        mistakes=[
            (
                "The model has learned nothing from its training rows.",
                "Knowing nothing gives about 0.5. To be so reliably wrong takes knowledge.",
            ),
            (
                "The threshold is set too high to catch much fraud.",
                "AUC covers all thresholds, so no one of them moves it.",
            ),
            (
                "Fraud is rare, which drags AUC down.",
                "Each rate is measured within one class, so the class sizes cancel out.",
            ),
        ],
        hints=["What would the AUC be if you read the list from the bottom up?"],
        solution=f"Reversing the scores reverses every pair, which gives an AUC of {1 - auc:.2f}. "
        "Find the slip in the code, such as the wrong column of `predict_proba`. Flipping the "
        "scores only because the test set says so would be fitting to the test set.",
    )


@exercise
def write_rank_loss(rng: RandomState) -> Function:
    def my_rank_loss(y_true: list[int], y_score: list[float]) -> float:
        """The share of (positive, negative) pairs that are out of order."""
        positives = [s for y, s in zip(y_true, y_score) if y == 1]
        negatives = [s for y, s in zip(y_true, y_score) if y == 0]
        losses = [(p < n) + (p == n) / 2 for p in positives for n in negatives]
        return sum(losses) / len(losses)

    def tie_costs(cost: float, truth: list[int], scores: list[float]) -> float:
        right, tied, wrong = count_pairs(*sorted_scores(truth, scores, None))
        return (wrong + cost * tied) / (right + tied + wrong)

    return Function(
        question="Write the rank loss, without evalkit. It gets a list of labels (1 or 0) and a "
        "list of scores, in any order, and both classes are present.",
        answer=my_rank_loss,
        without_evalkit=True,
        cases=[
            ([1, 0], [0.9, 0.2]),
            ([0, 1, 0], [0.7, 0.4, 0.1]),
            ([1, 0], [0.5, 0.5]),
            (rng.permutation([1] * 5 + [0] * 7).tolist(), (rng.randint(0, 6, 12) / 5).tolist()),
        ],
        mistakes=[
            (ek.roc_auc, "You have written AUC. The loss counts the pairs that are out of order."),
            (lambda y, s: tie_costs(0, y, s), "Your ties cost nothing. Each should cost a half."),
            (lambda y, s: tie_costs(1, y, s), "Your ties cost a whole pair. Each costs a half."),
        ],
        more_mistakes=[
            (
                lambda y, s: my_rank_loss(y, s) * y.count(1) * y.count(0),
                "That is the number of pairs that are out of order. Divide it by the number of "
                "pairs.",
            ),
        ],
        hints=[
            "Split the scores into two lists, the positives' and the negatives'.",
            "Loop over both lists. A pair costs 1 if the negative is higher, and ½ if they tie.",
        ],
        solution="This visits every pair, which is fine for a class exercise. Sorting first, as "
        "evalkit does, makes a million rows practical.",
    )


@exercise
def perfect_auc_poor_accuracy(rng: RandomState) -> CounterExample:
    def auc(example: Example) -> float:
        truth, scores = example
        return ek.roc_auc(truth, scores)

    def accuracy(example: Example) -> float:
        return ek.confusion_at(*example, threshold=0.5).accuracy

    return CounterExample(
        question='Refute the claim *"a model with an AUC of 1 is accurate"*. Give labels and '
        "scores with an AUC of 1 whose accuracy at the threshold 0.5 is 25% or less.",
        form="labels and scores, such as ([1, 0, 0], [0.9, 0.4, 0.7])",
        rule="Each label is 1 or 0, and each label has one score.",
        answer=([1, 0, 0, 0], [0.9, 0.8, 0.7, 0.6]),
        measure=lambda x: f"Your AUC is {decimals(auc(x))}, and accuracy is {accuracy(x):.3f}.",
        flaws=[
            Flaw(
                when=lambda x: np.isnan(auc(x)),
                diagnosis="AUC needs a positive and a negative.",
                example=([0, 0], [0.9, 0.8]),
            ),
            Flaw(
                when=lambda x: auc(x) < 1,
                diagnosis="Every positive must score above every negative.",
                example=([1, 0], [0.1, 0.9]),
            ),
            Flaw(
                when=lambda x: accuracy(x) > 0.25,
                diagnosis="Keep that order, but get more of the rows on the wrong side of 0.5.",
                example=([1, 0], [0.9, 0.1]),
            ),
        ],
        hints=["AUC sees only the order. Where 0.5 falls in that order is up to you."],
        solution="Take `([1, 0, 0, 0], [0.9, 0.8, 0.7, 0.6])`. The order is perfect, yet all four "
        "are called positive and only one is. An AUC of 1 says that a perfect threshold exists, "
        "and not that you are using it.",
    )
