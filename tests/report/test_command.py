import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from evalkit.cli import main
from evalkit.report import command

TEXT = "y,s\nflu,0.9\nwell,0.6\nflu,0.4\nwell,0.1\n"
COMMAND = "report a.csv --truth y --score s --positive flu"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text(TEXT)
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_each_form(run):
    status, out, _ = run(COMMAND)
    assert status == 0 and all(x in out for x in ["binary", "'flu'", "above 0.5", "4 read"])
    assert "s & $0.750$ & $0.833$" in run(f"{COMMAND} --latex")[1]
    whole = json.loads(run(f"{COMMAND} --json --html a.html")[1])
    assert (whole["task"], whole["n"]) == ("binary", 4)
    assert whole["models"]["s"]["roc_auc"]["value"] == 0.75
    assert "Replaced the earlier report" in run(f"{COMMAND} --html a.html")[2]


@pytest.mark.parametrize(
    "line, cause",
    [
        (f"{COMMAND} --html a.csv", "already there"),
        (f"{COMMAND} --html nowhere/a.html", "no folder"),
        (f"{COMMAND} --threshold nan", "--threshold"),
        (f"{COMMAND} --pred s", "not allowed with"),
        ("report a.csv --truth y --score s", "--positive"),
        ("report a.csv --score s", "--truth"),
        ("report a.csv --truth y --value s", "Leave out --truth"),
        (f"{COMMAND} --lower-is-better", "is for --value"),
        (f"{COMMAND} --group g --time t", "--time cannot go with --group"),
        (f"{COMMAND} --fold f --time t", "--time cannot go with --group or --fold"),
        (f"{COMMAND} --group g --independent", "--independent"),
        (f"{COMMAND} --primary auc", "roc_auc, average_precision"),
        ("report b.csv --truth y --score s", "no file"),
    ],
)
def test_a_mistake_is_one_line(run, line, cause):
    status, out, error = run(line)
    assert (status, out, error.count("\n")) == (2, "", 1) and cause in error
    assert Path("a.csv").read_text() == TEXT


def test_the_arguments_load_nothing_heavy():
    code = "import sys, evalkit.report.command; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"pandas", "matplotlib", "jinja2"}


@pytest.mark.parametrize("fault, status", [(MemoryError, 2), (KeyboardInterrupt, 130)])
def test_no_memory_and_ctrl_c_end_in_one_line(run, monkeypatch, fault, status):
    def fail(*arguments):
        raise fault

    monkeypatch.setattr(command, "build", fail)
    found, out, error = run(COMMAND)
    assert (found, out, error.count("\n")) == (status, "", 1)


def test_a_failed_write_leaves_the_earlier_report_whole(run, monkeypatch):
    run(f"{COMMAND} --html a.html")
    before = Path("a.html").read_bytes()

    def disk_full(path, data):
        path.write_text("<!DOC")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", disk_full)
    status, _, error = run(f"{COMMAND} --html a.html")
    assert status == 2 and "a.html could not be written: No space" in error
    assert Path("a.html").read_bytes() == before and len(os.listdir()) == 2


def test_redirected_output_is_utf8_whatever_the_system_says(tmp_path):
    (tmp_path / "a.csv").write_text("y,模型α\n1,1\n0,1\n", encoding="utf-8")
    words = [sys.executable, "-m", "evalkit", "report", tmp_path / "a.csv", "--truth", "y"]
    system = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "模型α" in subprocess.check_output([*words, "--pred", "模型α"], env=system).decode()
