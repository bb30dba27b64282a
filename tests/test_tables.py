import math

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

import evalkit as ek
from evalkit.tables import Table, shown


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (100.0, "100"),
        (-0.0, "0"),
        (-1e-9, "-1.0e-09"),
        (1e20, "1.0e+20"),
        (math.inf, "inf"),
        (np.float32(0.7), "0.7"),
        (np.int64(10**18), "1000000000000000000"),
        ("0.123456", "0.123456"),
    ],
)
def test_shown(value, text):
    assert shown(value) == text


def test_no_digits_keeps_the_zeros_of_a_whole_number():
    assert shown(100.2, 0) == "100"


def test_text_goes_left_and_numbers_right():
    table = Table(["name", "score"], [("a", 2 / 3), ("longer", 1)], caption="Two", digits=2)
    assert repr(table).splitlines() == ["Two", "name    score", "a        0.67", "longer      1"]


def test_a_long_table_says_how_much_it_leaves_out():
    lines = repr(Table(["i"], [[i] for i in range(1_000)])).splitlines()
    assert [line.strip() for line in lines[5:8]] == ["4", "… 990 more", "995"]
    assert len(lines) == 12


def test_users_text_stays_text_in_html():
    text = r"<b>$x$ \(y\)"
    html = Table([text], [[text]], caption=text)._repr_html_()
    assert html.count("&lt;b&gt;") == 3
    assert not any(markup in html for markup in ("<b>", "$x$", r"\("))


def test_a_ragged_row_is_refused():
    with pytest.raises(ValueError, match="Row 1 has 1 cells under 2 headings"):
        Table(["a", "b"], [[1, 2], [3]])


def test_a_result_shows_arrays_as_columns_and_the_rest_above():
    forms, _ = DisplayFormatter().format(ek.cost_curve([1, 0], [1, 1]))
    assert forms["text/html"].startswith("<p>area = 0.25</p><table>")
    lines = forms["text/plain"].splitlines()
    assert lines[0] == "area = 0.25"
    assert [line.split() for line in lines[1:]] == [
        ["probability_cost", "normalized_cost"],
        ["0", "0"],
        ["0.5", "0.5"],
        ["1", "0"],
    ]


def test_a_result_of_single_values_is_one_row():
    table = ek.MacroAverage(precision=1, recall=2, f1_of_means=3, mean_of_f1s=4).table()
    assert (table.header[0], table.rows) == ("precision", [[1, 2, 3, 4]])


@pytest.mark.parametrize(
    "value, arguments, text",
    [
        (0.99996, (), "0.99996"),
        (0.9996, (3, "fixed"), "0.9996"),
        (0.9995, (3, "fixed"), "0.9995"),
        (0.9994, (3, "fixed"), "0.999"),
        (0.99999, (4, "significant"), "0.99999"),
        (1 - 1e-15, (3, "fixed"), "1.000"),
        (-1e-17, (3, "fixed"), "0.000"),
    ],
)
def test_only_a_perfect_score_prints_as_perfect(value, arguments, text):
    assert shown(value, *arguments) == text
