"""Groups, time and folds: when the report stops to ask, and what it finds once it is told."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats
from sklearn import metrics as sk
from statsmodels.stats.proportion import proportion_confint

from evalkit.report import make_report
from tests.benchmarks import coverage

P = {"truth": "y", "pred": ["a", "b"]}
S = {"truth": "y", "score": ["a", "b"]}


def patients(n=20, each=5):
    rng, patient = np.random.default_rng(0), np.arange(n * each) // each
    y = rng.random(n * each) < 0.5
    a, b = special.expit(
        2 * y - 1 + rng.normal(size=(2, n))[:, patient] + rng.normal(size=(2, n * each))
    )
    return pd.DataFrame({"patient": patient, "y": y, "a": a.round(1).clip(0.1, 0.9), "b": b})


def walk(n=200):
    rng = np.random.default_rng(0)
    y = rng.normal(size=n + 4).cumsum()
    dates = pd.date_range("2026-01-01", periods=n)
    return pd.DataFrame({"when": dates, "y": y[4:], "a": y[:-4], "b": y[4:] + rng.normal(0, 2, n)})


@pytest.mark.parametrize(
    "name",
    [
        "patient",
        "Patient ID",
        "subject_id",
        "Patient Number",
        "patient_no",
        "users",
        "userId",
        "id_user",
        "question",
        "rowIndex",
        "患者编号",
    ],
)
def test_a_repeating_unit_stops_the_report(name):
    table = patients().rename(columns={"patient": name})
    for source in (table, table.set_index(name)):
        with pytest.raises(ValueError, match=f"'{name}' repeats.*group='{name}'.*independent=True"):
            make_report(source, **S)
    assert make_report(table, **S, independent=True).n == 100


@pytest.mark.parametrize(
    "name, values",
    [
        ("patient_id", range(100)),
        ("patient_id", [*range(90), *[None] * 10]),
        ("user", ["ann"] * 100),
        ("id", [*range(50)] * 2),  # Two tables were stacked, and the truths differ.
        ("sex", ["f", "m"] * 50),
        ("class_id", [0, 1] * 50),
        ("patient_age", [30, 40] * 50),
        (
            "date",
            pd.date_range("2026-01-01", periods=100)[np.random.default_rng(1).permutation(100)],
        ),
        ("date", ["unknown"] * 100),
    ],
)
def test_other_columns_do_not(name, values):
    assert make_report(patients().drop(columns="patient").assign(**{name: values}), **S).n == 100


def test_copies_add_no_evidence(command):
    line = "repeated_cases.csv --truth obs --pred a b"
    assert "'rowIndex' repeats" in command(line) and "--group rowIndex" in command(line)
    assert command(f"{line} --independent")["comparisons"][0]["better"] == "a"
    for options in ("--group rowIndex", "--group rowIndex --fold Resample", "--fold Resample"):
        assert command(f"{line} {options}")["comparisons"][0]["pvalue"] == 2 / 2**4
    once, thrice = (
        json.loads(make_report(pd.concat([patients()] * n), **S, group="patient").to_json())
        for n in (1, 3)
    )
    for metric, result in once["models"]["a"].items():
        assert thrice["models"]["a"][metric] == pytest.approx(result)
    assert thrice["comparisons"] == [pytest.approx(x) for x in once["comparisons"]]


def jackknife_error(table, unit, statistic):
    values = [statistic(table[unit != x]) for x in np.unique(unit)]
    return np.sqrt((len(values) - 1) * np.var(values))


@pytest.mark.parametrize(
    "name, metric",
    [
        ("roc_auc", sk.roc_auc_score),
        ("average_precision", sk.average_precision_score),
        ("brier_score", sk.brier_score_loss),
        ("accuracy", lambda y, s: sk.accuracy_score(y, s >= 0.5)),
        ("f1", lambda y, s: sk.f1_score(y, s >= 0.5)),
    ],
)
def test_groups_are_left_out_one_at_a_time(name, metric):
    table = patients()
    report = make_report(table, **S, group="patient", primary=name)
    gap = metric(table.y, table.a) - metric(table.y, table.b)
    error = jackknife_error(table, table.patient, lambda x: metric(x.y, x.a) - metric(x.y, x.b))
    [x] = report.comparisons
    assert (x.low, x.high) == pytest.approx(stats.t.interval(0.95, 19, gap, error))
    assert x.pvalue == pytest.approx(2 * stats.t.sf(abs(gap) / error, 19))
    p, result = metric(table.y, table.a), report.models["a"][name]
    margin = stats.t.isf(0.025, 19) * jackknife_error(
        table, table.patient, lambda x: metric(x.y, x.a)
    )
    if name == "accuracy":  # Korn and Graubard's effective number of rows.
        n = p * (1 - p) * (stats.norm.isf(0.025) / margin) ** 2
        assert (result.low, result.high) == pytest.approx(
            proportion_confint(p * n, n, method="wilson"), rel=1e-4
        )
    elif name != "f1":
        logits = special.logit(p) + np.array([-1, 1]) * margin / p / (1 - p)
        assert (result.low, result.high) == pytest.approx(special.expit(logits))


def test_with_no_mistake_a_group_counts_as_one_row():
    result = make_report(patients().assign(a=lambda x: x.y), truth="y", pred="a", group="patient")
    assert result.models["a"]["accuracy"].low == pytest.approx(
        proportion_confint(20, 20, method="wilson")[0]
    )


def test_patients_are_not_queries():
    table = patients().assign(y=lambda x: x.patient % 2)
    for source in (table, table.assign(y=np.where(table.y, "ill", "well"))):
        with pytest.raises(ValueError, match="group='patient'"):
            make_report(source, **S, query="patient")


def test_queries_of_one_user():
    table = (
        patients().assign(q=np.arange(100) // 5, user=np.arange(100) // 10).drop(columns="patient")
    )
    with pytest.raises(ValueError, match="'user' repeats"):
        make_report(table, **S, query="q")
    assert make_report(table.assign(user=table.q), **S, query="q").n == 100
    assert (
        make_report(table, **S, query="q", group="user").models["a"]["ndcg"].method
        == "jackknife, logit"
    )
    with pytest.raises(ValueError, match="'user' changes within a query"):
        make_report(table.assign(user=np.arange(100) % 7), **S, query="q", group="user")


@pytest.mark.parametrize("model, cause", [("a", "resembles the one before"), ("b", "last value")])
def test_a_series_stops_and_then_loses_to_its_last_value(read, model, cause):
    table = walk()
    shuffled = table.sample(frac=1, random_state=0).to_csv(index=False)
    with pytest.raises(ValueError, match=f"{cause}.*time='when'"):
        read(shuffled, pred=model)
    report = read(shuffled, pred=model, time="when")
    assert report.baseline["mae"] == pytest.approx(table.y.diff().abs().mean())
    assert "worse than the baseline on MAE" in report.warnings[0].message


@pytest.mark.parametrize("form", ["%d-%b", "%b-%d"])
def test_dates_with_no_year_are_checked_in_the_files_order(read, form):
    with pytest.raises(ValueError, match="time='when'"):
        read(walk().assign(when=lambda x: x.when.dt.strftime(form)).to_csv(index=False), pred="a")


def test_an_index_of_dates_with_no_name_can_be_named(read):
    text = walk().set_index("when").rename_axis(None).to_csv()
    with pytest.raises(ValueError, match="time='Unnamed: 0'"):
        read(text, pred="a")
    assert read(text, pred="a", time="Unnamed: 0").n == 200


def test_a_good_forecast_with_independent_errors_is_not_stopped():
    table = walk().assign(a=lambda x: x.y + np.random.default_rng(1).normal(0, 0.1, 200))
    assert make_report(table, truth="y", pred="a").n == 200


def test_mistakes_that_come_in_spells_stop_the_report_and_two_neighbours_do_not():
    table = pd.DataFrame({"day": range(400), "y": np.arange(400) % 2})
    wrong = table.day.between(100, 101)
    assert make_report(table.assign(a=table.y ^ wrong), truth="y", pred="a").n == 400
    with pytest.raises(ValueError, match="time='day'"):
        make_report(table.assign(a=table.y ^ (table.day % 100 < 10)), truth="y", pred="a")


def test_a_series_is_cut_into_stretches():
    table = walk(300)
    gaps = (table.y - table.a).abs() - (table.y - table.b).abs()
    error = jackknife_error(gaps, np.arange(300) * 8 // 300, np.mean)
    x = make_report(table, **P, time="when").comparisons[0]
    assert (x.low, x.high) == pytest.approx(stats.t.interval(0.95, 7, gaps.mean(), error))


@pytest.mark.parametrize(
    "form",
    ["%d/%m/%Y", "%m/%d/%y", "%Y年%m月%d日", "%d %b %Y", "%Y%m%d", "%d.%m.%Y %H:%M", "%B %d, %Y"],
)
def test_dates_as_people_write_them(read, form):
    table = walk(60)
    written = table.assign(when=table.when.dt.strftime(form)).sample(frac=1, random_state=0)
    report = read(written.to_csv(index=False), pred="a", time="when")
    assert report.baseline["mae"] == pytest.approx(table.y.diff().abs().mean())


@pytest.mark.parametrize(
    "times, message",
    [
        (["01/02/2026", "02/01/2026", "03/01/2026", "04/01/2026"], "Row 2.*day or the month"),
        (["2026-01-01", "2026-01-02", "soon", "2026-01-04"], "Row 4.*not a whole date"),
        (["13/01/2026", "14/01/2026", "01/15/2026", "16/01/2026"], "Row 4.*not a whole date"),
        (["2026-01-01", "", "2026-01-03", "2026-01-04"], "Row 3.*missing"),
        (["Jan-21", "Feb-21", "Mar-21", "Apr-21"], "Row 2.*not a whole date"),
        (["1", "1", "2", "2"], "too few different times"),
    ],
)
def test_unclear_times(read, times, message):
    with pytest.raises(ValueError, match=message):
        read(walk(4).assign(when=times).to_csv(index=False), pred="a", time="when")


@pytest.mark.parametrize("repeats", [1, 3])
def test_folds_give_a_mean_a_deviation_and_the_corrected_t_test(repeats):
    rng, y = np.random.default_rng(0), np.arange(100) % 2
    table = pd.concat(
        pd.DataFrame(
            {"case": range(100), "y": y, "fold": rng.permutation(100) % 5 + 5 * at}
        ).assign(a=y + rng.normal(size=100), b=y + rng.normal(size=100))
        for at in range(repeats)
    )
    report = make_report(table, **S, fold="fold", group="case" if repeats > 1 else None)
    a, b = (np.array([sk.roc_auc_score(x.y, x[m]) for _, x in table.groupby("fold")]) for m in "ab")
    result, [x] = report.models["a"]["roc_auc"], report.comparisons
    assert (result.value, result.sd) == pytest.approx((a.mean(), a.std(ddof=1)))
    error = (a - b).std(ddof=1) * np.sqrt(1 / len(a) + 1 / 4)
    assert (x.low, x.high) == pytest.approx(
        stats.t.interval(0.95, len(a) - 1, (a - b).mean(), error)
    )
    own = a.std(ddof=1) * np.sqrt(1 / len(a) + 1 / 4)
    assert (result.low, result.high) == pytest.approx(
        stats.t.interval(0.95, len(a) - 1, a.mean(), own)
    )
    for unnamed in (table.rename(columns={"case": "id"}), table.drop(columns="case")):
        assert make_report(unnamed, **S, fold="fold").comparisons == [x]
    if repeats > 1:
        anonymous = table.drop(columns="case").reset_index(drop=True)
        assert "was repeated" in make_report(anonymous, **S, fold="fold").to_text()
        with pytest.raises(ValueError, match="'case' repeats"):
            make_report(table, **S)
    assert x.test == "Corrected t-test" and "±" in report.results_table().rows[0][1]


def test_folds_of_one_class_point_to_groups():
    report = make_report(patients().assign(y=lambda x: x.patient % 2), **S, fold="patient")
    assert "of folds as the group" in " ".join(x.message for x in report.warnings)


def test_designs_that_cannot_work():
    table = patients().assign(one=1, row=range(100))
    for options, message in [
        ({"group": "one"}, "one value only"),
        ({"fold": "one"}, "one fold only"),
        ({"fold": "row"}, "leave-one-out"),
    ]:
        with pytest.raises(ValueError, match=message):
            make_report(table, **S, **options)


def test_in_simulation_groups_are_covered_and_equal_models_seldom_win():
    shares = coverage.cell("Right or wrong, grouped", 300, trials=200, population=60_000)
    assert (
        shares["covers", "mean"] > 90
        and shares["false", "mean"] < 9
        and shares["power", "mean"] > 70
    )
