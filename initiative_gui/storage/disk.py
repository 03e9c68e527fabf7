"""Writing a file so that it is always either the old one or the new one, whole."""

import os
from itertools import count
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Move a damaged file out of the way, where the GM can still find it."""
    names = (path.with_name(f"{path.stem} (damaged {number}){path.suffix}") for number in count(1))
    return path.replace(next(name for name in names if not name.exists()))
