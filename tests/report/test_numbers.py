"""The report's numbers, against scikit-learn, scipy, statsmodels and hand arithmetic."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats
from sklearn import metrics as sk
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

import evalkit as ek
from evalkit.data.prediction_files import harvests, leaves, searches
from evalkit.report import make_report

BLIGHT = {"truth": "truth", "positive": "blight"}


def values(report, model):
    return {name: result.value for name, result in report.models[model].items()}


def warnings_of(report):
    return " ".join(map(str, report.warnings))


def test_binary_scores():
    table = leaves()
    report = make_report(table, score=["linear", "forest", "network"], **BLIGHT)
    y, s = table.truth == "blight", table.forest
    p = s >= 0.5
    assert values(report, "forest") == pytest.approx(
        {
            "roc_auc": sk.roc_auc_score(y, s),
            "average_precision": sk.average_precision_score(y, s),
            "brier_score": sk.brier_score_loss(y, s),
            "log_loss": sk.log_loss(y, s),
            "accuracy": sk.accuracy_score(y, p),
            "balanced_accuracy": sk.balanced_accuracy_score(y, p),
            "precision": sk.precision_score(y, p),
            "recall": sk.recall_score(y, p),
            "specificity": sk.recall_score(~y, ~p),
            "f1": sk.f1_score(y, p),
            "mcc": sk.matthews_corrcoef(y, p),
        }
    )
    for name, rows in {"precision": p, "recall": y, "specificity": ~y}.items():
        result = report.models["forest"][name]
        wilson = proportion_confint((y == p)[rows].sum(), rows.sum(), method="wilson")
        assert (result.low, result.high) == pytest.approx(wilson)
    naive = [report.baseline[x] for x in ("roc_auc", "accuracy", "brier_score")]
    assert naive == pytest.approx([0.5, 0.88, 0.12 * 0.88])
    holm = multipletests([x.pvalue for x in report.comparisons], method="holm")[1]
    assert [x.holm_pvalue for x in report.comparisons] == pytest.approx(holm)
    assert [x.better for x in report.comparisons[:3]] == ["forest", "network", None]
    assert "'network' is worse than the baseline on Log loss. See lesson 07" in warnings_of(report)


def test_multiclass():
    y, a, b = np.random.default_rng(0).choice(list("xyz"), (3, 60))
    report = make_report(pd.DataFrame({"y": y, "a": a, "b": b}), truth="y", pred=["a", "b"])
    assert values(report, "a")["mean_of_f1s"] == pytest.approx(sk.f1_score(y, a, average="macro"))
    assert values(report, "a")["mcc"] == pytest.approx(sk.matthews_corrcoef(y, a))
    assert report.baseline["accuracy"] == pd.Series(y).value_counts().max() / 60
    wins, losses = np.sum((a == y) & (b != y)), np.sum((a != y) & (b == y))
    assert report.comparisons[0].pvalue == pytest.approx(
        stats.binomtest(wins, wins + losses).pvalue
    )


def test_in_regression_lower_is_better():
    table = harvests().assign(wild=lambda x: x.tonnes + 30)
    report = make_report(table, truth="tonnes", pred=["steady", "wild"])
    y = table.tonnes
    assert values(report, "steady")["r2"] == pytest.approx(sk.r2_score(y, table.steady))
    assert report.baseline["mae"] == pytest.approx((y - y.median()).abs().mean())
    assert report.baseline["mse"] == pytest.approx(y.var(ddof=0))
    test = stats.ttest_rel((y - table.steady).abs(), (y - table.wild).abs())
    assert report.comparisons[0].pvalue == pytest.approx(test.pvalue, abs=0, rel=1e-6)
    assert [x.better for x in report.comparisons] == ["steady", "steady"]
    assert "'wild' is worse" in warnings_of(report) and "'steady'" not in warnings_of(report)


def test_a_ranking_counts_queries_and_not_rows():
    table = searches()
    report = make_report(table, truth="grade", score="old", query="question", k=3)
    grades, scores = (table[x].to_numpy().reshape(40, 12) for x in ("grade", "old"))
    assert values(report, "old")["ndcg"] == pytest.approx(sk.ndcg_score(grades, scores, k=3))
    assert report.baseline["precision_at_k"] == pytest.approx(3 / 12)
    each = [sk.ndcg_score([grade], [score], k=3) for grade, score in zip(grades, scores)]
    mean, result = np.mean(each), report.models["old"]["ndcg"]
    logits = stats.t.interval(0.95, 39, special.logit(mean), stats.sem(each) / mean / (1 - mean))
    assert (result.low, result.high) == pytest.approx(special.expit(logits))


def test_items_not_returned_and_queries_with_nothing_relevant(read):
    text = "q,y,s\na,1,3\na,0,2\na,0,1\na,1,-inf\na,1,-Infinity\nb,0,1\n"
    report = read(text, score="s", query="q", k=3)
    assert values(report, "s")["ndcg"] == pytest.approx(1 / (1 + 1 / math.log2(3) + 1 / 2))
    assert "1 of 2 queries have no relevant item" in warnings_of(report)


def test_a_last_item_not_returned_is_no_row_of_totals(read):
    assert read("y,s\n1,3\n0,2\n0,1\n0,-inf\n1,-inf\n", score="s", task="ranking").n == 5


def test_scores_that_are_not_probabilities_get_no_default_threshold(read):
    text = "y,s\n1,9\n0,6\n1,4\n0,1\n"
    report = read(text, score="s")
    assert list(report.models["s"]) == ["roc_auc", "average_precision"]
    assert "not probabilities" in warnings_of(report) and "positives is only 2" in warnings_of(
        report
    )
    assert values(read(text, score="s", threshold=4), "s")["precision"] == 2 / 3


def test_the_seed_fixes_the_intervals():
    reports = [make_report(leaves(), score="forest", seed=x, **BLIGHT).to_json() for x in (0, 0, 1)]
    assert reports[0] == reports[1] != reports[2].replace('"seed": 1', '"seed": 0')


def test_many_rows_keep_every_interval():
    table = pd.concat([leaves()] * 160)
    report = make_report(table, score="forest", **BLIGHT)
    assert all(x.low < x.value < x.high for x in report.models["forest"].values())


def test_no_true_positive_leaves_room_for_a_useful_model(read):
    report = read("y,p\n" + "1,0\n" * 5 + "0,1\n" * 2 + "0,0\n" * 93, pred="p")
    mcc = report.models["p"]["mcc"]
    assert mcc.low < mcc.value < 0 < mcc.high


def test_the_auc_interval_is_the_librarys_and_mae_is_on_the_log_scale():
    table = leaves()
    result = make_report(table, score="forest", **BLIGHT).models["forest"]["roc_auc"]
    alone = ek.auc_interval(table.truth == "blight", table.forest)
    assert (result.low, result.high) == (alone.low, alone.high)
    fields = harvests()
    errors = (fields.tonnes - fields.steady).abs()
    result = make_report(fields, truth="tonnes", pred="steady").models["steady"]["mae"]
    logs = stats.t.interval(0.95, 124, np.log(errors.mean()), stats.sem(errors) / errors.mean())
    assert (result.low, result.high) == pytest.approx(np.exp(logs))


def test_results_with_no_truth(command):
    whole = command("right_or_wrong.csv --value model_a model_b")
    assert [x["mean"]["value"] for x in whole["models"].values()] == pytest.approx([5 / 6, 2 / 6])
    assert whole["comparisons"][0]["pvalue"] == pytest.approx(0.25)
    a, b = np.random.default_rng(0).normal([[3], [4]], size=(2, 40))
    for lower, better in [(False, "b"), (True, "a")]:
        report = make_report(
            pd.DataFrame({"a": a, "b": b}), value=["a", "b"], lower_is_better=lower
        )
        [x], test, mean = report.comparisons, stats.ttest_rel(a, b), report.models["a"]["mean"]
        assert (x.pvalue, x.low, x.high) == pytest.approx(
            (test.pvalue, *test.confidence_interval())
        )
        assert (mean.low, mean.high) == pytest.approx(stats.ttest_1samp(a, 0).confidence_interval())
        assert x.better == better and len(report.figures()) == 1


def test_a_confidence_is_named_and_the_model_is_not_blamed(command):
    whole = command("confidence.csv --truth actual --score prediction --positive 2:wet")
    said = " ".join(x["message"] for x in whole["warnings"])
    assert "confidence in the predicted class" in said and "baseline" not in said
