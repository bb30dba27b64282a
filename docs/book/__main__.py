"""Build the book, a static site made from the notebooks: `python -m docs.book [FOLDER]`."""

import argparse
import shutil
import sys
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from sphinx.cmd.build import build_main
from tqdm import tqdm

from docs.book.chapters import chapter
from evalkit.course import catalogue

HERE = Path(__file__).parent
MATHJAX = "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"  # One file, with its fonts.


def gather(source: Path) -> None:
    """Put all that Sphinx reads into one scratch folder."""
    shutil.copytree(HERE / "static", source / "static")
    shutil.copy(str(distribution("sphinx-mathjax-offline").locate_file(MATHJAX)), source / "static")
    for path in [HERE / "conf.py", HERE / "index.md"]:
        shutil.copy(path, source)
    for name in ["metrics.md", "statistics.md", "report.md", "coverage.md", "benchmarks.md"]:
        shutil.copy(HERE.parent / name, source)
    for path in tqdm(catalogue.lessons(), desc="Drawing the labs", unit="lesson"):
        notebook = chapter(path, source / "static" / "labs")
        nbformat.write(notebook, source / path.name)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m docs.book", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("build/book"))
    folder = parser.parse_args().folder
    if folder.exists() and any(folder.iterdir()) and not (folder / ".buildinfo").exists():
        parser.error(f"{folder} holds files that are not an earlier book. Name another folder.")
    with TemporaryDirectory() as scratch:
        source, site = Path(scratch, "source"), Path(scratch, "site")
        gather(source)
        strict = ["--fail-on-warning", "--quiet", "--doctree-dir", str(Path(scratch, "doctrees"))]
        if failed := build_main([*strict, str(source), str(site)]):
            return failed
        shutil.copytree(site, folder, dirs_exist_ok=True)
    print(f"Open {folder / 'index.html'} in a browser.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
