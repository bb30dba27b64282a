"""Run lessons again and store their outputs: `python -m tests.refresh [04 05 ...]`.

It also records their cells for `evalkit update`. With nothing changed, the files
come out the same to the byte.
"""

import sys

import nbformat
from nbclient import NotebookClient

from evalkit.course.catalogue import lessons
from evalkit.course.saving import keep_pictures
from tests.editions import record

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(path.parent)}},
    ).execute()
    keep_pictures(notebook)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        kept = {key: cell.metadata[key] for key in ("slideshow", "tags") if key in cell.metadata}
        cell.metadata = nbformat.from_dict(kept)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for lesson in lessons():
        if lesson.name.startswith(tuple(sys.argv[1:]) or ""):
            refresh(lesson)
            print(f"{lesson.name}: {lesson.stat().st_size // 1000} KB")
    record()
