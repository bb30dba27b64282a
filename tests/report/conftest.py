import io
import json
from pathlib import Path

import openpyxl
import pytest

from evalkit.cli import main
from evalkit.report import make_report

FILES = Path(__file__).parent / "files"


@pytest.fixture
def command(capsys):
    """Report on one of the files here. It gives the JSON, or the one line with which it stops."""

    def run(line):
        name, *options = line.split()
        status = main(["report", str(FILES / name), *options, "--json"])
        out, error = capsys.readouterr()
        if status == 0:
            return json.loads(out)
        assert (status, out, error.count("\n")) == (2, "", 1)
        return error

    return run


@pytest.fixture
def read(tmp_path):
    """Report on text, on bytes, or on a workbook given as {sheet: rows}. The truth is `y`."""

    def report(content, **options):
        if isinstance(content, dict):
            book, file = openpyxl.Workbook(), io.BytesIO()
            for name, rows in content.items():
                sheet = book.create_sheet(name)
                for row in rows:
                    sheet.append(row)
            book.save(file)
            content = file.getvalue()
        path = tmp_path / "results"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return make_report(path, **{"truth": "y", "progress": False} | options)

    return report
