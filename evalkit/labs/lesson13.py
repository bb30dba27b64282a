"""Labs for lesson 13: comparing two models."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter
from scipy.stats import binom

import evalkit as ek
from evalkit.data.equal_learners import LEARNERS, two_classifiers
from evalkit.labs import Menu, Slider, drag, false_alarms, is_narrow, lab
from evalkit.labs.parts import folded, room_for
from evalkit.plots import marks, style
from evalkit.plots.classification import matrix_axes
from evalkit.plots.two_models import KEPT, REJECTED, ZONE, draw_rejection_region, rejection_axes
from evalkit.tables import shown

PROMISE = 0.3
ALPHA = Menu("α", options=(0.01, 0.05, 0.1), value=0.05)
RECENT = 40  # How many trials are drawn one by one.


def _promise_stage(figure: Figure) -> Sequence[Axes]:
    kept, broken = figure.subplots(1, 2, sharey=True)
    for ax in (kept, broken):
        ax.set(xlim=(-0.06, 1.06), ylim=(0, 1.3), yticks=[], xlabel="error rate on the test rows")
    kept.set(title="If the promised 0.3 is true", ylabel="relative chance")
    broken.set_title("If the true rate is worse")
    kept.plot([], [], **style.CURRENT, label="observed")
    region = Patch(**{**ZONE, "facecolor": style.ORANGE, "label": "rejection region"})
    figure.legend(handles=[region, *kept.lines], ncols=2, loc="outside lower center")
    return kept, broken


@lab(
    title="The rejection region",
    question="Is an error rate of 0.4 enough to reject a promise of 0.3?",
    alt="The chance of each error rate on a test set if the promise is kept, and if it is broken. "
    "The rates at which the binomial test rejects the promise are hatched in both.",
    stage=_promise_stage,
    controls={
        "observed": Slider("observed error rate", low=0, high=1, step=0.1, value=0.6),
        "rows": Menu("test rows", options=(10, 20, 50, 100, 200), value=10),
        "alpha": ALPHA,
        "worse": Slider("the worse rate", low=0.35, high=0.8, step=0.05, value=0.5),
    },
    presets={
        "4 of 10": {"observed": 0.4},
        "5 of 10": {"observed": 0.5},
        "40 of 100": {"observed": 0.4, "rows": 100},
        "Stricter": {"alpha": 0.01},
    },
)
def binomial_rejection(
    axes: Sequence[Axes], observed: float, rows: int, alpha: float, worse: float
) -> str:
    errors, counts = round(observed * rows), np.arange(rows + 1)
    test = ek.binomial_test(errors, rows, error_rate=PROMISE)
    rejected = test.null_distribution.pvalue(counts) <= alpha
    first, alarms = counts[rejected][0], []
    for ax, rate in zip(axes, [PROMISE, worse]):
        chance = binom.pmf(counts, rows, rate)
        alarms.append(chance[rejected].sum())
        edge, height = (first - 0.5) / rows, chance / chance.max()
        marks.bars(ax, [(edge + 1.06) / 2], 0, 1.3, 1.06 - edge, **ZONE)
        for side, look in [(~rejected, KEPT), (rejected, REJECTED)]:
            bars = side & (height > 0.001)
            marks.bars(ax, counts[bars] / rows, 0, height[bars], 0.8 / rows, snap=False, **look)
    axes[0].plot([observed] * 2, [0, 1.2], **{**style.CURRENT, "linestyle": "-"}, markevery=[1])
    drag(axes[0], "observed", 1.2, line=True)
    axes[1].plot([worse] * 2, [0, 1.2], **style.REFERENCE)
    drag(axes[1], "worse", 1.2, line=True)
    verdict = "reject" if test.pvalue <= alpha else "do not reject"
    return (
        f"{errors} errors in {rows}: p = {shown(test.pvalue, 3)}, so {verdict} the promise. "
        f"The region starts at {first} errors.\n"
        f"It catches {alarms[0]:.1%} of kept promises (false alarms), "
        f"and {alarms[1]:.1%} of models whose true rate is {worse:g} (power)."
    )


def _mcnemar_stage(figure: Figure) -> Sequence[Axes]:
    table, coin = figure.subplots(1, 2, width_ratios=[2, 5])
    matrix_axes(table, ["right", "wrong"]).set(xlabel="model B", ylabel="model A")
    marks.bars(table, [1, 0], [-0.5, 0.5], [0.5, 1.5], 1, facecolor=style.SKY, zorder=0)
    rejection_axes(coin, "disagreements won by B", -1, 50, 0.3).set_ylabel("chance, by a fair coin")
    return table, coin


@lab(
    title="McNemar's table",
    question="With both accuracies fixed, what else can move the p-value?",
    alt="A table of the rows that both models, one model or neither gets right, beside the "
    "chances of a fair coin sharing out the disagreements in each way.",
    stage=_mcnemar_stage,
    controls={
        "only_b": Slider("only B is right", low=0, high=20, step=1, value=1),
        "lead": Slider("A's lead, in rows", low=0, high=30, step=1, value=10),
        "rows": Menu("test rows", options=(200, 2000, 20000), value=200),
    },
    presets={
        "25 to 15": {"only_b": 15},
        "A big test set": {"rows": 20000},
        "5 to 0": {"only_b": 0, "lead": 5},
        "6 to 0": {"only_b": 0, "lead": 6},
    },
)
def mcnemar_table(axes: Sequence[Axes], only_b: int, lead: int, rows: int) -> str:
    table, coin = axes
    only_a, a_wrong = only_b + lead, rows // 10
    counts = (rows - a_wrong - only_a, only_a, only_b, a_wrong - only_b)
    for (row, column), count in zip(np.ndindex(2, 2), counts):
        table.text(column, row, f"{count:,}", ha="center", va="center", size="large")
    truth, a, b = two_classifiers(*counts)
    test = ek.mcnemar(truth, a, b)
    tosses = only_a + only_b
    coin.set_xlim(-1, room_for(only_a + 1, [7, 13, 21, 35, 52]))
    top = room_for(1.1 * binom.pmf(tosses // 2, tosses, 0.5), [0.15, 0.28, 0.55, 1.1])
    coin.set_ylim(0, top)
    drag(coin, "only_b", 0.94 * top, line=True)
    draw_rejection_region(coin, test, alpha=0.05)
    verdict = "reject" if test.pvalue <= 0.05 else "do not reject"
    return (
        f"Accuracy: A {ek.accuracy(truth, a):.2%} and B {ek.accuracy(truth, b):.2%}. "
        f"The disagreements go {only_a} to {only_b}.\n"
        f"p = {shown(test.pvalue)}, so at α = 0.05 {verdict} equal accuracy."
    )


def _alarms_stage(figure: Figure) -> Sequence[Axes]:
    for learner, advantage in product(LEARNERS, false_alarms.ADVANTAGES):
        false_alarms.pvalues(learner, advantage)  # Simulate now, so that no control lags.
    if is_narrow(figure):
        figure.set_figheight(1.9 * figure.get_figwidth())
        rates, recent = figure.subplots(2, 1, sharey=True)
    else:
        recent, rates = figure.subplots(1, 2, sharey=True, width_ratios=[2, 3])
    tests = false_alarms.TESTS
    recent.set(xlim=(0, RECENT + 1), ylim=(len(tests) - 0.5, -0.5), xticks=[])
    recent.set(title="× is an alarm", xlabel=folded(figure, f"the latest trials,\nup to {RECENT}"))
    recent.set_yticks(range(len(tests)), [folded(figure, x.replace(", ", ",\n")) for x in tests])
    rates.set(
        xlim=(0, 1),
        xticks=[0, 0.25, 0.5, 0.75, 1],
        title="Alarm rate",
    )
    rates.set_xlabel(folded(figure, "95% intervals;\nthe dotted line is α"))
    rates.xaxis.set_major_formatter(PercentFormatter(1))
    for ax in (recent, rates):
        marks.bars(ax, [0], [-0.5, 1.5, 3.5, 5.5], [0.5, 2.5, 4.5, 6.5], 99, facecolor="#F4F4F4")
    return recent, rates


@lab(
    title="Tests on trial",
    question="When two learners are truly equal, how often does each test say that they differ?",
    alt="For seven tests, the simulated trials in which each raised an alarm, and the share of "
    "such trials with its interval, against the level that the tests promise.",
    stage=_alarms_stage,
    controls={
        "trials": Menu("trials", options=(10, 20, 50, 100, 200, 500, 1000), value=1000),
        "advantage": Menu("A's advantage", options=false_alarms.ADVANTAGES, value=0),
        "alpha": ALPHA,
        "learner": Menu("learner", options=LEARNERS, value=LEARNERS[0]),
    },
    presets={
        "1-NN": {"learner": "1-NN"},
        "Only 20 trials": {"trials": 20},
        "A is better": {"advantage": 0.5},
        "A is far better": {"advantage": 1.5},
    },
)
def false_alarm_rates(
    axes: Sequence[Axes], trials: int, advantage: float, alpha: float, learner: str
) -> str:
    recent, rates = axes
    alarms = false_alarms.pvalues(learner, advantage)[:trials] <= alpha
    trial, test = np.nonzero(alarms[-RECENT:])
    recent.plot(trial + 1, test, "x", color=style.ORANGE, markersize=6, markeredgewidth=1.5)

    shares, rows = [false_alarms.share(column) for column in alarms.T], np.arange(alarms.shape[1])
    middle, low, high = np.array([(x.estimate, x.low, x.high) for x in shares]).T
    rates.set_xlim(0, room_for(high.max(), [0.25, 0.65, 1]) * (1.4 if is_narrow(rates) else 1.17))
    rates.axvline(alpha, **style.REFERENCE)
    marks.strokes(rates, [low, high], [rows, rows], color=style.BLUE, marker="|", markersize=12)
    rates.plot(middle, rows, "o", color=style.INK, markersize=4)
    for row in range(len(rows)):
        rates.text(
            max(high[row], alpha) + 0.02, row, f"{middle[row]:.1%}", va="center", size="small"
        )

    a, b = (side.hold_outs.mean() for side in false_alarms.rivals(learner, advantage))
    accuracy = f"mean accuracy {a:.1%} and {b:.1%}"
    if advantage:
        return (
            f"A is truly better than B ({accuracy}), so these shares are the tests' power.\n"
            f"It runs from {middle.min():.1%} to {middle.max():.1%}. Trust it only in a test "
            "that keeps to α when the learners are equal."
        )
    return (
        f"A and B are truly equal ({accuracy}), so every alarm is false.\n"
        f"Tests with their whole interval above α: {np.sum(low > alpha)} of {len(rows)}."
    )
