"""CPU time and peak memory of a whole report.

Each task gets an invented CSV file with two models, and a fresh process. Linux only.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from evalkit.tables import markdown_table

ROWS = 1_000_000
OPTIONS = {
    "Binary scores": "--truth y --score a b --positive flu",
    "Multiclass, 10 classes": "--truth y --pred a b",
    "Probabilities of 3 classes": "--truth y --proba a0 a1 a2 --proba b0 b1 b2",
    "Regression": "--truth y --pred a b",
    "Ranking, 100,000 queries": "--truth y --score a b --query query --k 5",
    "Values": "--value a b",
}


def write(task, n, path):
    import numpy as np
    import pandas as pd
    from scipy.special import expit, softmax

    rng = np.random.default_rng(0)
    signal = rng.normal(size=n)
    a, b = signal + rng.normal(size=(2, n))
    columns = {"y": signal, "a": a, "b": b}
    if task.startswith("Binary"):
        columns = {"y": np.where(signal > 1, "flu", "well"), "a": expit(a), "b": expit(b)}
    elif task.startswith("Multiclass"):
        columns = {k: np.array(list("abcdefghij"))[x.astype(int) % 10] for k, x in columns.items()}
    elif task.startswith("Probabilities"):
        columns = {"y": np.digitize(signal, [-0.5, 0.5])}
        for name, x in {"a": a, "b": b}.items():
            columns |= {f"{name}{i}": p for i, p in enumerate(softmax([-x, 0 * x, x], axis=0))}
    elif task.startswith("Ranking"):
        columns["y"] = signal.clip(0, 3).round()
    table = pd.DataFrame({"query": np.arange(n) // 10, "site": np.arange(n) // 20, **columns})
    table.to_csv(path, index_label="id")


def measure(path, options):
    command = [sys.executable, "-m", "evalkit", "report", path, *options.split()]
    command += ["--html", path.with_suffix(".html")]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, command
    return f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss * 1024 / 1e6:.0f} MB"


def table():
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "results.csv"
        for task, options in OPTIONS.items():
            # Written by another process, since a child's peak memory starts at its parent's.
            code = f"from {__name__} import write; write({task!r}, {ROWS}, {str(path)!r})"
            subprocess.run([sys.executable, "-c", code], check=True)
            runs = [measure(path, options + more) for more in ("", " --group site")]
            rows.append([task, f"{path.stat().st_size / 1e6:.0f} MB", *runs])
    return markdown_table(["Task", "File", "Independent rows", "50,000 groups"], rows)
