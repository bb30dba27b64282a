"""Exercises for lesson 06: costs and cost curves."""

import numpy as np
from numpy.random import RandomState

import evalkit as ek
from evalkit.data.examples import rows_of
from evalkit.exercises import Choice, CounterExample, Flaw, Function, Number, exercise
from evalkit.metrics.cost import cost_line
from evalkit.tables import markdown_table

Mistakes = tuple[tuple[int, int], tuple[int, int]]


def _cost(counts: ek.Confusion, fn_cost: float, fp_cost: float = 1) -> float:
    return ek.cost_sensitive_error(*rows_of(counts), fn_cost=fn_cost, fp_cost=fp_cost)


@exercise
def cost_per_row(rng: RandomState) -> Number:
    tp, fn, fp = rng.randint(15, 40), rng.randint(3, 15), rng.randint(10, 50)
    c = ek.Confusion(tp=tp, fn=fn, fp=fp, tn=200 - tp - fn - fp)
    miss, alarm = rng.randint(6, 30), rng.randint(2, 5)
    cost = _cost(c, miss, alarm)
    table = markdown_table(
        ["", "rejected", "shipped"], [["cracked", c.tp, c.fn], ["sound", c.fp, c.tn]]
    )
    return Number(
        question=f"A camera inspects 200 invented castings.\n\n{table}\n\n"
        f"Shipping a cracked one costs {miss}, and rejecting a sound one costs {alarm}. "
        "What is the cost-sensitive error? Give three decimals.",
        answer=cost,
        mistakes=[
            (_cost(c, alarm, miss), "You swapped the costs. A shipped crack is the dear mistake."),
            (c.error_rate, "That is the error rate, in which every mistake costs 1."),
            (cost * c.n, "That is the total bill. Divide it among all the castings."),
            (cost / c.error_rate, "You divided by the mistakes. Divide by all the castings."),
        ],
        hints=["Two cells are mistakes. Multiply each by its own cost.", "Then divide by 200."],
        solution=f"{fn} cracked castings were shipped and {fp} sound ones rejected, so the cost is "
        f"({fn} × {miss} + {fp} × {alarm}) / 200 = {cost:.3f} for each casting.",
    )


@exercise
def break_even_probability(rng: RandomState) -> Number:
    miss, alarm = rng.randint(12, 60), rng.randint(2, 11)
    threshold = alarm / (alarm + miss)
    return Number(
        question="An invented model gives the true probability that a pump will fail this week. "
        f"A failure that nobody was sent to prevent costs {miss}. Sending an engineer to a sound "
        f"pump costs {alarm}. Right decisions cost nothing. From what probability upwards should "
        "you send one? Give three decimals.",
        answer=threshold,
        share=True,
        mistakes=[
            (0.5, "One half is right only when the two mistakes cost the same."),
            (1 - threshold, "You swapped the costs. A dear miss should lower the threshold."),
            (alarm / miss, "That is the threshold as odds, q / (1 − q). Solve for q."),
        ],
        hints=[
            f"Call the probability q. Staying away costs {miss} × q on average. And sending?",
            f"Solve {miss} × q = {alarm} × (1 − q).",
        ],
        solution=f"Staying away costs {miss}q on average, and sending costs {alarm}(1 − q). They "
        f"are equal at q = {alarm} / ({alarm} + {miss}) = {threshold:.3f}.",
    )


@exercise
def read_a_cost_line(rng: RandomState) -> Number:
    fpr, tpr = rng.randint(2, 40) / 100, rng.randint(50, 96) / 100
    prevalence, miss = rng.randint(1, 7) / 20, rng.randint(2, 13)
    x = ek.probability_cost(prevalence, fn_cost=miss, fp_cost=1)

    def height(fpr: float, tpr: float, x: float) -> float:
        return float(cost_line(fpr, tpr, x))

    return Number(
        question=f"At its threshold, an invented detector has FPR {fpr} and TPR {tpr}. It will "
        f"work where the prevalence is {prevalence}, a miss costs {miss} and a false alarm "
        "costs 1. What is its normalised cost there? Give three decimals.",
        answer=height(fpr, tpr, x),
        share=True,
        mistakes=[
            (height(fpr, tpr, prevalence), "That is the error rate: you left out the costs."),
            (height(fpr, 1 - tpr, x), "The line ends at FNR, which is 1 − TPR, and not at TPR."),
            (height(fpr, tpr, 1 - x), "Your line is backwards. FPR is at 0, and FNR is at 1."),
            (height(fpr, tpr, miss / (miss + 1)), "The probability cost needs the prevalence too."),
        ],
        hints=[
            "First find the probability cost x: the misses' share of the worst possible bill.",
            "The cost line is FPR × (1 − x) + (1 − TPR) × x.",
        ],
        solution=f"The probability cost is {prevalence} × {miss} / ({prevalence} × {miss} + "
        f"{1 - prevalence:.2f}) = {x:.4f}. The line's height there is {fpr} × {1 - x:.4f} + "
        f"{1 - tpr:.2f} × {x:.4f} = {height(fpr, tpr, x):.3f}.",
    )


@exercise
def who_assumes_equal_costs(rng: RandomState) -> Choice:
    return Choice(
        question='Spot the mistake: *"The confusion matrix assumes that all mistakes cost the '
        'same, so it is no use when they do not."* Which reply is right?',
        answer="The error rate assumes that, and the matrix suits any costs.",
        mistakes=[
            (
                "There is no mistake, since the matrix counts every error once.",
                "It counts the two kinds in separate cells. Which step adds them together?",
            ),
            (
                "The matrix assumes that only when the two classes are the same size.",
                "Class sizes change the counts. They put no price on any of them.",
            ),
            (
                "The cost matrix assumes that, and not the confusion matrix.",
                "The cost matrix is where you write down that the costs differ.",
            ),
        ],
        hints=["What do you need, besides the costs, to work out the cost-sensitive error?"],
        solution="The matrix keeps FN and FP apart, so you can price them as you like. It is the "
        "error rate, (FN + FP) / n, that adds them as equals.",
    )


@exercise
def where_to_choose_a_threshold(rng: RandomState) -> Choice:
    return Choice(
        question="A colleague trains a model, tries every threshold on the test rows, and reports "
        "the lowest cost found. What should you expect on new rows, at that threshold?",
        answer="A higher cost on average, since the threshold suits those rows.",
        mistakes=[
            (
                "The same cost on average, since the model never trained on the test rows.",
                "The model did not, but the threshold did. It was fitted to those rows' luck.",
            ),
            (
                "A lower cost on average, since the threshold has now been tuned.",
                "The reported cost already has all the gain from tuning, and some luck besides.",
            ),
            (
                "The same cost on average, if the prevalence stays the same.",
                "Even then, the lowest of many noisy figures tends to be one that was lucky.",
            ),
        ],
        hints=["Each threshold's measured cost is its true cost plus some luck. Which one wins?"],
        solution="Taking the minimum favours good luck, and new rows will not repeat it. Choose "
        "the threshold on validation rows, fix it, and only then measure on the test rows.",
    )


@exercise
def write_lowest_cost(rng: RandomState) -> Function:
    def my_lowest_cost(y_true: list[int], y_score: list[float], fn_cost: float) -> float:
        """The lowest cost per row that any threshold reaches. A false alarm costs 1."""
        y, s = np.array(y_true), np.array(y_score)
        bills = [fn_cost * np.sum(s[y == 1] < t) + np.sum(s[y == 0] >= t) for t in [np.inf, *s]]
        return min(bills) / len(y)

    def lowest(y: list[int], s: list[float], fn_cost: float, thresholds: list[float]) -> float:
        return min(_cost(ek.confusion_at(y, s, threshold=t), fn_cost) for t in thresholds)

    return Function(
        question="Without evalkit, find the lowest cost-sensitive error that any threshold "
        "reaches. You get a list of labels (1 or 0), a list of scores, and the cost of a miss. "
        "A false alarm costs 1, and a score at or above the threshold is called positive.",
        answer=my_lowest_cost,
        without_evalkit=True,
        cases=[
            ([1, 0], [0.4, 0.2], 5),
            ([1, 0, 1], [0.9, 0.6, 0.3], 5),
            ([0, 0, 1], [1.0, 0.6, 0.3], 1),
            ([1, 0], [0.5, 0.5], 3),
            (rng.permutation([1] * 4 + [0] * 8).tolist(), (rng.randint(0, 6, 12) / 5).tolist(), 2),
        ],
        mistakes=[
            (lambda y, s, c: lowest(y, s, c, [0.5]), "You tried only the threshold 0.5."),
            (lambda y, s, c: lowest(y, s, c, s), "Calling nobody positive can be the cheapest."),
            (lambda y, s, c: len(y) * my_lowest_cost(y, s, c), "Divide by the number of rows."),
        ],
        more_mistakes=[
            (
                lambda y, s, c: lowest(y, s, c, [t for t in [np.inf, *s] if t > min(s)]),
                "You never predict every row positive. A score equal to the threshold is positive "
                "too.",
            ),
        ],
        hints=[
            "Only the scores themselves are worth trying as thresholds, and one more.",
            "The extra one is above every score: `np.inf`.",
        ],
        solution="Nothing changes between one score and the next, so the scores and infinity "
        "cover every case. On real work, run this search on validation rows.",
    )


@exercise
def more_accurate_yet_dearer(rng: RandomState) -> CounterExample:
    rule = "FN runs from 0 to 20, and FP from 0 to 80, in whole numbers."
    miss = rng.randint(3, 10)

    def both(example: Mistakes) -> list[ek.Confusion]:
        first, second = example
        if not all(fn in range(21) and fp in range(81) for fn, fp in example):
            raise ValueError(rule)
        return [ek.Confusion(tp=20 - fn, fn=fn, fp=fp, tn=80 - fp) for fn, fp in (first, second)]

    return CounterExample(
        question='Refute the claim *"the more accurate model is the cheaper one"*. Of 100 rows, 20 '
        f"are positive. A miss costs {miss} and a false alarm 1. Give the mistakes of two models, "
        "so that the first has the higher accuracy, and costs at least twice as much.",
        form="(FN, FP) for each model, such as ((2, 10), (4, 30))",
        rule=rule,
        answer=((10, 0), (0, 11)),
        measure=lambda x: " ".join(
            f"The {name} has accuracy {c.accuracy:.2f} and cost {_cost(c, miss):.2f}."
            for name, c in zip(["first", "second"], both(x))
        ),
        flaws=[
            Flaw(
                when=lambda x: both(x)[0].accuracy <= both(x)[1].accuracy,
                diagnosis="The first model must make fewer mistakes in all.",
                example=((10, 10), (1, 1)),
            ),
            Flaw(
                when=lambda x: _cost(both(x)[0], miss) < 2 * _cost(both(x)[1], miss),
                diagnosis="Give the first model more of the dear mistakes, and the second fewer.",
                example=((2, 10), (4, 30)),
            ),
        ],
        hints=["Let one model make only misses, and the other only false alarms."],
        solution=f"Take `((10, 0), (0, 11))`. The first makes 10 mistakes and the second 11, yet "
        f"their bills are {10 * miss} and 11.",
    )
