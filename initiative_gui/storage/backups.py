"""Dated copies of one session file, kept in the data folder."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from ..model.state.session import Session
from ..model.state.value import Refused
from .disk import has_content, write_whole
from .folders import Folders, key_for
from .session_file import SUFFIX, read_session

NEWEST_KEPT = 20
DAYS_KEPT = 30
BYTES_KEPT = 500_000_000

_CLOCK_TICK = timedelta(milliseconds=20)  # on Windows, two backups can be made within one
_STAMP = "%Y-%m-%d %H.%M.%S.%f"  # in UTC, so that the order holds when the clocks go back
_UNSAVED = " not saved"


class Backup(NamedTuple):
    made: datetime
    path: Path
    size: int

    @property
    def unsaved(self) -> bool:
        """It holds changes that could not be written to the file itself."""
        return self.path.stem.endswith(_UNSAVED)


def thin_out(newest_first: Sequence[Backup]) -> list[Backup]:
    """Those worth keeping: the newest, then the last of each day of play, as far as there is room."""
    last_of_day = {each.made.astimezone().date(): each for each in reversed(newest_first)}
    wanted = {*newest_first[:NEWEST_KEPT], *sorted(last_of_day.values())[-DAYS_KEPT:]}
    room, kept = BYTES_KEPT, []
    for backup in sorted(wanted, reverse=True):
        if (room := room - backup.size) >= 0:
            kept.append(backup)
    return kept


class Backups:
    def __init__(
        self, folders: Folders, original: Path, now: Callable[[], datetime] = lambda: datetime.now(UTC)
    ) -> None:
        self._folder = folders.backups / key_for(original)
        self._now = now

    def listed(self) -> list[Backup]:
        """Newest first."""
        found = []
        with suppress(OSError):
            for path in self._folder.glob(f"*{SUFFIX}"):
                with suppress(OSError, ValueError):
                    made = datetime.fromisoformat(path.stem.removesuffix(_UNSAVED).replace(".", ":", 2))
                    found.append(Backup(made.replace(tzinfo=UTC), path, path.stat().st_size))
        return sorted(found, reverse=True)

    def newest(self) -> Backup | None:
        return next(iter(self.listed()), None)

    def newest_good(self) -> tuple[Backup, Session] | None:
        for backup in self.listed():
            with suppress(Refused):
                return backup, read_session(backup.path)
        return None

    def keep(self, content: bytes, unsaved: bool = False) -> Path:
        """Add a copy, unless it is the same as the newest, and thin the rest."""
        newest = self.newest()
        if newest and newest.unsaved == unsaved and has_content(newest.path, content):
            return newest.path
        self._folder.mkdir(parents=True, exist_ok=True)
        made = self._now().astimezone(UTC)
        if newest and abs(made - newest.made) < _CLOCK_TICK:
            made = newest.made + timedelta(microseconds=1)
        path = self._folder / f"{made:{_STAMP}}{_UNSAVED * unsaved}{SUFFIX}"
        write_whole(path, content)
        backups = self.listed()
        unwanted = {each.path for each in backups} - {each.path for each in thin_out(backups)}
        # A clock that was set back must not cost the copy just made.
        for each in (*(unwanted - {path}), *self._folder.glob(".*.tmp")):
            each.unlink(missing_ok=True)
        return path

    def move_to(self, other: "Backups") -> None:
        other._folder.mkdir(parents=True, exist_ok=True)
        for backup in self.listed():
            backup.path.replace(other._folder / backup.path.name)
        self._folder.rmdir()
