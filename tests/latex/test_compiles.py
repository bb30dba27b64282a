"""The paper's table compiles with pdflatex and no package, and fits an A4 page."""

import re
import subprocess

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from evalkit.report import make_report
from evalkit.report.output import latex_text

SIX = [
    "α=0.1",
    "p≥0.5 & β²",
    "gradient_boosting_classifier_v2",
    "[ours] 100%",
    "*naïve—Σ",
    r"$\{~^#",
]
LETTERS = map(chr, [*range(0xC0, 0x180), *range(0x391, 0x3A2), *range(0x3A3, 0x3CA)])
SIGNS = "".join(x for x in LETTERS if not latex_text.needs_unicode_engine(x)) + latex_text.SIGNS
RNG = np.random.default_rng(0)
Y = RNG.random(300) < 0.4


def table_of(names, kind):
    noise = RNG.normal(size=(len(names), 300))
    if kind == "prices":
        y = RNG.normal(3e5, 9e4, 300)
        return pd.DataFrame({"y": y, **dict(zip(names, y + 7e3 * noise))}), {"pred": names}
    scores = expit(noise + np.outer(np.linspace(0.5, 3, len(names)), Y - 0.5))
    table = pd.DataFrame({"y": Y, "part": np.arange(300) // 30, **dict(zip(names, scores))})
    options = {"scores": {}, "folds": {"fold": "part"}, "ranking": {"query": "part", "k": 5}}
    return table, {"score": names, **options[kind]}


def compile_log(latex, folder):
    page = "\n".join(
        [r"\documentclass[a4paper]{article}\begin{document}", latex, r"\end{document}"]
    )
    (folder / "paper.tex").write_text(page, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert not re.findall(r"Overfull.*|Float too large.*|Missing character.*", done.stdout)
    return done.stdout


@pytest.mark.parametrize("kind", ["scores", "folds", "prices", "ranking"])
@pytest.mark.parametrize("names", [SIX, list("abcdef"), ["WWWWWWWWWWWWWW", "LogisticRegression"]])
def test_six_models_fit(names, kind, tmp_path):
    table, options = table_of(names, kind)
    latex = make_report(table, truth="y", **options).to_latex()
    log = compile_log(latex, tmp_path)
    assert "(1 page" in log


def test_many_models_and_signs(tmp_path):
    table, options = table_of([*re.findall(".{1,12}", SIGNS), "x₁²（ａ）"], "scores")
    assert "continued" in (latex := make_report(table, truth="y", **options).to_latex())
    compile_log(latex, tmp_path)


def test_a_script_that_pdflatex_lacks_is_kept_and_named():
    table, options = table_of(["模型", "b"], "scores")
    latex = make_report(table, truth="y", **options).to_latex()
    assert "模型 &" in latex and "use XeLaTeX" in latex
