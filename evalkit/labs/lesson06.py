"""Labs for lesson 06: costs and cost curves."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import evalkit as ek
from evalkit.data import examples
from evalkit.data.door import door_visitors
from evalkit.labs import Menu, Slider, Switch, drag, lab
from evalkit.labs.parts import drag_along_roc, key, room_for
from evalkit.metrics.cost import cost_line
from evalkit.plots import style
from evalkit.plots.classification import roc_axes
from evalkit.plots.cost_lines import draw_cost_lines, draw_equal_cost, hull_corners

FLU, DOOR = examples.flu_scores(), door_visitors()
FLU_ROC, DOOR_ROC = ek.roc_curve(*FLU), ek.roc_curve(*DOOR)
CORNERS, ENVELOPE = hull_corners(*DOOR)[1:-1], ek.cost_curve(*DOOR)
LETTERS = "ABCD"  # Each names a corner of the hull, and the stretch of the envelope that it owns.
CORNER_THRESHOLDS = np.floor(20 * DOOR_ROC.thresholds[CORNERS]) / 20  # Stops of the slider.
THRESHOLDS = np.arange(101) / 100
DOOR_THRESHOLD = Slider("threshold", low=0, high=1, step=0.05, value=0.65)
SHARE = Slider("share of strangers", low=0.05, high=0.95, step=0.05, value=0.4)

BEST: dict[str, Any] = {"color": style.GREEN, "marker": "*", "markersize": 19, "linestyle": "none"}
HULL: dict[str, Any] = {"color": style.GREEN, "linestyle": "--"}
OWN_LINE: dict[str, Any] = {"color": style.INK, "linewidth": 2.5}
OTHER_LINES: dict[str, Any] = {"color": "#B8B8B8", "linewidth": 1}


@cache
def _flu_costs(fn_cost: float) -> np.ndarray:
    """The cost per patient at each of `THRESHOLDS`."""
    truth, score = FLU
    calls = (score >= t for t in THRESHOLDS)
    return np.array([ek.cost_sensitive_error(truth, c, fn_cost=fn_cost, fp_cost=1) for c in calls])


def _flu_stage(figure: Figure) -> Sequence[Axes]:
    valley, square = figure.subplots(1, 2, width_ratios=[3, 2])
    valley.set(xlim=(-0.01, 1.01), ylim=(-0.05, 1.3), ylabel="cost per patient")
    valley.set(xlabel="← call all     threshold     call none →")
    valley.set_title("A false alarm costs 1")
    valley.plot([], [], **style.CURRENT, label="your threshold")
    valley.plot([], [], **BEST, label="the cheapest")
    roc_axes(square).set_title("On the ROC curve")
    square.plot(FLU_ROC.fpr, FLU_ROC.tpr, color=style.BLUE)
    square.plot([], [], **HULL, label="the same bill")
    key(figure)
    return valley, square


@lab(
    title="The cheapest threshold",
    question="As a miss gets dearer, does the cheapest threshold rise or fall?",
    alt="The cost per patient at every threshold, a valley with a star at its lowest point, beside "
    "the ROC curve, which a straight line of equal cost touches at the same threshold.",
    stage=_flu_stage,
    controls={
        "fn_cost": Menu("cost of a miss", options=[0.2, 0.5, 1, 2, 3, 5, 10, 20], value=1),
        "threshold": Slider("your threshold", low=0, high=1, step=0.01, value=0.5),
    },
    presets={
        "Cheap miss": {"fn_cost": 0.2},
        "The clinic": {"fn_cost": 5},
        "Care home": {"fn_cost": 20},
    },
)
def cheapest_threshold(axes: Sequence[Axes], fn_cost: float, threshold: float) -> str:
    valley, square = axes
    costs = _flu_costs(fn_cost)
    cheapest = THRESHOLDS[np.isclose(costs, costs.min())][-1]
    valley.plot(THRESHOLDS, costs, color=style.BLUE, drawstyle="steps-pre")
    top = room_for(costs.max(), [0.9, 1.3])
    valley.set_ylim(-0.04 * top, top)
    drag(valley, "threshold", costs[round(100 * threshold)])
    drag_along_roc(square, FLU_ROC, "threshold", THRESHOLDS)
    lines = []
    for name, t, look in [("Cheapest", cheapest, BEST), ("Yours", threshold, style.CURRENT)]:
        c, cost = ek.confusion_at(*FLU, threshold=t), costs[round(100 * t)]
        valley.plot(t, cost, **look)
        square.plot(c.fpr, c.recall, **look, zorder=3)
        lines.append(
            f"{name}, at {t:.2f}: (FN × {fn_cost:g} + FP × 1) / n = "
            f"({c.fn} × {fn_cost:g} + {c.fp} × 1) / 100 = {cost:.3f}"
            + (", off the top of the chart." if cost > valley.get_ylim()[1] else ".")
        )
    c = ek.confusion_at(*FLU, threshold=cheapest)
    x = ek.probability_cost(FLU[0].mean(), fn_cost=fn_cost, fp_cost=1)
    draw_equal_cost(square, c.fpr, c.recall, x, **HULL)
    return "\n".join(lines)


def _door_stage(figure: Figure) -> Sequence[Axes]:
    queue, square, plane = figure.subplots(1, 3, width_ratios=[1.7, 3.4, 4.9])
    truth, score = DOOR
    queue.plot(np.zeros(10), score[truth == 0], **style.NEGATIVE, markersize=8)
    queue.plot(np.ones(10), score[truth == 1], **style.POSITIVE, markersize=9)
    queue.set(xlim=(-0.5, 1.7), ylim=(-0.04, 1.04), ylabel="score", title="A threshold")
    queue.set_xticks([0, 1], ["staff", "stranger"])
    roc_axes(square).set_title("is an ROC point")
    square.plot(DOOR_ROC.fpr, DOOR_ROC.tpr, ".-", color=style.BLUE, linewidth=1.5)
    plane.set(xlim=(0, 1), title="and a line")
    return queue, square, plane


def _draw_threshold(axes: Sequence[Axes], threshold: float, x: float) -> ek.Confusion:
    """One threshold in all three panels, with a diamond on its line at x."""
    queue, square, plane = axes
    c = ek.confusion_at(*DOOR, threshold=threshold)
    queue.axhspan(threshold, 1.04, color=style.INK, alpha=0.08, linewidth=0)
    queue.plot([-0.5, 1.3], [threshold] * 2, "-", **OWN_LINE)
    square.plot(c.fpr, c.recall, **style.CURRENT, zorder=4)
    drag(queue, 0.5, "threshold", line=True)
    drag_along_roc(square, DOOR_ROC, "threshold", DOOR_THRESHOLD.stops())
    draw_cost_lines(plane, c.fpr, c.recall, **OWN_LINE, zorder=3)
    plane.axvline(x, **style.REFERENCE)
    plane.plot(x, cost_line(c.fpr, c.recall, x), **style.CURRENT, zorder=4)
    return c


def _error_stage(figure: Figure) -> Sequence[Axes]:
    axes = _door_stage(figure)
    axes[2].set(xlim=(-0.18, 1.18), ylim=(-0.08, 1.08), ylabel="error rate")
    axes[2].set(xlabel="share of strangers at the door", xticks=np.arange(6) / 5)
    return axes


@lab(
    title="A point becomes a line",
    question="As the threshold falls, which end of the line goes up, and which goes down?",
    alt="Twenty visitors cut by a threshold, the ROC point that it gives, and its error rate "
    "against the share of strangers: a straight line from FPR on the left to FNR on the right.",
    stage=_error_stage,
    controls={
        "threshold": DOOR_THRESHOLD,
        "prevalence": Slider("share of strangers", low=0, high=1, step=0.05, value=0.2),
        "trail": Switch("keep earlier lines", value=True),
    },
    presets={
        "One line": {"trail": False},
        "Stop nobody": {"threshold": 1},
        "Stop everybody": {"threshold": 0, "trail": False},
        "Every line": {"threshold": 0},
    },
)
def error_line(axes: Sequence[Axes], threshold: float, prevalence: float, trail: bool) -> str:
    _, square, plane = axes
    if trail:
        passed = DOOR_ROC.thresholds >= threshold
        draw_cost_lines(plane, DOOR_ROC.fpr[passed], DOOR_ROC.tpr[passed], **OTHER_LINES)
    c = _draw_threshold(axes, threshold, prevalence)
    drag(plane, "prevalence", float(cost_line(c.fpr, c.recall, prevalence)), line=True)
    fnr = 1 - c.recall
    ends = [(0, "FPR", c.fpr, style.NEGATIVE), (1, "FNR", fnr, style.POSITIVE)]
    for x, name, rate, look in ends:
        plane.plot(x, rate, **look, markersize=11, zorder=3)
        plane.text(1.2 * x - 0.1, rate, name, color=look["color"], ha="center", va="center")
    square.plot([0, c.fpr], [c.recall] * 2, "-", color=style.BLUE, linewidth=6, alpha=0.5)
    square.plot([c.fpr] * 2, [c.recall, 1], "-", color=style.ORANGE, linewidth=6, alpha=0.5)
    return (
        f"Threshold {threshold:.2f} stops {c.fp} of 10 staff (FPR {c.fpr:.1f}) and lets in "
        f"{c.fn} of 10 strangers (FNR {fnr:.1f}).\n"
        f"Error rate = {c.fpr:.1f} × {1 - prevalence:.2f} + {fnr:.1f} × {prevalence:.2f} = "
        f"{cost_line(c.fpr, c.recall, prevalence):.3f}."
    )


def _envelope_stage(figure: Figure) -> Sequence[Axes]:
    queue, square, plane = axes = _door_stage(figure)
    plane.set(ylim=(0, 0.72), xlabel="probability cost", ylabel="normalised cost")
    plane.set_title("and a line over the envelope")
    draw_cost_lines(plane, DOOR_ROC.fpr, DOOR_ROC.tpr, **OTHER_LINES)
    x, y = ENVELOPE.probability_cost, ENVELOPE.normalized_cost
    plane.fill_between(x, y, color=style.GREEN, alpha=0.12, linewidth=0)
    plane.plot(x, y, **HULL)
    plane.vlines(x, 0, y, color=style.GREEN, linewidth=0.8)
    fpr, tpr = DOOR_ROC.fpr[CORNERS], DOOR_ROC.tpr[CORNERS]
    square.plot([0, *fpr, 1], [0, *tpr, 1], **HULL)
    square.plot(fpr, tpr, "o", color=style.GREEN, markersize=8)
    square.set(xlim=(-0.16, 1.04), ylim=(-0.04, 1.16))
    queue.hlines(CORNER_THRESHOLDS, -0.5, 1.3, **HULL, linewidth=1)
    for i, letter in enumerate(LETTERS):
        plane.text(x[i : i + 2].mean(), 0.02, letter, ha="center", weight="bold")
        square.text(fpr[i] - 0.04, tpr[i] + 0.04, letter, ha="right", weight="bold")
        queue.text(1.35, CORNER_THRESHOLDS[i], letter, va="center", weight="bold")
    square.plot([], [], **style.CURRENT, label="yours")
    square.plot([], [], **BEST, label="cheapest")
    square.legend(loc="lower right", borderaxespad=0, handletextpad=0.2)
    return axes


@lab(
    title="The cost curve",
    question="When a miss gets dearer, what moves: the lines, the envelope, or neither?",
    alt="One threshold shown three ways: among twenty visitors, as an ROC point, and as a cost "
    "line. The four lettered corners of the ROC hull are the four stretches of the lower envelope.",
    stage=_envelope_stage,
    controls={
        "threshold": DOOR_THRESHOLD,
        "prevalence": SHARE,
        "fn_cost": Menu("cost of a miss", options=[0.2, 0.5, 1, 2, 5, 12, 20, 50], value=1),
    },
    presets={
        "In a dent": {"threshold": 0.55},
        "Office": {"prevalence": 0.1},
        "Laboratory": {"prevalence": 0.1, "fn_cost": 12},
        "Vault": {"prevalence": 0.1, "fn_cost": 50},
    },
)
def cost_envelope(axes: Sequence[Axes], threshold: float, prevalence: float, fn_cost: float) -> str:
    _, square, plane = axes
    x = ek.probability_cost(prevalence, fn_cost=fn_cost, fp_cost=1)
    c = _draw_threshold(axes, threshold, x)
    fpr, tpr = DOOR_ROC.fpr[CORNERS], DOOR_ROC.tpr[CORNERS]
    costs, own = cost_line(fpr, tpr, x), cost_line(c.fpr, c.recall, x)
    best = np.flatnonzero(np.isclose(costs, costs.min()))
    square.plot(fpr[best], tpr[best], **BEST, zorder=3)
    plane.plot(x, costs.min(), **BEST, zorder=3)
    places = [ek.probability_cost(p, fn_cost=fn_cost, fp_cost=1) for p in SHARE.stops()]
    drag(plane, ("prevalence", places), float(own), line=True)

    owns = "not at a lettered corner, so its line owns no stretch of the envelope"
    for i in np.flatnonzero((fpr == c.fpr) & (tpr == c.recall)):
        xs, ys = ENVELOPE.probability_cost[i : i + 2], ENVELOPE.normalized_cost[i : i + 2]
        plane.fill_between(xs, ys, color=style.GREEN, alpha=0.4, linewidth=0)
        owns = f"corner {LETTERS[i]}, whose line is the envelope from {xs[0]:.2f} to {xs[1]:.2f}"
    winners = " or ".join(LETTERS[i] for i in best)
    return (
        f"Threshold {threshold:.2f} is {owns}.\n"
        f"At probability cost {x:.3f}{' (equal costs: just the share)' * (fn_cost == 1)}, "
        f"yours costs {own:.3f}. The cheapest is {winners}, at {costs.min():.3f}."
    )
