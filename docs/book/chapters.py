"""A lesson as a chapter: labs become pictures to scrub through, and exercises become text."""

import json
import re
from html import escape
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from nbformat import NotebookNode, v4

from evalkit.course import catalogue
from evalkit.labs import Lab
from evalkit.tables import shown

MOST_STOPS = 21


def _stops(lab: Lab) -> list[Any]:
    """Evenly spread values of the main control, with its starting value among them."""
    main = next(iter(lab.controls.values()))
    stops = main.stops()
    chosen = np.linspace(0, len(stops) - 1, MOST_STOPS).round().astype(int)
    return [stops[i] for i in sorted({*chosen, stops.index(main.value)})]


def scrubber(lab: Lab, pictures: Path) -> str:
    """Draw the lab's main control and its presets into `pictures`, and return the HTML."""
    (name, main), *_ = lab.controls.items()
    stops, canvas, frames = _stops(lab), lab.canvas(), []
    (pictures / lab.name).mkdir(parents=True)
    settings = [*({name: stop} for stop in stops), *lab.presets.values()]
    for i, values in enumerate(lab.values(**changes) for changes in settings):
        frame = canvas.paint(values)
        (pictures / lab.name / f"{i}.svg").write_text(frame.svg(), encoding="utf-8")
        source = f"_static/labs/{lab.name}/{i}.svg"
        frames.append({"src": source, "reading": frame.reading, "value": shown(values[name])})
    start = stops.index(main.value)
    buttons = {preset: len(stops) + i for i, preset in enumerate(lab.presets)} | {"Reset": start}
    return "\n".join(
        [
            f'<div class="lab" data-frames="{escape(json.dumps(frames))}">',
            f"<p><b>{escape(lab.title)}</b> · {escape(lab.question)}</p>",
            f'<label>{escape(main.label)} <input type="range" max="{len(stops) - 1}" '
            f'value="{start}"> <output>{escape(frames[start]["value"])}</output></label>',
            *(f'<button data-frame="{i}">{escape(text)}</button>' for text, i in buttons.items()),
            f'<img src="{frames[start]["src"]}" alt="{escape(lab.alt)}" width="720" height="270">',
            f'<p role="status">{escape(frames[start]["reading"])}</p></div>',
        ]
    )


def _page_cells(cell: NotebookNode, labs: dict[str, Lab], pictures: Path) -> list[NotebookNode]:
    tags = cell.metadata.get("tags", [])
    if cell.cell_type != "code":
        return [cell]
    if "lab" in tags:
        [name] = re.findall(r"labs\.(\w+)\.show", cell.source)
        html = scrubber(labs[name], pictures)
        return [v4.new_markdown_cell(f"```{{raw}} html\n{html}\n```")]
    if "exercise" in tags:
        # With no kernel to check an answer, only a function's outline is of use.
        outline = cell.source.partition("\n\n\n")[0]
        return [v4.new_markdown_cell(f"```python\n{outline}\n```")] if "def " in outline else []
    if re.match(r"q\d+ = exercises\.", cell.source):
        return [v4.new_markdown_cell(cell.outputs[0].data["text/markdown"])]
    if cell.execution_count == 1:
        cell.metadata.tags = ["hide-input"]
    return [cell]


def chapter(path: Path, pictures: Path) -> NotebookNode:
    """The lesson with its stored outputs, changed only where it needs a kernel."""
    notebook = nbformat.read(path, as_version=4)
    labs = {lab.name: lab for lab in catalogue.labs(path.name[:2])}
    notebook.cells = [new for cell in notebook.cells for new in _page_cells(cell, labs, pictures)]
    notebook.metadata.language_info.pygments_lexer = "ipython3"
    return notebook
