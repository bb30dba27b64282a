from itertools import permutations, product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

import evalkit as ek

ZHOU = [[1, 2, 3], [1, 2.5, 2.5], [1, 2, 3], [1, 2, 3]]  # Zhou 2016, Table 2.5.


def test_zhous_table():
    plain = ek.friedman(ZHOU, higher_is_better=False, method="f")
    assert (plain.chi2, plain.statistic) == pytest.approx((7.125, 24.429), abs=5e-4)
    assert plain.pvalue == pytest.approx(stats.f.sf(171 / 7, 2, 6))
    corrected = ek.friedman(ZHOU, higher_is_better=False, tie_correction=True)
    assert (corrected.chi2, corrected.statistic, corrected.effect) == pytest.approx((7.6, 57, 0.95))
    pairs = ek.nemenyi(ZHOU, higher_is_better=False)
    assert pairs.critical_difference == pytest.approx(1.657, abs=5e-4)
    assert pairs.different_pairs == [(0, 2)]


@pytest.mark.parametrize("test", [ek.friedman, ek.nemenyi])
def test_the_direction_is_never_guessed(test):
    errors = [[0.1, 0.2, 0.3], [0.15, 0.25, 0.2], [0.05, 0.1, 0.3]]
    assert test(errors, higher_is_better=False).mean_ranks == pytest.approx([1, 7 / 3, 8 / 3])
    assert test(errors, higher_is_better=True).mean_ranks == pytest.approx([3, 5 / 3, 4 / 3])
    with pytest.raises(TypeError, match="higher_is_better"):
        test(errors)


@pytest.mark.parametrize("k", range(3, 8))
def test_friedman_with_ties_agrees_with_scipy(k):
    table = np.random.default_rng(k).integers(4, size=(12, k), dtype=np.uint8)
    test = ek.friedman(table, higher_is_better=True, tie_correction=True)
    assert test.chi2 == pytest.approx(stats.friedmanchisquare(*table.T).statistic)
    assert test.mean_ranks == pytest.approx(k + 1 - stats.rankdata(table, axis=1).mean(axis=0))


def test_round_off_is_judged_row_by_row():
    table = [[0.1 + 0.2, 0.3, 0], [3e12, 2e12, 1e12], [3e-9, 2e-9, 1e-9]]
    assert ek.friedman(table, higher_is_better=True).mean_ranks == pytest.approx([7 / 6, 11 / 6, 3])


@pytest.mark.parametrize("tie_correction", [False, True])
@pytest.mark.parametrize("row", [(1, 2), (1, 2, 3), (1, 2, 2), (1, 1, 2, 2)])
def test_rows_that_all_agree_get_the_exact_chance_of_that(row, tie_correction):
    chance = np.mean([len(set(rows)) == 1 for rows in product(permutations(row), repeat=3)])
    test = ek.friedman([row] * 3, higher_is_better=True, tie_correction=tie_correction)
    assert (test.statistic, test.pvalue) == (np.inf, pytest.approx(chance))


@pytest.mark.parametrize("tie_correction", [False, True])
def test_a_table_of_ties_shows_nothing(tie_correction):
    test = ek.friedman(np.ones((4, 3)), higher_is_better=True, tie_correction=tie_correction)
    assert (test.chi2, test.statistic, test.pvalue) == (0, 0, 1)


@pytest.mark.parametrize(
    "k, alpha, q", [(2, 0.05, 1.960), (5, 0.05, 2.728), (10, 0.05, 3.164), (4, 0.1, 2.291)]
)
def test_the_usual_table_of_critical_values(k, alpha, q):
    result = ek.nemenyi(np.ones((6, k)), higher_is_better=True, alpha=alpha)
    assert result.critical_difference * 6 / np.sqrt(k * (k + 1)) == pytest.approx(q, abs=1e-3)


def test_equal_models_raise_false_alarms_at_about_the_level():
    tables = np.random.default_rng(0).normal(size=(1000, 15, 4))
    overall = [ek.friedman(table, higher_is_better=True).pvalue <= 0.05 for table in tables]
    any_pair = [bool(ek.nemenyi(table, higher_is_better=True).different_pairs) for table in tables]
    assert [np.mean(overall), np.mean(any_pair)] == pytest.approx([0.05, 0.05], abs=0.025)


def test_column_names_are_kept_as_text():
    result = ek.nemenyi(pd.DataFrame(ZHOU, columns=["<b>", "B", "C"]), higher_is_better=False)
    assert result.table().rows == [["<b>", 1, "C"], ["B", 2.125, "none"], ["C", 2.875, "<b>"]]
    assert "<b>" not in result._repr_html_()


@pytest.mark.parametrize("p", [[0.2], [0.01, 0.04, 0.03, 0.005], [0.02, 0.9, 0.02, 0, 1, 0.6]])
def test_holm_agrees_with_statsmodels(p):
    assert ek.holm(p) == pytest.approx(multipletests(p, method="holm")[1])


@pytest.mark.parametrize("test", [ek.friedman, ek.nemenyi])
@pytest.mark.parametrize(
    "table, message",
    [
        ([[1], [2]], "two models"),
        ([[1, 2]], "two data sets"),
        ([[1, 2], [np.nan, 1]], "row 1, column 0"),
        ([[1, 2], [1, None]], "row 1, column 1"),
        ([[1, 2], [1]], "unequal length"),
    ],
)
def test_bad_tables(test, table, message):
    with pytest.raises(ValueError, match=message):
        test(table, higher_is_better=True)


@pytest.mark.parametrize("p", [1.2, np.nan])
def test_holm_takes_only_probabilities(p):
    with pytest.raises(ValueError, match="pvalues has .* at position 1"):
        ek.holm([0.1, p])


def test_a_small_table_gets_its_exact_p():
    test = ek.friedman([(3, 2, 1), (3, 2, 1), (3, 1, 2)], higher_is_better=True)
    assert (test.statistic, test.pvalue) == pytest.approx((7, 7 / 36))
    assert "every way to shuffle" in ek.explain(ek.friedman, ZHOU, higher_is_better=True).note


@pytest.mark.parametrize("tie_correction", [False, True])
@pytest.mark.parametrize("n, k", [(7, 2), (4, 3), (3, 4), (2, 5)])
@pytest.mark.parametrize("seed", range(3))
def test_the_exact_p_against_every_shuffle_with_ties(n, k, seed, tie_correction):
    table = np.sort(np.random.default_rng(seed).integers(5, size=(n, k)), axis=0)
    rank = stats.rankdata(table, axis=1)
    shuffles = np.array(list(product(*map(permutations, rank))))
    as_far = (shuffles.sum(axis=1) ** 2).sum(axis=1) >= (rank.sum(axis=0) ** 2).sum()
    test = ek.friedman(table, higher_is_better=False, tie_correction=tie_correction)
    assert test.pvalue == pytest.approx(as_far.mean())


def test_a_large_table_uses_the_f_distribution():
    test = ek.friedman(np.random.default_rng(0).normal(size=(10, 4)), higher_is_better=True)
    assert test.pvalue == pytest.approx(stats.f.sf(test.statistic, 3, 27))


@pytest.mark.parametrize("test", [ek.friedman, ek.nemenyi])
def test_summary_rows_and_names_are_not_data_sets(test):
    table = pd.read_csv(Path(__file__).parents[1] / "report/files/results_table.csv")
    named = table.set_index("data")
    for bad, message in [
        (table, "Column 'data'"),
        (named, "Row 'Mean'"),
        (named.drop("Mean"), "Row 'Wins'"),
        (named.to_numpy(), "Row 4 of table is the mean"),
    ]:
        with pytest.raises(ValueError, match=message):
            test(bad, higher_is_better=True)
    assert test(named[:4], higher_is_better=True).mean_ranks == pytest.approx([2.75, 2.25, 1])
