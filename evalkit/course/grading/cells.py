"""What a cell of an assignment is for, and what a student's code defines."""

import ast
import symtable
import warnings
from functools import lru_cache

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode


def grade_id(cell: NotebookNode) -> str | None:
    return cell.metadata.get("nbgrader", {}).get("grade_id")


def is_answer(cell: NotebookNode) -> bool:
    """Whether the student fills this cell in."""
    return cell.metadata.get("nbgrader", {}).get("solution", False)


def is_graded(cell: NotebookNode) -> bool:
    """Whether this cell carries points: a test, or an answer that a person marks."""
    return cell.metadata.get("nbgrader", {}).get("grade", False)


def is_test(cell: NotebookNode) -> bool:
    return is_graded(cell) and not is_answer(cell)


@lru_cache(maxsize=1024)
def _python(source: str) -> str | None:
    """The code without comments or layout, or None if it would not run."""
    try:
        with warnings.catch_warnings(action="ignore"):
            code = ast.unparse(ast.parse(TransformerManager().transform_cell(source)))
            symtable.symtable(code, "cell", "exec")
    except (SyntaxError, ValueError, RecursionError):
        return None
    return code


def defined_names(source: str) -> set[str]:
    """The names that a cell's code assigns, defines or imports."""
    symbols = symtable.symtable(_python(source) or "", "cell", "exec").get_symbols()
    return {x.get_name() for x in symbols if x.is_assigned() or x.is_imported()}


def is_blank(source: str, starter: NotebookNode) -> bool:
    """Whether an answer is empty, or still says what the starter said."""
    if source.strip() in ("", starter.source.strip()):
        return True
    code = _python(starter.source) if starter.cell_type == "code" else None
    return bool(code) and _python(source) == code
