"""`evalkit report`: its arguments, and what it prints."""

import argparse
import sys
import warnings
from dataclasses import fields
from pathlib import Path

from evalkit.report import saving
from evalkit.report.building import build
from evalkit.report.request import TASKS, Request, progress_bar


def _run(args: argparse.Namespace) -> None:
    request = Request(**{field.name: getattr(args, field.name) for field in fields(Request)})
    page = None if args.html is None else saving.free_path(args.html, replace_report=True)
    report = build(args.file, request, progress_bar)
    if page is not None:
        with warnings.catch_warnings(record=True) as hints:
            html = report.to_html()
        done = "Replaced the earlier report at" if page.exists() else "Saved"
        saving.write(page, html, replace_report=True)
        print(f"{done} {page}", *(hint.message for hint in hints), sep="\n", file=sys.stderr)
    print(report.to_json() if args.json else report.to_latex() if args.latex else report.to_text())


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=_run)
    parser.epilog = "Example: evalkit report results.csv --truth label --score old new"
    add = parser.add_argument
    add("file", type=Path, help="a CSV, TSV or XLSX file, with a row for each case")
    add("--truth", required=True, metavar="COL", help="true classes, amounts or relevance")
    models = parser.add_mutually_exclusive_group(required=True)
    for option, holds in [("--score", "scores"), ("--pred", "predicted labels or amounts")]:
        purpose = f"a column of {holds} for each model"
        models.add_argument(
            option, nargs="+", action="extend", default=[], metavar="COL", help=purpose
        )
    add("--task", choices=TASKS, help="needed where the columns do not show it")
    add("--positive", metavar="LABEL", help="needed unless the labels are 0 and 1, or the like")
    add("--threshold", type=float, metavar="T", help="default: 0.5, for probabilities only")
    add("--query", metavar="COL", help="the query or user that each ranked item belongs to")
    add("--k", type=int, metavar="N", help="score the top N of each ranking; default: all")
    add("--sheet", metavar="NAME", help="needed if several sheets have these columns")
    add("--encoding", metavar="NAME", help="needed unless UTF-8, UTF-16, GBK or Windows-1252")
    add("--decimal", metavar="MARK", help="'.' or ',', where 1,234 could mean two things")
    add("--drop-missing", action="store_true", help="leave out and count incomplete rows")
    add("--seed", type=int, default=0, metavar="N", help="of the bootstrap; default: 0")
    add("--html", type=Path, metavar="PATH", help="also save one self-contained page, with plots")
    forms = parser.add_mutually_exclusive_group()
    forms.add_argument("--json", action="store_true", help="print JSON in place of text")
    forms.add_argument("--latex", action="store_true", help="print the results table as LaTeX")
