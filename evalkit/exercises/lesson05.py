"""Exercises for lesson 05: precision-recall curves."""

import itertools

import numpy as np
from numpy.random import RandomState

import evalkit as ek
from evalkit.exercises import Choice, CounterExample, Flaw, Function, Number, exercise
from evalkit.tables import markdown_table

TwoLists = tuple[list[int], list[int]]


def _falling(truth: list[int]) -> np.ndarray:
    """Scores that keep a list in the order given."""
    return -np.arange(len(truth))


def _trapezoid(truth: list[int], scores: list[float]) -> float:
    """The area under straight lines, from an invented start at recall 0 and precision 1."""
    curve = ek.pr_curve(truth, scores)
    return float(np.trapezoid([1, *curve.precision], [0, *curve.recall]))


def _samples(rng: RandomState, n: int, positives: int) -> tuple[list[int], list[float]]:
    """Labels, and scores with no ties, in no particular order."""
    truth = rng.permutation([1] * positives + [0] * (n - positives))
    return truth.tolist(), (rng.permutation(np.arange(5, 100, 5))[:n] / 100).tolist()


def _table(truth: list[int], scores: list[float]) -> str:
    return markdown_table(["score", *scores], [["class", *("+" if y else "−" for y in truth)]])


@exercise
def average_precision_by_hand(rng: RandomState) -> Number:
    truth, scores = _samples(rng, 10, positives=4)
    scores.sort(reverse=True)
    ap, places = ek.average_precision(truth, scores), np.flatnonzero(truth) + 1
    return Number(
        question="Find the average precision of these ten invented samples, to three decimals."
        f"\n\n{_table(truth, scores)}",
        answer=ap,
        share=True,
        mistakes=[
            (
                ek.pr_curve(truth, scores).precision.mean(),
                "You averaged the precision at all ten samples. Only the positives count.",
            ),
            (ap * 4 / 10, "You divided by all ten samples. Divide by the number of positives."),
            (_trapezoid(truth, scores), "You joined the points by straight lines. AP uses steps."),
            (ek.roc_auc(truth, scores), "That is the area under the ROC curve."),
        ],
        hints=[
            "Go down the list, and stop at each positive.",
            "At each stop, divide the positives so far by the samples so far. Include that one.",
        ],
        solution=f"The positives are in places {', '.join(map(str, places))}. So AP = "
        f"({' + '.join(f'{tp}/{n}' for tp, n in enumerate(places, 1))}) / 4 = {ap:.3f}.",
    )


@exercise
def break_even_by_hand(rng: RandomState) -> Number:
    positives = rng.randint(4, 10)
    truth, scores = _samples(rng, 13, positives)
    bep, cut = ek.break_even_point(truth, scores), sorted(scores)[-positives]
    return Number(
        question="Find the break-even point of these invented samples, to three decimals. They "
        f"are not sorted.\n\n{_table(truth, scores)}",
        answer=bep,
        share=True,
        mistakes=[
            (cut, "That is the threshold. BEP is the precision, and the recall, that it gives."),
            (
                ek.confusion_at(truth, scores, threshold=0.5).precision,
                "That is the precision at 0.5. Find the threshold at which it equals recall.",
            ),
            (sum(truth[:positives]) / positives, "You counted from the left. Sort by score first."),
        ],
        hints=[
            "Precision and recall both have TP on top. When are their denominators equal?",
            f"There are {positives} positives, so call the {positives} highest scores positive.",
        ],
        solution=f"There are {positives} positives. The {positives} highest scores reach down to "
        f"{cut}, and hold {round(bep * positives)} of them. So precision and recall are both "
        f"{round(bep * positives)} / {positives} = {bep:.3f}.",
    )


@exercise
def precision_when_rare(rng: RandomState) -> Number:
    tpr, fpr, percent = rng.randint(60, 96), rng.randint(2, 13), rng.randint(1, 10)
    bad, good = 100 * percent, 100 * (100 - percent)
    tp, fp = percent * tpr, (100 - percent) * fpr
    c = ek.Confusion(tp=tp, fn=bad - tp, fp=fp, tn=good - fp)
    return Number(
        question=f"An invented detector of faulty parts has a TPR of {tpr / 100} and an FPR of "
        f"{fpr / 100}, measured on equal numbers of faulty and sound parts. In the factory, "
        f"{percent}% of parts are faulty. What precision will it have there? Give three decimals.",
        answer=c.precision,
        share=True,
        mistakes=[
            (tpr / (tpr + fpr), "That is its precision on equal numbers. Faults are rarer here."),
            (1 - c.fpr, "That is specificity, which is a share of the sound parts."),
            (c.recall, "That is recall, which stays as it was. Precision does not."),
            (1 - c.precision, "That is the share of the alerts that are false."),
        ],
        hints=[
            "Imagine 10,000 parts. How many are faulty, and how many are sound?",
            f"{tpr}% of the faulty ones raise an alert, and so do {fpr}% of the sound ones.",
        ],
        solution=f"Of 10,000 parts, {bad} are faulty and give {tp} alerts. The other {good:,} "
        f"give {fp:,} false alarms. Precision is {tp} / ({tp} + {fp}) = {c.precision:.3f}.",
    )


@exercise
def which_way_round(rng: RandomState) -> Choice:
    return Choice(
        question='Spot the mistake: *"A PR curve has precision across and recall up. As the '
        'threshold falls, recall never falls, and precision may go either way."* '
        "What should it say?",
        answer="Recall goes across, and precision goes up.",
        mistakes=[
            (
                "As the threshold falls, precision can only fall or stay as it is.",
                "Passing a positive after a negative raises precision: 1/2 becomes 2/3.",
            ),
            (
                "As the threshold falls, recall may go either way as well.",
                "A lower threshold never loses a positive, and their total is fixed.",
            ),
            (
                "The false positive rate goes across, and precision goes up.",
                "FPR belongs to the ROC curve. A PR curve makes no use of TN.",
            ),
        ],
        hints=["AP adds up strips under the curve. What gives their width, and what their height?"],
        solution="Recall only ever moves forwards, which suits it to the horizontal axis. "
        "Precision is the height, and it can rise at a positive and fall at a negative.",
    )


@exercise
def write_average_precision(rng: RandomState) -> Function:
    def my_average_precision(y_true: list[int], y_score: list[float]) -> float:
        """The mean precision when each positive's own score is the threshold."""
        precisions = []
        for label, threshold in zip(y_true, y_score):
            if label == 1:
                called = [y for y, s in zip(y_true, y_score) if s >= threshold]
                precisions.append(sum(called) / len(called))
        return sum(precisions) / len(precisions)

    def one_at_a_time(truth: list[int], scores: list[float], tie_order: int) -> float:
        order = np.lexsort([tie_order * np.arange(len(truth)), np.negative(scores)])
        return ek.average_precision(np.take(truth, order), _falling(truth))

    def in_any_order(truth: list[int], scores: list[float]) -> set[float]:
        """Each way of sorting leaves tied rows in an order of its own."""
        y, s = np.array(truth), np.array(scores)
        falling = np.sort(s)[::-1]
        ways = (  # For each score, the places in the sorted list that its positives could take.
            itertools.combinations(np.flatnonzero(falling == score), y[s == score].sum())
            for score in set(scores)
        )
        lists = (np.isin(range(len(y)), sum(way, ())) for way in itertools.product(*ways))
        return {ek.average_precision(hits, _falling(truth)) for hits in lists}

    return Function(
        question="Write average precision, without evalkit. It gets a list of labels (1 or 0) "
        "with at least one positive, and a list of scores, in any order and perhaps with ties.",
        answer=my_average_precision,
        without_evalkit=True,
        cases=[
            ([1, 0], [0.9, 0.2]),
            ([1, 0, 1], [0.9, 0.5, 0.2]),
            ([1, 0, 0], [0.3, 0.8, 0.1]),
            ([1, 0, 0], [0.5, 0.5, 0.5]),
            (rng.permutation([1] * 5 + [0] * 7).tolist(), (rng.randint(0, 6, 12) / 5).tolist()),
        ],
        mistakes=[
            (_trapezoid, "You joined the points by straight lines. AP uses steps."),
            (lambda y, s: ek.average_precision(y, _falling(y)), "The rows are not sorted yet."),
            (
                lambda y, s: one_at_a_time(y, s, 1),
                "You take tied rows one at a time, from the first. They must pass together.",
            ),
            (
                lambda y, s: one_at_a_time(y, s, -1),
                "You take tied rows one at a time, from the last. They must pass together.",
            ),
        ],
        more_mistakes=[
            (
                in_any_order,
                "Sorting puts tied rows in some order, and you take them one at a time. Rows with "
                "equal scores must pass the threshold together.",
            ),
        ],
        hints=[
            "You need not sort. Loop over the positives, and use each one's score as a threshold.",
            "Every row whose score is at or above it is called. What share of those are positive?",
        ],
        solution="Comparing with `>=` deals with ties, since all the rows with one score pass "
        "together. evalkit does the same, but sorts first so that each count is a quick search.",
    )


@exercise
def auc_and_ap_disagree(rng: RandomState) -> CounterExample:
    rule = "Both lists need the same number of 1s and of 0s, and some of each."

    def scored(example: TwoLists) -> np.ndarray:
        first, second = example
        if sorted(first) != sorted(second) or set(first) != {0, 1}:
            raise ValueError(rule)
        metrics = ek.roc_auc, ek.average_precision
        return np.round([[metric(y, _falling(y)) for y in example] for metric in metrics], 12)

    return CounterExample(
        question='Refute the claim *"the model with the higher AUC has the higher AP"*. Write the '
        "labels of one test set twice, in the order in which two models rank it, highest score "
        "first. The first must have the higher AUC, and the second the higher AP.",
        form="two orders of the same labels, such as ([1, 0, 1, 0], [0, 1, 1, 0])",
        rule=rule,
        answer=([0, 1, 1, 0, 0], [1, 0, 0, 0, 1]),
        measure=lambda x: "Your AUCs are {:.3f} and {:.3f}, and your APs {:.3f} and {:.3f}.".format(
            *scored(x).flat
        ),
        flaws=[
            Flaw(
                when=lambda x: np.diff(scored(x)[0]) >= 0,
                diagnosis="The first list needs more pairs in order than the second.",
                example=([0, 1, 1, 0], [1, 0, 0, 1]),
            ),
            Flaw(
                when=lambda x: np.diff(scored(x)[1]) <= 0,
                diagnosis="The second needs the higher AP. Give it a better start than the first.",
                example=([1, 1, 0, 0], [1, 0, 0, 1]),
            ),
        ],
        hints=[
            "AP cares most about the top of the list. AUC cares about every pair alike.",
            "Two positives and three negatives are enough.",
        ],
        solution="Take `([0, 1, 1, 0, 0], [1, 0, 0, 0, 1])`. The first has 4 of 6 pairs in order "
        "and the second has 3. But their APs are (1/2 + 2/3) / 2 = 0.583 and (1 + 2/5) / 2 = 0.7. "
        "This can happen only when the curves cross.",
    )
