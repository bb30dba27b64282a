"""Write a file so that a full disk or Ctrl-C leaves the earlier one whole."""

import secrets
import shutil
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """Write under a temporary name, then move. The caller decides if `path` may be replaced."""
    path = path.resolve()  # A link keeps pointing at its file.
    temporary = path.with_name(f".evalkit-{secrets.token_hex(4)}.tmp")
    try:
        temporary.write_bytes(data)
        if path.exists():
            shutil.copymode(path, temporary)
        temporary.replace(path)
    except OSError as error:
        raise OSError(f"{path} could not be written: {error.strerror or error}.") from None
    finally:
        temporary.unlink(missing_ok=True)
