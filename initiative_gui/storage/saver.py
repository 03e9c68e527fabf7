"""Keeping one file up with a changing session, on a thread of its own so that typing never waits."""

import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from ..model.state.session import Session
from ..model.state.value import Refused
from .backups import Backups
from .disk import clear_leftovers, has_content, why_not_written, write_whole
from .folders import Folders
from .session_file import SessionEncoder, read_content, write_session

GATHER_SECONDS = 0.03  # lets the window repaint first, and makes one write of a burst of changes
BACKUP_SECONDS = 300
PATIENCE_SECONDS = 10
_SLOW_TO_ENCODE = 1_000_000  # bytes


class ChangedElsewhere(Exception):
    """The file no longer holds what was last read from it or written to it."""


class Saver:
    """Its methods are for one thread, the window's."""

    def __init__(
        self, folders: Folders, path: Path, content: bytes = b"", session: Session | None = None
    ) -> None:
        """`content` is what the file holds now, if there is one. `session` needs no saving."""
        self.path = path
        self.backups = Backups(folders, path)
        self.is_unnamed = folders.is_unnamed(path)
        self.problem: Exception | None = None  # why the last write failed
        self._content = content
        self._wanted = self._saved = session
        self._encoder = SessionEncoder()
        self._rescue: Path | None = None
        self._backed_up = time.monotonic()
        self._asked = self._answered = 0
        self._thread = ThreadPoolExecutor(1, "saver")
        self._last_job: Future[None] = self._thread.submit(self._prepare, session)

    @classmethod
    def of_new_file(cls, folders: Folders, path: Path, session: Session) -> "Saver":
        """Write the session there now, or refuse. A file that it replaces is kept among its backups."""
        if path.exists():
            try:
                Backups(folders, path).keep(read_content(path))
            except OSError as error:
                raise Refused(
                    f"“{path.name}” was not replaced, since no backup of it could be made. Choose a new name."
                ) from error
        return cls(folders, path, write_session(path, session), session)

    @property
    def reason(self) -> str:
        """Why the session is not saved, for the GM."""
        file = "The session" if self.is_unnamed else f"“{self.path.name}”"
        match self.problem:
            case OSError() as error:
                return f"{file} cannot be written: {why_not_written(error)}."
            case Refused() as refusal:
                return f"{refusal} Undo takes back the change that caused this."
            case None:
                return "The disk does not answer."
            case _:
                return "Something went wrong in the program. Undo the last change."

    @property
    def is_busy(self) -> bool:
        return self._asked != self._answered

    def holds(self, session: Session) -> bool:
        """Whether the file has this very session, with nothing more to write."""
        return not self.is_busy and self._wanted is self._saved is session

    def save(self, session: Session) -> None:
        """Returns at once. Asking again after a failure tries again."""
        self._wanted = session
        self._asked += 1
        self._last_job = self._thread.submit(self._catch_up)

    def back_up(self) -> None:
        """Keep a dated copy of the session, as it is once the writes asked for so far are done."""
        self._last_job = self._thread.submit(self._back_up_for_good)

    def finish(self) -> None:
        """Wait for the writing, though not for ever on a disk that hangs."""
        wait([self._last_job], PATIENCE_SECONDS)

    def _prepare(self, session: Session | None) -> None:
        clear_leftovers(self.path)
        if session and len(self._content) > _SLOW_TO_ENCODE:
            self._encoder.encode(session)  # so that the first change is saved as quickly as any other

    def _catch_up(self) -> None:
        if not self.is_busy:
            return
        time.sleep(GATHER_SECONDS)
        asked = self._asked  # read before the session, so that a change in between is not taken for saved
        session = self._wanted
        try:
            if session is not None and session is not self._saved:
                self._write(self._encoder.encode(session))
            self._saved, self.problem = session, None
            self._drop_rescue()
        except Exception as problem:  # whatever it was, the GM must hear that the fight is not saved
            self.problem = problem
        finally:
            self._answered = asked
        if time.monotonic() - self._backed_up > BACKUP_SECONDS:
            self._back_up()

    def _write(self, content: bytes) -> None:
        try:
            if self.is_unnamed:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self.path, content, self._check_unchanged)
        except OSError:
            self._keep_rescue(content)
            raise
        self._content = content

    def _check_unchanged(self) -> None:
        # Bytes, not dates: sync tools touch files that they have not changed, and keep the dates of others.
        with suppress(FileNotFoundError):
            if not has_content(self.path, self._content):
                raise ChangedElsewhere

    def _back_up(self) -> None:
        # While the file is behind, the rescue copy must stay the newest.
        if self._content and self.problem is None:
            self._backed_up = time.monotonic()
            with suppress(OSError):
                self.backups.keep(self._content)

    def _back_up_for_good(self) -> None:
        self._rescue = None  # if there is one, it is the backup, and no later one may replace it
        self._back_up()

    def _keep_rescue(self, content: bytes) -> None:
        """The data folder is often on a disk that still works."""
        with suppress(OSError):
            rescue = self.backups.keep(content, unsaved=True)
            if rescue != self._rescue:
                self._drop_rescue()
                self._rescue = rescue

    def _drop_rescue(self) -> None:
        if self._rescue:
            with suppress(OSError):
                self._rescue.unlink()
            self._rescue = None

    def hand_over(self, successor: "Saver") -> None:
        """The session is safe in another file. An unnamed one has no more use; its backups go along."""
        self._last_job = self._thread.submit(self._hand_over, successor.backups)
        self.finish()

    def _hand_over(self, backups: Backups) -> None:
        self._drop_rescue()
        if self.is_unnamed:
            with suppress(OSError, ChangedElsewhere):
                self._check_unchanged()
                self.path.unlink(missing_ok=True)
                self.backups.move_to(backups)
