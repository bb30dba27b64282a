"""Exercises for lesson 03: macro and micro averages."""

import numpy as np
from numpy.random import RandomState

import evalkit as ek
from evalkit.exercises import Choice, CounterExample, Flaw, Function, Number, exercise
from evalkit.exercises.engine.values import decimals
from evalkit.tables import markdown_table

Matrix = list[list[int]]


def _tables(counts: Matrix) -> list[ek.Confusion]:
    labels = np.arange(len(counts))
    return ek.ConfusionMatrix(labels=labels, counts=np.array(counts)).one_vs_rest()


def _sorting_office(rng: RandomState) -> tuple[Matrix, str]:
    """Three classes of unlike sizes, and the words and table that present them."""
    counts = rng.randint(0, 10, (3, 3))
    np.fill_diagonal(counts, [rng.randint(30, 70), rng.randint(4, 25), rng.randint(1, 12)])
    names = ["letter", "parcel", "tube"]
    rows = ([f"actually {name}", *row] for name, row in zip(names, counts))
    table = markdown_table(["", *(f"called {name}" for name in names)], rows)
    return counts.tolist(), f"An invented machine sorts the post.\n\n{table}\n\n"


@exercise
def one_class_against_the_rest(rng: RandomState) -> Number:
    counts, setting = _sorting_office(rng)
    c = _tables(counts)[1]
    return Number(
        question=f"{setting}What is its precision for parcels? Give three decimals.",
        answer=c.precision,
        share=True,
        mistakes=[
            (c.recall, "That is recall: you read along the row. Precision reads down the column."),
            (c.tp / c.n, "You divided by all the post. Divide by what was called a parcel."),
            (c.accuracy, "That is the accuracy of parcel against the rest. Precision has no TN."),
        ],
        hints=[
            "Take parcels as the positive class, and both other classes as negative.",
            "Everything that was called a parcel is in one column.",
        ],
        solution=f"The parcel column holds {c.tp + c.fp} items, and {c.tp} of them are parcels. "
        f"So precision is {c.tp} / {c.tp + c.fp} = {c.precision:.3f}.",
    )


@exercise
def mean_of_f1s_by_hand(rng: RandomState) -> Number:
    counts, setting = _sorting_office(rng)
    tables = _tables(counts)
    macro = ek.macro(tables)
    weighted = np.average([c.f1 for c in tables], weights=np.sum(counts, axis=1))
    f1s = ", ".join(f"{2 * c.tp} / {2 * c.tp + c.fn + c.fp}" for c in tables)
    return Number(
        question=f"{setting}Find the macro-F1 that is the mean of the F1s, to three decimals.",
        answer=macro.mean_of_f1s,
        share=True,
        mistakes=[
            (macro.f1_of_means, "That is the F1 of the means. Find each F1 first, then average."),
            (ek.micro(tables).f1, "That is micro-F1, or accuracy. Keep the classes apart."),
            (float(weighted), "You weighted the classes by size. Give each of them one vote."),
        ],
        hints=[
            "For each class, F1 = 2 TP / (2 TP + FN + FP).",
            "That is twice the diagonal cell, over the row's total plus the column's total.",
        ],
        solution=f"The three F1s are {f1s}. Their mean is {macro.mean_of_f1s:.3f}.",
    )


@exercise
def micro_over_runs(rng: RandomState) -> Number:
    runs = [
        ek.Confusion(**dict(zip(["tp", "fn", "fp", "tn"], rng.randint(1, most, 4))))
        for most in (8, 25, 90)
    ]
    pooled = ek.micro(runs)
    rows = ([day, c.tp, c.fn, c.fp, c.tn] for day, c in zip(["Sunday", "Monday", "Tuesday"], runs))
    return Number(
        question="An invented spam filter is tested on three days.\n\n"
        f"{markdown_table(['', 'TP', 'FN', 'FP', 'TN'], rows)}\n\n"
        "What is its micro precision over the three days? Give three decimals.",
        answer=pooled.precision,
        share=True,
        mistakes=[
            (ek.macro(runs).precision, "That is macro precision. Pool the counts, then divide."),
            (pooled.recall, "That is micro recall: you divided by TP + FN."),
            (pooled.accuracy, "That is accuracy. It equals micro precision over classes only."),
        ],
        hints=["Add up each column, as if the three days had been one long test."],
        solution=f"In all there are {pooled.tp} true positives and {pooled.fp} false ones, so "
        f"micro precision is {pooled.tp} / {pooled.tp + pooled.fp} = {pooled.precision:.3f}.",
    )


@exercise
def what_macro_averages(rng: RandomState) -> Choice:
    return Choice(
        question='Spot the mistake: *"For macro precision, average the confusion matrices of the '
        'runs cell by cell, and read precision from the result."* What is wrong?',
        answer="That recipe gives micro precision.",
        mistakes=[
            (
                "Nothing: adding the matrices gives micro, and averaging them gives macro.",
                "Dividing every count by the number of runs changes no ratio.",
            ),
            (
                "The matrices should be added up, since counts have to be whole numbers.",
                "The sum and the mean of the matrices have the very same precision.",
            ),
            (
                "Each matrix should first be weighted by its number of rows.",
                "Large runs already have large counts. Macro gives all runs an equal say.",
            ),
        ],
        hints=["Does the recipe divide TP by TP + FP before it combines the runs, or after?"],
        solution="Macro averages the ratios, and micro averages the counts. The mean matrix is "
        "the pooled matrix with every cell divided by the number of runs, which cancels.",
    )


@exercise
def write_macro_recall(rng: RandomState) -> Function:
    def my_macro_recall(counts: list[list[int]]) -> float:
        """The mean recall of the classes. Each row is an actual class."""
        recalls = [row[j] / sum(row) for j, row in enumerate(counts)]
        return sum(recalls) / len(recalls)

    return Function(
        question="Write macro recall, without evalkit. It gets a confusion matrix of any size as "
        "a list of rows. Rows are actual classes, columns are calls, and no row is all zeros.",
        answer=my_macro_recall,
        without_evalkit=True,
        cases=[
            ([[3, 0], [0, 2]],),
            ([[8, 0], [1, 1]],),
            (_sorting_office(rng)[0],),
            (rng.randint(1, 9, (4, 4)).tolist(),),
        ],
        mistakes=[
            (lambda m: ek.micro(_tables(m)).recall, "You pooled the counts, which is micro."),
            (lambda m: ek.macro(_tables(m)).precision, "You divided by columns: precision."),
        ],
        hints=["The recall of class j is `counts[j][j]` over the total of row j."],
        solution="Each row is divided by its own total before the classes meet, so the size of a "
        "class cancels. This is also balanced accuracy.",
    )


@exercise
def macro_above_micro(rng: RandomState) -> CounterExample:
    rule = (
        "The matrix must be square, with two classes or more. "
        "Each count is a whole number, and none is negative."
    )

    def recalls(counts: Matrix) -> tuple[float, float]:
        if len(counts) < 2 or any(len(row) != len(counts) for row in counts):
            raise ValueError(rule)
        if not all(count >= 0 and float(count).is_integer() for count in np.ravel(counts)):
            raise ValueError(rule)
        tables = _tables(counts)
        return ek.macro(tables).recall, ek.micro(tables).recall

    def measure(counts: Matrix) -> str:
        macro, micro = map(decimals, recalls(counts))
        return f"Your macro recall is {macro}, and your micro recall is {micro}."

    def lead(counts: Matrix) -> float:
        macro, micro = recalls(counts)
        return round(macro - micro, 12)

    return CounterExample(
        question='Refute the claim *"macro is the stricter average, so it is never the higher"*. '
        "Give a confusion matrix, with actual classes as rows, whose macro recall is at least "
        "0.3 above its micro recall.",
        form="a list of rows of counts, such as [[8, 2], [1, 4]]",
        rule=rule,
        answer=[[1, 8], [0, 1]],
        measure=measure,
        flaws=[
            Flaw(
                when=lambda m: np.isnan(lead(m)),
                diagnosis="A row of zeros is a class with no members, whose recall is undefined.",
                example=[[3, 1], [0, 0]],
            ),
            Flaw(
                when=lambda m: lead(m) <= 0,
                diagnosis="For macro to lead, a small class must do better than a large one.",
                example=[[9, 0], [1, 0]],
            ),
            Flaw(
                when=lambda m: lead(m) < 0.3,
                diagnosis="Macro leads. Now make the sizes, and the recalls, more unequal.",
                example=[[4, 4], [0, 2]],
            ),
        ],
        hints=["Micro follows the large class. Which class should the model be bad at?"],
        solution="Take `[[1, 8], [0, 1]]`. Macro recall is (1/9 + 1) / 2 = 0.556, and micro "
        "recall is 2 / 10. Macro is usually the lower only because models are usually worst at "
        "the classes of which they have seen least.",
    )
