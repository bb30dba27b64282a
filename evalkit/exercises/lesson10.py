"""Exercises for lesson 10: clustering."""

import numpy as np
from numpy.random import RandomState

import evalkit as ek
from evalkit.exercises import Choice, CounterExample, Flaw, Function, Number, exercise
from evalkit.metrics.clustering import Clusters
from evalkit.tables import markdown_table, shown

Example = tuple[list[int], list[int]]


def _three_clusters(rng: RandomState, sizes: list[int]) -> tuple[np.ndarray, np.ndarray, str]:
    """Whole numbers in rising order, their clusters, and the words for both."""
    x, labels = np.cumsum(rng.randint(1, 10, sum(sizes))), np.repeat(range(3), sizes)
    sets = ["{" + ", ".join(map(str, x[labels == i])) + "}" for i in range(3)]
    return x, labels, f"Points on a line form three clusters: {sets[0]}, {sets[1]} and {sets[2]}."


@exercise
def davies_bouldin_by_hand(rng: RandomState) -> Number:
    x, labels, words = _three_clusters(rng, [2, 2, 2])
    spread, rival, gap = Clusters(x, labels).worst_rivals()
    worst, answer = (spread + rival) / gap, ek.davies_bouldin(x, labels)
    ratios = (f"({s:g} + {r:g}) / {d:g}" for s, r, d in zip(spread, rival, gap))
    return Number(
        question=f"{words} Find the Davies-Bouldin index, to three decimals.",
        answer=answer,
        mistakes=[
            (worst.max(), "That is the worst pair of all. Average each cluster's own worst."),
            (worst.sum(), "You added the three worst ratios. Now divide by three."),
            (2 * answer, "You used diameters. A spread is the mean distance to the centre."),
            (np.mean(spread / gap), "Each ratio has two spreads on top: add the rival's."),
        ],
        hints=[
            "Two points have their centre half way between them, and half their gap as spread.",
            "For each pair of clusters, divide the sum of the spreads by the gap between centres. "
            "Each cluster then keeps the larger of its two ratios.",
        ],
        solution=f"The three clusters' worst ratios are {', '.join(ratios)}. "
        f"Their mean is {answer:.3f}.",
    )


@exercise
def silhouette_of_a_point(rng: RandomState) -> Number:
    x, labels, words = _three_clusters(rng, [2, 3, 2])
    at, clusters = rng.randint(2, 5), Clusters(x, labels)
    a, b = (float(each[at]) for each in clusters.own_and_nearest())
    answer, away = float(clusters.silhouettes()[at]), abs(x - x[at])[labels != 1]

    def score(own: float, other: float) -> float:
        return (other - own) / max(own, other)

    return Number(
        question=f"{words} Find the silhouette of the point {x[at]}, to three decimals.",
        answer=answer,
        share=True,
        mistakes=[
            (score(a * 2 / 3, b), "For a, leave out the point itself: divide by two, not three."),
            (score(a, away.mean()), "For b, use the nearest other cluster alone, not both."),
            (score(a, away.min()), "b is a mean over a whole cluster, not its closest point."),
            (-answer, "The sign is wrong. The top is b − a, so that a snug point scores high."),
        ],
        hints=[
            f"a is the mean distance from {x[at]} to the other two points of its cluster.",
            "Find its mean distance to each of the other clusters. The smaller one is b.",
        ],
        solution=f"Here a = {a:g} and b = {b:g}, so the silhouette is "
        f"({b:g} − {a:g}) / {max(a, b):g} = {answer:.3f}.",
    )


@exercise
def rand_from_a_table(rng: RandomState) -> Number:
    counts = rng.randint(0, 4, (2, 3))
    counts[[0, 1, 1], [0, 1, 2]] += rng.randint(1, [16, 12, 4])  # Each cluster has its genre.
    classes, labels = np.divmod(np.repeat(range(6), counts.ravel()), 3)
    c, answer = ek.pair_confusion(classes, labels), ek.rand_index(classes, labels)
    table = markdown_table(
        ["", "cluster 1", "cluster 2", "cluster 3"], [["jazz", *counts[0]], ["folk", *counts[1]]]
    )
    return Number(
        question=f"An invented playlist of {len(labels)} songs falls into three clusters.\n\n"
        f"{table}\n\nFind the Rand index against the genres, to three decimals.",
        answer=answer,
        share=True,
        mistakes=[
            (c.tp / c.n, "Pairs that both sides keep apart are agreements too. Add TN."),
            (ek.pair_jaccard(classes, labels), "That is the Jaccard index, which leaves out TN."),
            (ek.purity(classes, labels), "That is purity. The Rand index counts pairs of songs."),
            (1 - answer, "That is the share of pairs on which the two sides disagree."),
        ],
        hints=[
            "A group of m songs holds m(m − 1) / 2 pairs.",
            "Pairs within a cell are TP. Pairs within a row are TP + FN, and pairs within a "
            "column are TP + FP. All other pairs are TN.",
        ],
        solution=f"There are {c.n} pairs. The cells hold {c.tp}, the rows {c.tp + c.fn} and the "
        f"columns {c.tp + c.fp}. So FN = {c.fn}, FP = {c.fp} and TN = {c.tn}, and the Rand index "
        f"is ({c.tp} + {c.tn}) / {c.n} = {answer:.3f}.",
    )


@exercise
def tightest_wins(rng: RandomState) -> Choice:
    most = rng.randint(8, 16)
    return Choice(
        question=f'Spot the mistake: *"We tried 2 to {most} clusters. Compactness was best at '
        f'{most}, so our customers are of {most} kinds."*',
        answer="The largest K tends to win, whatever the data.",
        mistakes=[
            (
                f"They stopped too soon, and should go past {most} until compactness turns.",
                "It goes on improving until each customer is alone, and it is 0.",
            ),
            (
                "Compactness cannot be computed without the customers' true kinds.",
                "It is an internal index. It needs only the points and their clusters.",
            ),
            (
                "They should have chosen K by purity, which has an upper limit of 1.",
                "Purity needs classes, and it too is perfect when each point is alone.",
            ),
        ],
        hints=["What is the compactness when every point has a cluster to itself?"],
        solution="More centres leave the points nearer to one, even in an even scatter. Use an "
        "index that also charges for clusters being close, such as the silhouette, and compare it "
        "with what data without groups would get.",
    )


@exercise
def what_labels_can_prove(rng: RandomState) -> Choice:
    return Choice(
        question="A clustering of thousands of news stories has an ARI of "
        f"{rng.randint(1, 4) / 100} against the newspapers that printed them. What follows?",
        answer="The clusters do not follow the newspapers.",
        mistakes=[
            (
                "The clusters are no more useful than random ones.",
                "They might match the topics perfectly. You checked one grouping of many.",
            ),
            (
                "Nothing, since it is illogical to judge clusters by outside labels.",
                "Labels are not the truth, but agreement with them is a fact that you can measure.",
            ),
            (
                "The clusters are loose, and overlap one another.",
                "ARI never sees a distance. That is a question for an internal index.",
            ),
        ],
        hints=["In how many sensible ways could you group news stories?"],
        solution="An external index measures agreement with one chosen grouping. If you hoped "
        "for topics, it is good news that the clusters do not follow each paper's house style.",
    )


@exercise
def write_purity(rng: RandomState) -> Function:
    def my_purity(y_true: list[int], labels: list[int]) -> float:
        """The share of points that belong to the commonest class in their cluster."""
        total = 0
        for cluster in set(labels):
            members = [y for y, label in zip(y_true, labels) if label == cluster]
            total += max(members.count(y) for y in members)
        return total / len(y_true)

    def unweighted(y_true: list[int], labels: list[int]) -> float:
        members = (np.array(y_true)[np.equal(labels, cluster)] for cluster in set(labels))
        return float(np.mean([np.bincount(x).max() / len(x) for x in members]))

    return Function(
        question="Write purity, without evalkit. It gets a list of classes and a list of "
        "clusters, both of whole numbers.",
        answer=my_purity,
        without_evalkit=True,
        cases=[
            ([0, 0, 1, 1], [1, 1, 0, 0]),
            ([0, 0, 1, 1], [5, 5, 5, 5]),
            ([0, 0, 1, 1, 1], [0, 0, 0, 0, 7]),
            (rng.randint(0, 3, 14).tolist(), rng.randint(0, 4, 14).tolist()),
        ],
        mistakes=[
            (ek.accuracy, "That is accuracy. Cluster 0 need have nothing to do with class 0."),
            (lambda y, c: ek.purity(c, y), "You looped over classes. Loop over the clusters."),
            (unweighted, "You gave each cluster an equal vote. Add the counts, then divide by n."),
        ],
        more_mistakes=[
            (
                lambda y, c: my_purity(y, c) * len(y),
                "That is a count. Divide it by the number of points.",
            ),
        ],
        hints=[
            "For each cluster, list the classes of its members.",
            "`members.count(y)` counts one class. Add up each cluster's largest count.",
        ],
        solution="The clusters' names are only ever compared with each other, so renaming them "
        "changes nothing. Every external index must have that property.",
    )


@exercise
def high_rand_no_pair_right(rng: RandomState) -> CounterExample:
    def measure(example: Example) -> str:
        c = ek.pair_confusion(*example)
        return f"Yours has TP = {c.tp}, FN = {c.fn}, FP = {c.fp} and TN = {c.tn}."

    def has_no_pairs(example: Example) -> bool:
        return any(len(set(side)) == len(side) for side in example)

    answer = ([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5], [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 0])
    return CounterExample(
        question='Refute the claim *"a Rand index of 0.8 means that the clusters resemble the '
        'classes"*. Reach 0.8 or more although no two points of one class share a cluster. At '
        "least one class, and one cluster, must have two points or more.",
        form="classes and clusters, such as ([0, 0, 1, 1], [0, 1, 0, 1])",
        rule="Both lists have one whole number for each point.",
        answer=answer,
        measure=measure,
        flaws=[
            Flaw(
                when=has_no_pairs,
                diagnosis="Some class needs two points, and so does some cluster.",
                example=([0, 1, 2], [0, 1, 2]),
            ),
            Flaw(
                when=lambda x: ek.pair_confusion(*x).tp > 0,
                diagnosis="Part every two classmates, so that TP is 0.",
                example=([0, 0, 1], [0, 0, 1]),
            ),
            Flaw(
                when=lambda x: ek.rand_index(*x) < 0.8,
                diagnosis="The Rand index is still below 0.8. Which count can you raise cheaply?",
                example=([0, 0, 1, 1], [0, 1, 0, 1]),
            ),
        ],
        hints=["With many small groups, nearly every pair is apart on both sides."],
        solution=f"Take `{answer}`. Every class is torn in two, yet 54 of the 66 pairs are true "
        f"negatives, for a Rand index of {shown(ek.rand_index(*answer), 3)}. ARI is not fooled: it "
        f"gives {shown(ek.adjusted_rand_index(*answer), 3)}.",
    )
