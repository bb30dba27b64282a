import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pandas as pd
import pytest

from evalkit.data.prediction_files import leaves, searches
from evalkit.plots import style
from evalkit.report import make_report
from evalkit.report.analysis.records import LESSONS

NAME = r"<b>$\frac{_|&%$"
HOSTILE = f"y,{NAME},b\n<i>,<i>,$x^$\n$x^$,_z,$x^$\n_z,_z,<i>\n"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.sources = set(), "", []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_names_stay_text_in_every_form(read):
    report = read(HOSTILE, pred=[NAME, "b"])
    page = Page(report.to_html())
    assert NAME in page.text and not page.tags & {"b", "i", "script", "link"}
    assert page.sources and all(x.startswith("data:image/png") for x in page.sources)
    assert NAME in report.to_text() and NAME in json.loads(report.to_json())["models"]
    escaped = r"\textless{}b\textgreater{}\$\textbackslash{}frac\{\_\textbar{}\&\%\$"
    lines = [line.partition(" &")[0] for line in report.to_latex().splitlines()]
    assert escaped in "".join(lines)
    assert "img" not in Page(report._repr_html_()).tags


@pytest.mark.parametrize(
    "text, options, metric",
    [
        ("y,a,b\n1,0,0.5\n1,0.4,7\n", {"score": ["a", "b"]}, "roc_auc"),
        ("y,a,b\n0,0,0\n", {"pred": ["a", "b"]}, "recall"),
        ("y,a,b\n1.5,1,2\n", {"pred": ["a", "b"]}, "r2"),
        ("y,a,b\n0,1,2\n0,2,1\n", {"score": ["a", "b"], "task": "ranking"}, "ndcg"),
    ],
)
def test_undefined_is_null_and_is_explained(read, text, options, metric):
    report = read(text, **options)
    whole = json.loads(report.to_json(), parse_constant=pytest.fail)
    assert [whole["models"]["a"][metric][x] for x in ("value", "low", "high")] == [None] * 3
    assert "'a' has no value for" in Page(report.to_html()).text
    assert "undefined" in report.to_latex()


def test_no_comparison_is_elided(read):
    names = list("abcdefghij")
    report = read(f"y,{','.join(names)}\n1{',1' * 10}\n0{',1' * 10}\n", pred=names)
    assert report.to_text().count("not shown") == report.to_text().count("no difference") == 45


def test_one_hint_names_the_missing_font(read, monkeypatch):
    monkeypatch.setattr(style, "chinese_fonts", list)
    with pytest.warns(UserWarning, match="Noto Sans CJK SC") as caught:
        html = read("y,模型\n1,0.9\n0,0.2\n", score="模型").to_html()
    assert len(caught) == html.count("Noto Sans CJK SC") == 1


@pytest.mark.parametrize("number", LESSONS)
def test_a_warning_calls_a_lesson_by_its_title(number):
    [path] = (Path(__file__).parents[2] / "notebooks").glob(f"{number:02}_*.ipynb")
    heading = json.loads(path.read_bytes())["cells"][0]["source"][0]
    assert heading == f"# {number:02} · {LESSONS[number]}\n"


def test_saving_never_replaces(read, tmp_path):
    report = read("y,p\n1,1\n0,1\n", pred="p")
    assert json.loads(report.save(tmp_path / "a.json").read_text())["n"] == 2
    with pytest.raises(ValueError, match="already there"):
        report.save(tmp_path / "a.json")
    with pytest.raises(ValueError, match=r"\.html"):
        report.save(tmp_path / "a.csv")


def test_only_a_perfect_score_prints_as_perfect(read):
    report = read("y,p\n" + "1,1\n0,0\n" * 2499 + "1,0\n0,1\n", pred="p")
    assert report.results_table("accuracy").rows == [
        ["Accuracy", "0.9996 (0.9985 to 0.9999)", "0.5000"]
    ]
    assert "p & $0.9996$" in report.to_latex()


@pytest.mark.parametrize("scale", [1e-9, 1e-3, 1, 1e4, 1e9])
def test_a_row_has_one_notation_and_no_false_zero(scale):
    prices = pd.read_csv(Path(__file__).parent / "files/prices.csv") / 1000 * scale
    report = make_report(prices, truth="price", pred="guess", task="regression")
    for (_, *cells), mean in zip(
        report.results_table("mae", "mse").rows, [6.6 * scale, 57.4 * scale**2]
    ):
        numbers = re.findall(r"\d[\d.e+-]*", " ".join(cells))
        assert len({("e" in x, len(x.partition(".")[2])) for x in numbers}) == 1
        assert float(numbers[0]) == pytest.approx(mean, rel=0.01)


def test_a_metric_at_k_shows_its_k():
    report = make_report(searches(), truth="grade", score=["old", "new"], query="question", k=5)
    for form in (report.to_text(), report.to_latex(), report._repr_html_()):
        assert all(x in form for x in ["NDCG@5", "MAP@5", "MRR@5", "Precision@5", "Recall@5"])


def test_the_paper_table_marks_the_best_and_the_significant():
    models = ["linear", "forest", "network"]
    options = {"truth": "truth", "positive": "blight"}
    table = make_report(leaves(), score=models, primary="log_loss", **options).to_latex()
    firsts = [re.search(rf"^{name} & (.*?) &", table, re.MULTILINE)[1] for name in models]
    assert firsts == [r"$0.285{}^{\dagger}$", r"$\mathbf{0.241}{}^{*}$", r"$0.727{}^{\dagger}$"]
    assert r"\mathbf{0.886}$" in table  # The network's AUC, which was not tested.
    assert r"\caption{Results on 400 test rows, of which 48 are positive (blight)." in table
    assert r"\label{tab:a-dataframe}" in table
