"""A column of probabilities for each class."""

import numpy as np
import pandas as pd
import pytest
from scipy import special
from sklearn import metrics as sk

from evalkit.report import make_report

RNG = np.random.default_rng(0)
Y = RNG.integers(3, size=90)
P, Q = special.softmax(RNG.normal(size=(2, 90, 3)) + 1.5 * np.eye(3)[Y], axis=2)
ANIMALS = np.array(["cat", "cow", "sea lion"])


def frame(labels, names, table=P):
    return pd.DataFrame(table, columns=names).assign(y=np.take(labels, Y))


def test_the_small_file(command):
    whole = command("per_class.csv --truth label --proba p0 p1 p2")
    results = whole["models"]["p"]
    assert [results[x]["value"] for x in ("accuracy", "log_loss")] == pytest.approx(
        [5 / 6, 0.479], abs=5e-4
    )
    assert [x["recall"] for x in whole["classes"]["p"]] == [1, 0.5, 1]


def test_two_models_against_scikit_learn():
    names = [[f"{model}_{x}" for x in ANIMALS] for model in ("cnn", "svm")]
    report = make_report(frame(ANIMALS, sum(names, []), np.hstack([P, Q])), truth="y", proba=names)
    found = {name: x.value for name, x in report.models["svm"].items()}
    expected = {
        "roc_auc": sk.roc_auc_score(Y, Q, multi_class="ovr"),
        "log_loss": sk.log_loss(Y, Q),
        "brier_score": 3 * sk.mean_squared_error(np.eye(3)[Y], Q),
        "top_k_accuracy": sk.top_k_accuracy_score(Y, Q, k=2),
        "balanced_accuracy": sk.balanced_accuracy_score(Y, Q.argmax(axis=1)),
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    shares = np.bincount(Y) / 90
    assert report.baseline["log_loss"] == pytest.approx(special.entr(shares).sum())
    by_class = [(x.precision, x.recall, x.f1, x.rows) for x in report.findings.classes["svm"]]
    assert np.transpose(by_class) == pytest.approx(
        np.array(sk.precision_recall_fscore_support(Y, Q.argmax(axis=1)))
    )
    assert [(x.a, x.b, x.metric) for x in report.comparisons] == [
        ("cnn", "svm", "roc_auc"),
        ("cnn", "svm", "accuracy"),
    ]
    assert "Top-2 accuracy" in report.to_text() and "sea lion" in report.to_html()


@pytest.mark.parametrize(
    "labels, names",
    [
        (ANIMALS, ["cat", "cow", "sea lion"]),
        (ANIMALS, [".pred_Cat", ".pred_Cow", ".pred_sea.lion"]),
        (ANIMALS, ["P(cat)", "P(cow)", "P(sea lion)"]),
        (ANIMALS, ["p0", "p1", "p2"]),
        (["cat", "cow", "cub"], ["cat_prob", "cow_prob", "cub_prob"]),
        (["positive", "neutral", "negative"], ["p_pos", "p_neu", "p_neg"]),
        (["pos", "neu", "neg"], ["positive", "neutral", "negative"]),
        (
            ["Iris-setosa", "Iris-versicolor", "Iris-virginica"],
            ["setosa", "versicolor", "virginica"],
        ),
        ([1, 2, 3], ["p0", "p1", "p2"]),
        ([2, 10, 11], ["p2", "p10", "p11"]),
        ([-1, 0, 1], ["p_-1", "p_0", "p_1"]),
    ],
)
def test_the_names_decide_whatever_their_order(labels, names):
    report = make_report(frame(labels, names), truth="y", proba={"m": names[::-1]})
    assert report.models["m"]["log_loss"].value == pytest.approx(sk.log_loss(Y, P))


def test_other_names_go_by_the_sorted_labels():
    report = make_report(frame([-5, 2, 10], list("cba")), truth="y", proba=list("cba"))
    assert report.models["model"]["log_loss"].value == pytest.approx(sk.log_loss(Y, P))
    assert "'c' for '-5', 'b' for '2', 'a' for '10'" in report.to_text()


def test_a_class_that_is_never_true():
    table = frame(ANIMALS, ANIMALS)[Y < 2]
    report = make_report(table, truth="y", proba=ANIMALS)
    expected = sk.log_loss(Y[Y < 2], P[Y < 2], labels=range(3))
    assert (report.task, report.models["model"]["log_loss"].value) == (
        "multiclass",
        pytest.approx(expected),
    )


def test_two_classes_are_a_binary_task():
    table = pd.DataFrame(
        {"y": ["flu", "well", "flu"], "p_well": [0.1, 0.4, 0.6], "p_flu": [0.9, 0.6, 0.4]}
    )
    report = make_report(table, truth="y", proba=["p_well", "p_flu"], positive="flu")
    assert report.models["p"]["brier_score"].value == pytest.approx((0.01 + 0.36 + 0.36) / 3)


@pytest.mark.parametrize(
    "table, options, message",
    [
        (frame(ANIMALS, list("abc")), {"proba": list("ab")}, "3 classes.*2 columns"),
        (frame(ANIMALS, list("abc"), P / 2), {"proba": list("abc")}, "Index 0 sums to 0.5"),
        (frame(ANIMALS, list("abc"), np.log(P)), {"proba": list("abc")}, "between 0 and 1"),
        (
            frame(ANIMALS, ["cow", "cat", "seal"]),
            {"proba": ["cow", "cat", "seal"]},
            "seems to be for 'cow'",
        ),
        (
            frame(ANIMALS, list("abc")),
            {"proba": list("abc"), "k": 3},
            "below the number of classes",
        ),
        (frame(ANIMALS, list("abc")), {"proba": "a"}, "a column for each class"),
    ],
)
def test_refusals(table, options, message):
    with pytest.raises(ValueError, match=message):
        make_report(table, truth="y", **options)
