"""The arguments of the commands that an instructor runs."""

import argparse
from pathlib import Path


def _assignment(args: argparse.Namespace) -> None:
    from evalkit.course.assignments import write_course

    print(write_course(args.lessons, Path(args.out).expanduser(), key=args.key))


def _add_assignment(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=_assignment)
    add = parser.add_argument
    add("lessons", nargs="+", metavar="LESSON", help="a lesson's number, such as 04")
    add("--out", required=True, metavar="FOLDER", help="a new folder for the course")
    add("--key", help="with a student's ID, this fixes their numbers (default: a new random key)")


COMMANDS = [("assignment", _add_assignment, "write an nbgrader course from the lessons' exercises")]
