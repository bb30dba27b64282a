"""Exercises for lesson 16: reading a report."""

from collections.abc import Sequence

import numpy as np
from numpy.random import RandomState

import evalkit as ek
from evalkit.exercises import Choice, CounterExample, Flaw, Function, Number, exercise
from evalkit.tables import markdown_table


@exercise
def errors_saved_by_a_model(rng: RandomState) -> Number:
    n = 100 * rng.randint(4, 20)
    positives = n * rng.randint(8, 25) // 100
    saved = n * rng.randint(1, 6) // 100
    errors = positives - saved
    facts = [["Rows", f"{n} scored"], ["Positive label", f"'faulty', in {positives} rows"]]
    table = markdown_table(["Fact", "As understood"], [*facts, ["Accuracy", 1 - errors / n]])
    return Number(
        question=f"From a report on an invented model:\n\n{table}\n\nHow many **fewer** mistakes "
        "does it make than the baseline that always says the commoner class? Give a whole number.",
        answer=saved,
        tolerance=0.4,
        mistakes=[
            (errors, "Those are the model's own mistakes. Take them from the baseline's."),
            (positives, "Those are the baseline's mistakes. Now take away the model's."),
            (n / 2 - errors, "You compared with a coin. Always saying 'not faulty' does better."),
        ],
        hints=["The baseline is wrong on every positive row, and on no other."],
        solution=f"The baseline makes {positives} mistakes. The model makes {n} × "
        f"{errors / n:.2f} = {errors}, which is {saved} fewer.",
    )


@exercise
def write_baseline_accuracy(rng: RandomState) -> Function:
    def baseline_accuracy(y_true: list[object]) -> float:
        """The accuracy of always saying the commonest class."""
        _, counts = np.unique(np.array(y_true), return_counts=True)
        return counts.max() / len(y_true)

    return Function(
        question="Write the baseline that a report puts beside accuracy. `y_true` is a list of "
        "labels, and there may be more than two classes.",
        answer=baseline_accuracy,
        cases=[
            ([0, 0, 0, 1],),
            ([1, 1, 0, 1, 1],),
            (["cat", "dog", "dog", "fox", "dog"],),
            (rng.randint(0, 4, 15).tolist(),),
        ],
        mistakes=[
            (lambda y: 1 / len(set(y)), "That is a blind guess. The commonest class does better."),
            (lambda y: y.count(0) / len(y), "The commonest class is not always 0."),
        ],
        more_mistakes=[
            (
                lambda y: baseline_accuracy(y) * len(y),
                "That is a count. Divide it by the number of rows.",
            ),
        ],
        hints=["`np.unique(y_true, return_counts=True)` gives the labels and their counts."],
        solution="The baseline is right on the rows of the commonest class, and on no others.",
    )


@exercise
def holm_in_a_report(rng: RandomState) -> Number:
    low = rng.randint(2, 15)
    middle = rng.randint(2 * low + 2, 95)
    pvalues = np.array([low, middle, rng.randint(200, 900)]) / 1000
    p, order = pvalues[1], rng.permutation(3)
    pairs = ["A and B", "A and C", "B and C"]
    table = markdown_table(["models", *pairs], [["p", *pvalues[order]]])
    return Number(
        question=f"A report makes three comparisons, but its last columns are torn off.\n\n{table}"
        f"\n\nWhat is Holm's p for {pairs[order.tolist().index(1)]}? Give three decimals.",
        answer=float(ek.holm(pvalues)[1]),
        share=True,
        tolerance=0.0005,
        mistakes=[
            (p, "That is the p-value before the correction."),
            (3 * p, "That is Bonferroni's. Holm multiplies only the smallest by 3."),
            (p / 2, "The correction makes a p-value larger, so multiply."),
        ],
        hints=["Sort the three p-values. The smallest is multiplied by 3, and the next by 2."],
        solution=f"It is the second smallest of three, so it is doubled: {2 * p:.3f}. That is no "
        f"less than the smallest one's {3 * pvalues[0]:.3f}, so it stands.",
    )


@exercise
def overlap_in_a_report(rng: RandomState) -> Choice:
    auc = rng.randint(75, 88) / 100
    return Choice(
        question=f"A report gives A an AUC of {auc + 0.03:.2f} ({auc - 0.02:.2f} to "
        f"{auc + 0.08:.2f}) and B one of {auc:.2f} ({auc - 0.05:.2f} to {auc + 0.05:.2f}). "
        "For A against B, Holm's p is 0.004. What do you write?",
        answer="A ranks these cases better than B.",
        mistakes=[
            (
                "No difference is shown, since the intervals overlap.",
                "Each interval includes the luck of which rows were drawn. Both models share "
                "that luck, and the paired test cancels it.",
            ),
            (
                "The report contradicts itself, so the file must be wrong.",
                "Both can hold at once. The intervals and the test answer different questions.",
            ),
            (
                "A's method beats B's, whatever the training set.",
                "The file holds one trained model of each. It cannot show what retraining does.",
            ),
        ],
        hints=["Which of the two, the intervals or the test, knows that the rows are the same?"],
        solution="Hard rows are hard for both models, so their AUCs rise and fall together. The "
        "difference is much steadier than either, and the paired test looks at the difference.",
    )


@exercise
def small_lead_shown(rng: RandomState) -> CounterExample:
    rule = "It needs four whole numbers, each from 0 to 100."
    b, lead = rng.randint(70, 85), rng.randint(6, 9)
    a = b + lead

    def pvalue(counts: Sequence[int]) -> float:
        if len(counts) != 4 or any(count not in range(101) for count in counts):
            raise ValueError(rule)
        right = np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], list(map(int, counts)), axis=0)
        return ek.mcnemar(np.ones(len(right), int), right[:, 0], right[:, 1]).pvalue

    return CounterExample(
        question=f"On the same 100 cases, A gets {a} right and B gets {b}, so their intervals "
        'overlap widely. Refute the claim *"no test can tell them apart"*. Say how many cases both '
        "get right, only A, only B, and neither, so that McNemar's exact test gives p below 0.05.",
        form="four counts, as [both, only A, only B, neither]",
        rule=rule,
        answer=[b, lead, 0, 100 - a],
        measure=lambda x: f"Yours has p = {pvalue(x):.3f}.",
        flaws=[
            Flaw(
                when=lambda x: (sum(x), x[0] + x[1], x[0] + x[2]) != (100, a, b),
                diagnosis=f"There must be 100 cases, with A right on {a} and B on {b}.",
                example=[b, 100 - b, 0, 0],
            ),
            Flaw(
                when=lambda x: pvalue(x) >= 0.05,
                diagnosis="The same lead counts for more when the models disagree less often.",
                example=[b - 5, lead + 5, 5, 95 - a],
            ),
        ],
        hints=["The test looks only at the cases on which just one model is right."],
        solution=f"Take `[{b}, {lead}, 0, {100 - a}]`. A wins all {lead} disagreements, so p is "
        f"2 / 2^{lead} = {2 / 2**lead:.3f}. Two accuracies cannot tell you this, which is why a "
        "report needs both models' predictions side by side.",
    )


@exercise
def what_a_report_cannot_see(rng: RandomState) -> Choice:
    photos = rng.randint(10, 30)
    return Choice(
        question=f"A file has a row for each photo: {photos} photos of each of 40 plants, none "
        "used in training. The report gives no warnings. What is wrong with it?",
        answer="The intervals are too narrow.",
        mistakes=[
            (
                "Nothing, or the report would have warned of it.",
                "The report sees columns of numbers. It cannot know which rows share a plant.",
            ),
            (
                "The metrics are too high, because of leakage.",
                "No plant was used in training, so nothing leaked. The fault lies elsewhere.",
            ),
            (
                "The intervals are too wide, since photos repeat.",
                "Near copies add rows but little evidence, and more rows make an interval shrink.",
            ),
        ],
        hints=["How many independent cases are there?"],
        solution=f"The intervals count {40 * photos} independent rows, but there are nearer 40. "
        "Add a column that names the plant, and give it to the report as `group=`.",
    )
