"""Write several new files, or none of them."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from evalkit._files import write_whole


def is_taken(path: Path) -> bool:
    """Whether `path` is a file, or a folder that holds something."""
    return path.exists() and (not path.is_dir() or any(path.iterdir()))


def write_all(files: Mapping[Path, str]) -> None:
    """After a full disk or Ctrl-C, take away what was made. No file may exist already."""
    new_folders = {folder for path in files for folder in path.parents if not folder.exists()}
    try:
        for path, text in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, text.encode())
    except BaseException:
        for path in sorted([*files, *new_folders], reverse=True):
            with suppress(OSError):
                path.rmdir() if path in new_folders else path.unlink()
        raise
