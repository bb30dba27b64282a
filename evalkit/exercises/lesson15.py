"""Exercises for lesson 15: choosing metrics."""

from numpy.random import RandomState

import evalkit as ek
from evalkit.exercises import Choice, CounterExample, Flaw, Function, Number, exercise
from evalkit.metrics.properties import Metric, audit
from evalkit.tables import markdown_table


@exercise
def f1_for_free(rng: RandomState) -> Number:
    positives, negatives = rng.randint(60, 700), rng.randint(200, 900)
    c = ek.Confusion(tp=positives, fn=0, fp=negatives, tn=0)
    return Number(
        question=f"An invented paper reports an F1, and no baseline, on {positives} positives and "
        f"{negatives} negatives. What F1 does flagging every row get? Give three decimals.",
        answer=c.f1,
        share=True,
        mistakes=[
            (c.precision, "That is its precision. Combine it with its recall."),
            ((c.precision + 1) / 2, "That is the arithmetic mean. F1 is the harmonic one."),
            (0.5, "Guessing gets 0.5 in AUC. What it gets in F1 depends on the prevalence."),
            (0, "Flagging nothing gets 0. Flagging everything finds every positive."),
        ],
        hints=["Write down the four counts. Two are 0.", "F1 = 2TP / (2TP + FN + FP)."],
        solution=f"TP = {c.tp}, FP = {c.fp} and FN = 0, so F1 = {2 * c.tp} / {2 * c.tp + c.fp} = "
        f"{c.f1:.3f}. The paper's model has to beat that before it has shown anything.",
    )


@exercise
def price_that_swaps_winners(rng: RandomState) -> Number:
    fn, fp, saved, added = (rng.randint(*x) for x in [(2, 9), (3, 20), (3, 14), (20, 90)])
    rows = [["A", fn + saved, fp], ["B", fn, fp + added]]
    return Number(
        question="Two invented models are tried on the same test set.\n\n"
        f"{markdown_table(['model', 'misses', 'false alarms'], rows)}\n\nA false alarm costs 1. "
        "Above what price of a miss does B become the cheaper? Give two decimals.",
        answer=added / saved,
        tolerance=0.01,
        mistakes=[
            (saved / added, "That is upside down: it is the price of a false alarm, in misses."),
            ((fp + added) / fn, "That uses B alone. Compare the differences between A and B."),
            ((2 * fp + added) / (2 * fn + saved), "Subtract the models' counts. You added them."),
        ],
        hints=["Call the price c. Write each model's total cost, and set the two equal."],
        solution=f"B avoids {saved} misses for {added} more false alarms, so they tie at "
        f"{added} / {saved} = {added / saved:.2f}. You need not know the exact price to choose, "
        "but only which side of this it lies on.",
    )


@exercise
def enriching_a_paper(rng: RandomState) -> Choice:
    return Choice(
        question=f'Spot the mistake: *"We computed {rng.randint(9, 16)} metrics. To enrich '
        'the paper, we show the three that our model wins."* What should they have done?',
        answer="Fixed the list beforehand, and shown all of it.",
        mistakes=[
            (
                "Shown just one metric, the one with the clearest lead, to keep things simple.",
                "That picks by the result even harder, and one number hides too much.",
            ),
            (
                "Kept those three, and added a 95% interval to each of them.",
                "An interval does not know how many others were tried and thrown away.",
            ),
            (
                "Averaged all of the metrics into one overall score.",
                "That is one more metric, with mixed scales and weights that nobody chose.",
            ),
        ],
        hints=["How often would a model that is no better come first on a few of them?"],
        solution="Several metrics are good, because each shows what another hides. Choosing them "
        "by who wins turns luck into a finding. Fix the primary metric, and report losses too.",
    )


@exercise
def metric_for_the_job(rng: RandomState) -> Choice:
    jobs = {
        "Brier score": "An insurer multiplies each predicted chance of a claim by its size.",
        "MRR": "A spelling checker lists corrections, and the writer reads down to the right one.",
        "RMSE": "A grid forecasts demand for power. Twice the error costs it four times as much.",
        "MAE": "A courier predicts arrival times, and refunds the same for each minute of error.",
        "AUC": "A risk score goes to many clinics, which will each set their own threshold.",
    }
    suits = {
        "Brier score": "probabilities that will be taken at face value",
        "MRR": "a list whose reader stops at the first hit",
        "RMSE": "amounts, where harm grows faster than the error",
        "MAE": "amounts, where harm is in proportion to the error",
        "AUC": "scores whose order alone matters, with no threshold chosen",
    }
    answer = list(jobs)[rng.randint(len(jobs))]
    return Choice(
        question=f"{jobs[answer]} Which metric should lead the report?",
        answer=answer,
        mistakes=[(name, f"{name} is for {use}.") for name, use in suits.items() if name != answer],
        hints=["What does the model give, and what does its user do with that?"],
        solution=f"{answer} is for {suits[answer]}.",
    )


@exercise
def write_worst_class(rng: RandomState) -> Function:
    def worst_recall(y_true: list[int], y_pred: list[int]) -> float:
        """The recall of the class that is served worst."""
        recalls = []
        for label in set(y_true):
            calls = [p for y, p in zip(y_true, y_pred) if y == label]
            recalls.append(calls.count(label) / len(calls))
        return min(recalls)

    return Function(
        question="A speech recogniser promises to get at least a stated share of *every* command "
        "right. Write the metric that gives the largest share that it can promise. It gets two "
        "lists of whole numbers, with any number of classes.",
        answer=worst_recall,
        cases=[
            ([0, 1], [0, 1]),
            ([0, 0, 0, 1, 1], [0, 0, 0, 0, 1]),
            ([1, 1, 2, 2, 5, 5, 5], [1, 1, 2, 2, 5, 1, 2]),
            (rng.permutation([0, 1, 2] * 6).tolist(), rng.permutation([0, 1, 2] * 6).tolist()),
        ],
        mistakes=[
            (ek.accuracy, "That is accuracy, in which a large class can hide a small one."),
            (ek.balanced_accuracy, "That is the mean of the recalls. A promise needs the least."),
            (lambda y, p: worst_recall(p, y), "That is precision. Group by the true class."),
        ],
        hints=["Find each true class's share of right calls, and keep the smallest."],
        solution="It cannot be gamed by dropping a rare class. Its weakness is noise: the class "
        "with the fewest rows often decides it, so give it an interval.",
    )


@exercise
def design_a_metric(rng: RandomState) -> CounterExample:
    thorough, exact = (19, 1, 30, 50), (17, 3, 11, 69)

    def faults(metric: Metric) -> dict[str, str]:
        found = audit(metric, also=[thorough, exact]).faults
        return {name: x for name, x in found.items() if x and name != "guessers tie"}

    def measure(metric: Metric) -> str:
        first = [f"But {fault}." for fault in faults(metric).values()][:1]
        scores = f"Yours gives A {metric(*thorough):.3f} and B {metric(*exact):.3f}."
        return " ".join([scores, *first])

    def lacks(name: str, diagnosis: str, example: Metric) -> Flaw:
        return Flaw(when=lambda x: name in faults(x), diagnosis=diagnosis, example=example)

    return CounterExample(
        question=f"As (TP, FN, FP, TN), model A has {thorough} and model B has {exact}. Design a "
        "metric of the four counts, with higher being better, that puts A above B. On any test set "
        "with both classes it must be defined, give only a perfect model the top score, never fall "
        "when a mistake is mended, and stay the same when the negatives, or all rows, are doubled.",
        form="a function, such as lambda tp, fn, fp, tn: tp + tn",
        rule="It must give back one number. Use return, and not print.",
        answer=lambda tp, fn, fp, tn: 3 * tp / (tp + fn) + tn / (fp + tn),
        measure=measure,
        flaws=[
            lacks(
                "always defined",
                "It has no value on some tables. Divide only by the sizes of the classes.",
                lambda tp, fn, fp, tn: tp / (tp + fp),
            ),
            lacks(
                "only perfect wins",
                "A model with mistakes can do as well as a perfect one. Charge for both kinds.",
                lambda tp, fn, fp, tn: tp / (tp + fn),
            ),
            lacks(
                "mending never hurts",
                "Mending a mistake can lower it.",
                lambda tp, fn, fp, tn: -abs(fn - fp) - (fn + fp > 0),
            ),
            lacks(
                "ignores size",
                "It changes when all rows are doubled. Use shares, not counts.",
                lambda tp, fn, fp, tn: 20 * tp - fp,
            ),
            lacks(
                "ignores prevalence",
                "It changes when the negatives are doubled. Keep each ratio within one class.",
                lambda tp, fn, fp, tn: (tp + tn) / (tp + fn + fp + tn),
            ),
            Flaw(
                when=lambda x: x(*thorough) <= x(*exact),
                diagnosis="It has every property, but A is not ahead. What is A better at?",
                example=lambda tp, fn, fp, tn: tp / (tp + fn) + tn / (fp + tn),
            ),
        ],
        hints=[
            "Recall and specificity each ignore size and prevalence.",
            "Balanced accuracy weighs them equally. You need not.",
        ],
        solution="One answer is `lambda tp, fn, fp, tn: 3 * tp / (tp + fn) + tn / (fp + tn)`. You "
        "have just built a respectable metric to crown a chosen winner. Sound properties do not "
        "make a metric honest: its weights must come from the task, and before the results.",
    )
