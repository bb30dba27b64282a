"""The `evalkit` command. A user's mistake exits 2, with one line."""

import argparse
import io
import sys
from collections.abc import Sequence
from typing import NoReturn

from evalkit.course import instructor_commands, student_commands
from evalkit.report import command as report_command


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="evalkit", description="A course on evaluating models.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, add_arguments, purpose in [
        *student_commands.COMMANDS,
        ("report", report_command.add_arguments, "evaluate the predictions in a file"),
        *instructor_commands.COMMANDS,
    ]:
        add_arguments(commands.add_parser(name, help=purpose, description=purpose))
    return parser


def _set_encoding() -> None:
    """Redirected output is UTF-8 on every system. A terminal escapes what it cannot show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _stop(message: str, status: int) -> int:
    print("evalkit:", " ".join(message.splitlines()), file=sys.stderr)
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    _set_encoding()
    words, options = list(sys.argv[1:] if argv is None else argv), list[str]()
    try:
        if words[:1] == ["start"]:
            words, options = student_commands.split_jupyter_options(words)
        args = _parser().parse_args(words, argparse.Namespace(jupyter_options=options))
        args.run(args)
    except (ValueError, OSError) as error:
        return _stop(str(error), 2)
    except MemoryError:
        return _stop("The computer ran out of memory. Close other programs, or use fewer rows.", 2)
    except KeyboardInterrupt:
        return _stop("Stopped.", 130)
    return 0
