"""The arguments of the commands that a student runs."""

import argparse
from pathlib import Path


def _start(args: argparse.Namespace) -> None:
    from evalkit.course.start import copy_lessons, open_lessons

    folder = Path(args.folder).expanduser()
    print(copy_lessons(folder), flush=True)
    if not args.copy_only:
        open_lessons(folder, args.jupyter_options, projector=args.projector)


def _add_start(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=_start)
    parser.epilog = "Other options, such as --no-browser --port 8890, go to JupyterLab."
    add = parser.add_argument
    add("folder", nargs="?", default="evalkit-lessons", help="default: %(default)s")
    add("--copy-only", action="store_true", help="stop after the copy")
    add("--projector", action="store_true", help="use large type, in the figures too")


def split_jupyter_options(words: list[str]) -> tuple[list[str], list[str]]:
    """Part `start`'s own words from JupyterLab's, so that 8890 in `--port 8890` is no folder."""
    from jupyterlab.labapp import LabApp

    ours: list[str] = []
    theirs: list[str] = []
    for previous, word in zip(["", *words], words):
        takes_value = previous in theirs[-1:] and previous.startswith("-") and "=" not in previous
        is_value = takes_value and previous.lstrip("-") not in LabApp.flags
        is_ours = word in ("--copy-only", "--projector", "--help", "-h")
        (theirs if not is_ours and (word.startswith("-") or is_value) else ours).append(word)
    return ours, theirs


COMMANDS = [("start", _add_start, "copy the lessons to a folder and open them in JupyterLab")]
