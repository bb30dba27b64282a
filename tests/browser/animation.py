"""Record the README's animation in JupyterLab: `python -m tests.browser.animation`."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.browser.jupyterlab import Lesson, centre, chromium, course_server, write_notebook

GIF = Path(__file__).parents[2] / "docs" / "lab.gif"
CELL = "from evalkit.labs.lesson04 import roc_threshold\nroc_threshold.show()"
# A screenshot leaves the pointer out.
POINTER = """() => {
    const arrow = document.body.appendChild(document.createElement("div"));
    arrow.style.cssText = "position:fixed; z-index:999; pointer-events:none";
    arrow.innerHTML = `<svg width="18" height="26"><path d="M1 1v19l5-5 4 9 3-1-4-9h7z"
        fill="black" stroke="white"/></svg>`;
    addEventListener("pointermove", ({ x, y }) => {
        Object.assign(arrow.style, { left: `${x}px`, top: `${y}px` });
    }, true);
}"""


def record(page):
    """Drag the threshold to each side, and then back to where it began."""
    lab, pictures = page.locator(".evalkit-lab"), []
    page.evaluate(POINTER)
    x, y = centre(lab.locator(".evalkit-handle i").first)
    page.mouse.move(x, y)
    page.mouse.down()
    for offset in 115 * np.sin(np.linspace(0, 2 * np.pi, 44, endpoint=False)):
        page.mouse.move(x + offset, y)
        expect(lab).to_have_attribute("aria-busy", "false")
        pictures.append(Image.open(io.BytesIO(page.screenshot(clip=lab.bounding_box()))))
    return [picture.convert("RGB") for picture in pictures]


if __name__ == "__main__":
    with TemporaryDirectory() as name, course_server(Path(name)) as server, chromium() as browser:
        write_notebook(Path(name, "evalkit-lessons", "lab.ipynb"), CELL)
        lesson = Lesson(browser, server, "lab.ipynb", device_scale_factor=1.5)
        lesson.run_all()
        frames = record(lesson.page)
        lesson.close()
    palette = frames[0].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (x.quantize(palette=palette, dither=Image.Dither.NONE) for x in frames)
    first.save(GIF, save_all=True, append_images=rest, duration=[900] + [100] * len(rest), loop=0)
