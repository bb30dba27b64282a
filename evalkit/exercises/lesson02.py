"""Exercises for lesson 02: precision, recall and the F-measure."""

import numpy as np
from numpy.random import RandomState

import evalkit as ek
from evalkit.exercises import Choice, CounterExample, Flaw, Function, Number, exercise
from evalkit.exercises.engine.values import decimals
from evalkit.tables import markdown_table

Example = tuple[list[int], list[float]]


@exercise
def precision_at_threshold(rng: RandomState) -> Number:
    liked = rng.permutation(12) < rng.randint(4, 9)
    scores = rng.permutation(np.arange(5, 100, 5))[:12] / 100
    threshold = np.sort(scores)[rng.randint(1, 8)]
    c = ek.confusion_at(liked, scores, threshold=threshold)
    strict = ek.confusion(liked, scores > threshold)
    table = markdown_table(["score", *scores], [["liked", *np.where(liked, "yes", "no")]])
    return Number(
        question="A model scores twelve invented films, and a viewer says which of them she "
        f"liked.\n\n{table}\n\nWhat is the precision of its recommendations at the threshold "
        f"{threshold}? Give three decimals.",
        answer=c.precision,
        share=True,
        mistakes=[
            (c.recall, "That is recall: you divided by the films that she liked."),
            (strict.precision, "A score equal to the threshold is called positive too."),
            (c.tp / c.n, "You divided by all the films. Divide by those recommended."),
        ],
        hints=[
            f"Mark the films that score {threshold} or more. Those are the positive calls.",
            "What share of the marked films did she like?",
        ],
        solution=f"{c.tp + c.fp} films reach the threshold, and she liked {c.tp} of them. So "
        f"precision = {c.tp} / {c.tp + c.fp} = {c.precision:.3f}.",
    )


@exercise
def f_beta_by_hand(rng: RandomState) -> Number:
    tp, fn, fp, tn = (rng.randint(*ends) for ends in [(10, 60), (3, 40), (3, 70), (200, 900)])
    c = ek.Confusion(tp=tp, fn=fn, fp=fp, tn=tn)
    return Number(
        question=f"An invented fraud detector has TP = {tp}, FN = {fn}, FP = {fp} and TN = {tn}. "
        "The bank fears a miss more than a false alarm, and asks for $F_2$. Give three decimals.",
        answer=c.f_beta(2),
        share=True,
        mistakes=[
            (c.f1, "That is F1, in which a miss and a false alarm weigh the same."),
            (c.f_beta(0.5), "That is F0.5: you put the weight on FP. It belongs on FN."),
            (c.f_beta(2**0.5), "You used β where the formula has β². The weight is 4."),
        ],
        hints=[
            "With β = 2, a miss weighs β² = 4 times as much as a false alarm.",
            "The formula becomes 5 TP / (5 TP + 4 FN + FP).",
        ],
        solution=f"$F_2$ = 5 × {tp} / (5 × {tp} + 4 × {fn} + {fp}) = {c.f_beta(2):.3f}. It lies "
        f"between precision, {c.precision:.3f}, and recall, {c.recall:.3f}. TN plays no part.",
    )


@exercise
def precision_of_screening(rng: RandomState) -> Number:
    ill, recall, specificity = 100 * rng.randint(1, 9), rng.randint(80, 100), rng.randint(85, 99)
    healthy = 10_000 - ill
    tp, tn = ill * recall // 100, healthy * specificity // 100
    c = ek.Confusion(tp=tp, fn=ill - tp, fp=healthy - tn, tn=tn)
    return Number(
        question=f"In an invented town of 10,000 people, {ill} have a disease. Everyone takes a "
        f"test that catches {recall}% of the ill and clears {specificity}% of the healthy. What "
        "share of those who test positive are ill? Give three decimals.",
        answer=c.precision,
        share=True,
        mistakes=[
            (c.recall, "That is recall, the share of the ill who test positive. Turn it round."),
            (c.accuracy, "That is accuracy. Look only at the people who test positive."),
            (
                c.recall / (c.recall + c.fpr),
                "You took the two classes to be of equal size. Count people, not percentages.",
            ),
        ],
        hints=[
            f"How many of the {ill} ill people test positive?",
            f"How many of the {healthy:,} healthy people test positive too?",
        ],
        solution=f"TP is {recall}% of {ill}, or {tp}. FP is {100 - specificity}% of {healthy:,}, "
        f"or {c.fp}. So precision = {tp} / ({tp} + {c.fp}) = {c.precision:.3f}. A small share of a "
        "big class is still a lot of people.",
    )


@exercise
def which_f_measure(rng: RandomState) -> Choice:
    task, a_miss_is_worse = [
        ("flags cracked aircraft parts, and an engineer takes a second look at each", True),
        ("flags luggage that may hold a weapon, and a guard opens each flagged bag", True),
        ("flags spam, and each flagged message is deleted unread, for ever", False),
        ("flags duplicate photos, and each flagged photo is erased with no copy kept", False),
    ][rng.randint(4)]
    options = ["$F_{0.5}$", "$F_2$"]
    worse, spoils = ("miss", "recall") if a_miss_is_worse else ("false alarm", "precision")
    return Choice(
        question=f"A model {task}. Flagged is positive. Which metric fits this task best?",
        answer=options[a_miss_is_worse],
        mistakes=[
            (
                options[not a_miss_is_worse],
                "That forgives the worse mistake. A β above 1 is hard on misses, and a β below 1 "
                "on false alarms.",
            ),
            ("$F_1$", "F1 weighs a miss and a false alarm alike. Do they do the same harm here?"),
            ("Accuracy", "Accuracy adds the two kinds of mistake, and favours the bigger class."),
        ],
        hints=[
            "What happens after a false alarm? What happens after a miss?",
            "False alarms spoil precision, and misses spoil recall.",
        ],
        solution=f"Here a {worse} does far more harm than the other mistake. It spoils {spoils}, "
        f"and {options[a_miss_is_worse]} gives {spoils} the greater weight.",
    )


@exercise
def never_call_positive(rng: RandomState) -> Choice:
    return Choice(
        question='Spot the mistake: *"The fewer positive calls, the higher the precision. So a '
        'model that makes none is perfectly precise."* On a test set with both classes, what does '
        "that model get?",
        answer="Precision is undefined, and recall is 0.",
        mistakes=[
            (
                "Precision is 1, and recall is 0.",
                "A precision of 1 says that its positive calls were right, and it made none.",
            ),
            (
                "Precision is 0, and recall is 0.",
                "Some libraries put 0 there, but that says that its positive calls were wrong.",
            ),
            (
                "Precision and recall are both undefined.",
                "Recall divides by the actual positives, and there are some.",
            ),
        ],
        hints=["Write both fractions with TP = 0 and FP = 0. What is underneath each?"],
        solution="Precision is 0 / 0, a share of no calls at all. Recall is 0 / FN, which is "
        "plainly 0. Making fewer calls does tend to raise precision, so long as one is left.",
    )


@exercise
def write_f1(rng: RandomState) -> Function:
    def my_f1(y_true: np.ndarray, y_pred: np.ndarray) -> float:
        """The harmonic mean of precision and recall."""
        tp = np.sum((y_true == 1) & (y_pred == 1))
        wrong = np.sum(y_true != y_pred)
        return float(2 * tp / (2 * tp + wrong))

    def from_shares(y_true: np.ndarray, y_pred: np.ndarray, number: type = float) -> float:
        """On 0 / 0, Python's numbers raise an error and numpy's give nan."""
        c = ek.confusion(y_true, y_pred)
        p, r = number(c.tp) / (c.tp + c.fp), number(c.tp) / (c.tp + c.fn)
        return 2 * p * r / (p + r)

    cases = [
        ([1, 0], [1, 0]),
        ([1, 1, 1, 0], [1, 0, 0, 0]),
        ([1, 0, 0, 0], [1, 1, 1, 0]),
        ([1, *rng.randint(0, 2, 11)], [1, *rng.randint(0, 2, 11)]),
        ([1, 0], [0, 1]),
        ([1, 0, 0], [0, 0, 0]),
    ]
    return Function(
        question="Write F1, without evalkit. It gets two numpy arrays of labels (1 or 0), and "
        "`y_true` holds at least one 1. A model that finds no positive should score 0.",
        answer=my_f1,
        without_evalkit=True,
        cases=[(np.array(truth), np.array(calls)) for truth, calls in cases],
        mistakes=[
            (from_shares, "With TP = 0, the form in P and R divides by zero. Use the counts."),
            (
                lambda y, p: from_shares(y, p, np.float64),
                "With TP = 0, the form in P and R is 0 / 0, which is nan. Use the counts.",
            ),
            (lambda y, p: my_f1(y, p) / 2, "You have half of F1. The 2 on top is missing."),
            (ek.accuracy, "You have written accuracy. F1 gives no credit for true negatives."),
        ],
        hints=[
            "Count TP, FN and FP first.",
            "One form of F1 uses those counts alone, and never computes precision.",
        ],
        solution="FN + FP is the number of wrong calls. With a positive in `y_true`, either TP or "
        "FN is above zero, so the division is safe.",
    )


@exercise
def stricter_and_less_precise(rng: RandomState) -> CounterExample:
    def precisions(example: Example) -> tuple[float, float]:
        truth, scores = example
        low, high = (ek.confusion_at(truth, scores, threshold=t).precision for t in (0.5, 0.8))
        return low, high

    def measure(example: Example) -> str:
        low, high = map(decimals, precisions(example))
        return f"Your precision is {low} at 0.5 and {high} at 0.8."

    return CounterExample(
        question='Refute the claim *"raising the threshold never lowers precision"*. Give labels '
        "and scores whose precision is lower at the threshold 0.8 than at 0.5.",
        form="labels and scores, such as ([1, 0, 0], [0.9, 0.4, 0.7])",
        rule="Each label is 1 or 0, and each label has one score.",
        answer=([0, 1, 1], [0.9, 0.85, 0.6]),
        measure=measure,
        flaws=[
            Flaw(
                when=lambda x: np.isnan(precisions(x)[1]),
                diagnosis="Undefined is not lower. At least one score must reach 0.8.",
                example=([1, 0], [0.6, 0.1]),
            ),
            Flaw(
                when=lambda x: precisions(x)[1] >= precisions(x)[0],
                diagnosis="The higher threshold must drop right calls, and keep a wrong one.",
                example=([1, 0], [0.9, 0.6]),
            ),
        ],
        hints=["Let the model be very sure about a negative."],
        solution="Take `([0, 1, 1], [0.9, 0.85, 0.6])`. At 0.5, two of three calls are right. At "
        "0.8 a true positive drops out and the false alarm stays, which leaves one of two.",
    )
