"""One window to a file."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from ...storage.folders import Folders, key_for


def lock_for(folders: Folders, path: Path) -> QLockFile | None:
    """None if another window has the file.

    The lock is in the data folder, where no sync tool spreads it. If it cannot be made at all, play goes
    on without: the saver still never writes over a file that has changed.
    """
    with suppress(OSError):
        folders.locks.mkdir(parents=True, exist_ok=True)
    lock = QLockFile(str(folders.locks / f"{key_for(path)}.lock"))
    lock.setStaleLockTime(0)  # never stale by age, only once its program has gone
    return None if not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError else lock
