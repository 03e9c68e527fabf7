"""Keeps the desk's session on disk, and does what the File menu asks."""

import os
import sys
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from ...model.procedures import DEFAULT_PROCEDURE
from ...model.session import Session
from ...model.value import Refused
from ...storage.backups import Backup, Backups
from ...storage.folders import Folders
from ...storage.saver import ChangedElsewhere, Saver
from ...storage.session_file import SUFFIX, decode_session, is_session_file, read_content, read_session
from ...storage.settings import Settings
from ...storage.tables import published_rules
from ..desk import Desk
from .banner import Banner, Offers, Topic
from .dialogs import RevertDialog, ask_about_unsaved, ask_file_to_open, ask_file_to_save, when
from .locks import lock_for
from .recent import Recent

SAVED, SAVING, NOT_SAVED = "Saved", "Saving…", "Not saved"
_WATCH_MS = 40
_RETRY_MS = 500


def _timer(parent: QObject, milliseconds: int, act: Callable[[], None]) -> QTimer:
    timer = QTimer(parent)
    timer.setSingleShot(True)
    timer.setInterval(milliseconds)
    timer.timeout.connect(act)
    return timer


class Keeper(QObject):
    status_changed = Signal()  # `status`, or `path`
    opened = Signal()  # another session was taken up

    def __init__(self, desk: Desk, folders: Folders, settings: Settings, window: QWidget) -> None:
        super().__init__(window)
        self.status = SAVED
        self.banner = Banner(window)
        self._desk, self._folders, self._settings, self._window = desk, folders, settings, window
        self._recent = Recent(folders, settings)
        self._saver: Saver | None = None
        self._lock: QLockFile | None = None
        self._given_up: Session | None = None  # the GM chose to leave it unsaved
        self._watch = _timer(self, _WATCH_MS, self._review)
        self._retry = _timer(self, _RETRY_MS, self._save)
        desk.changed.connect(self._save)

    @property
    def path(self) -> Path | None:
        return self._saver.path if self._saver else None

    @property
    def name(self) -> str:
        """The file's, for the title bar. Blank until the GM has given it one."""
        return self._saver.path.stem if self._saver and not self._saver.is_unnamed else ""

    # Taking up a session

    def start(self, session: Session) -> bool:
        """Take up an unnamed session. A blank one gets its file with the first change."""
        if not self._may_leave(lambda: self.start(session)):
            return False
        path = self._unnamed_path()
        blank = not any(fight.round.rows for fight in session.fights)
        saver = Saver(self._folders, path, session=session if blank else None)
        self._take_up(session, saver, lock_for(self._folders, path))
        return True

    def open(self, path: Path) -> bool:
        """A session file, or else a roster. False if it cannot be opened; the banner then says why."""
        try:
            if not is_session_file(path):
                return self._open_roster(path)
            return self._open_session(Path(os.path.realpath(path)))
        except Refused as refusal:
            self._tell(str(refusal), self._offer_of_backup(path))
            return False

    def reopen_last(self) -> bool:
        recent = self._recent.paths()
        return bool(recent) and self.open(recent[0])

    def _open_roster(self, path: Path) -> bool:
        from ...storage.importing import session_from_roster

        rules = self._settings.rules or published_rules(DEFAULT_PROCEDURE)
        session, warnings = session_from_roster(path, rules, self._desk.catalogue, self._desk.roll)
        started = self.start(session)
        if started and warnings:
            self._desk.noticed.emit(" ".join(warnings))
        return started

    def _open_session(self, path: Path) -> bool:
        if path == self.path:
            self.opened.emit()
            return True
        content = read_content(path)
        session = decode_session(content, f"“{path.name}”")
        if path.is_relative_to(self._folders.backups.resolve()):
            return self.start(session)  # playing on must not change a backup
        if not self._may_leave(lambda: self.open(path)):
            return False
        lock = lock_for(self._folders, path)
        if lock is None:
            self._tell(
                f"“{path.name}” is already open in another window.",
                {"Open a copy": lambda: self._start_offered(session)},
            )
            return False
        saver = Saver(self._folders, path, content, session)
        self._take_up(session, saver, lock)
        self._recent.remember(path)
        if (newest := saver.backups.newest()) and newest.unsaved:
            self._tell(
                f"Changes made {when(newest.made)} could not be saved to this file, but a backup has them.",
                {"Bring them back": lambda: self.revert_to(newest)},
            )
        saver.back_up()
        return True

    def _offer_of_backup(self, path: Path) -> Offers:
        found = Backups(self._folders, Path(os.path.realpath(path))).newest_good()
        if found is None:
            return {}
        return {f"Open the backup from {when(found[0].made)}": lambda: self._start_offered(found[1])}

    def _start_offered(self, session: Session) -> None:
        if self.start(session):
            self.banner.withdraw(Topic.FILE)

    def _take_up(self, session: Session, saver: Saver, lock: QLockFile | None) -> None:
        if self._saver:  # otherwise the banner says why this session was taken up, and not the last
            self.banner.withdraw(Topic.FILE)
        self._back_up()
        self._switch_to(saver, lock)
        self._desk.open(session)
        self.opened.emit()

    def _switch_to(self, saver: Saver, lock: QLockFile | None) -> None:
        if self._lock:
            self._lock.unlock()
        self._saver, self._lock = saver, lock
        self._retry.stop()
        self._review()
        self.status_changed.emit()

    def _unnamed_path(self) -> Path:
        stamp = f"{datetime.now():%Y-%m-%d %H.%M.%S} {os.urandom(3).hex()}"
        return self._folders.unnamed_sessions.resolve() / f"{stamp}{SUFFIX}"

    # Saving

    def _save(self) -> None:
        if self._saver and not self._saver.holds(self._desk.session):
            self._saver.save(self._desk.session)
            if self._saver.is_unnamed and str(self._saver.path) not in self._settings.recent:
                self._recent.remember(self._saver.path)
            self._review()

    def _review(self) -> None:
        """Bring the status and the banner up to date, and look again while there is more to come."""
        if self._saver is None:
            return
        busy, problem = self._saver.is_busy, self._saver.problem
        if isinstance(problem, ChangedElsewhere):
            self._part_from(self._saver.path)
            return
        if problem is None:
            self.banner.withdraw(Topic.SAVING)
        else:
            self.banner.tell(
                Topic.SAVING, f"{NOT_SAVED}. {self._saver.reason}", {"Save As…": self.ask_save_as}
            )
        if busy:
            self._watch.start()
        elif isinstance(problem, OSError):
            self._retry.start()
        elif problem and not isinstance(problem, Refused):
            sys.excepthook(type(problem), problem, problem.__traceback__)
        status = NOT_SAVED if problem else SAVING if busy else SAVED
        if status != self.status:
            self.status = status
            self.status_changed.emit()

    def _part_from(self, theirs: Path) -> None:
        """Both versions are somebody's work, so this one goes on in a file of its own."""
        path = self._unnamed_path()
        self._switch_to(Saver(self._folders, path), lock_for(self._folders, path))
        self._save()
        self._tell(
            f"“{theirs.name}” was changed by another program, and has been left as it is. "
            "Your version goes on as an unnamed session, which is in Open Recent.",
            {"Save As…": self.ask_save_as, "Open the other version": lambda: self.open(theirs)},
        )

    def save_now(self) -> bool:
        """Wait until all is on disk. False if it cannot be; the banner then says why."""
        saver = self._saver
        if saver is None:
            return True
        self._save()
        saver.finish()
        self._review()
        return saver.holds(self._desk.session) if saver is self._saver else self.save_now()

    def _back_up(self) -> None:
        if self._saver:
            self._saver.back_up()
            self._saver.finish()

    def save_as(self, path: Path) -> bool:
        """Go on in another file. Whatever was there is kept among its backups."""
        if path.suffix.lower() != SUFFIX:  # a dialog takes `Part 1.5` for a full name
            path = path.with_name(path.name + SUFFIX)
            if path.exists():
                return self._refuse_to_save(f"There is already a “{path.name}”. Choose it to replace it.")
        path = Path(os.path.realpath(path))
        if path == self.path:
            return self.save_now()
        lock = lock_for(self._folders, path)
        if lock is None:
            return self._refuse_to_save(f"“{path.name}” is open in another window. Choose another name.")
        try:
            saver = Saver.of_new_file(self._folders, path, self._desk.session)
        except Refused as refusal:
            lock.unlock()
            return self._refuse_to_save(str(refusal))
        self._recent.remember(path)
        if self._saver:
            self._saver.hand_over(saver)
        self._switch_to(saver, lock)
        self.banner.withdraw(Topic.FILE)
        return True

    def _refuse_to_save(self, reason: str) -> bool:
        self._tell(reason)
        return False

    def revert_to(self, backup: Backup) -> None:
        """An edit like any other, so it can be undone."""
        try:
            session = read_session(backup.path)
        except Refused as refusal:
            self._tell(f"The backup from {when(backup.made)} cannot be used. {refusal}")
            return
        self.save_now()
        self._back_up()
        self.banner.withdraw(Topic.FILE)
        self._desk.apply(f"Revert to {when(backup.made)}", lambda _: session)

    # Leaving

    def close(self) -> bool:
        """False keeps the window open while the GM is asked; the answer may close it again."""
        if not self._may_leave(self._window.close):
            return False
        self._retry.stop()
        self._back_up()
        if self._lock:
            self._lock.unlock()
        return True

    def _may_leave(self, go_on: Callable[[], object]) -> bool:
        saver = self._saver
        if saver is None or self._desk.session is self._given_up:
            return True
        saved = self.save_now()
        if saver is not self._saver:
            return False  # the file was found changed just now, and the GM must first see the banner
        if saved:
            return True

        def discard() -> None:
            self._given_up = self._desk.session
            go_on()

        ask_about_unsaved(self._window, saver.reason, lambda: self.ask_save_as(go_on), discard)
        return False

    # Asking

    def ask_open(self) -> QFileDialog:
        return ask_file_to_open(self._window, self._recent.folder(), self.open)

    def ask_save_as(self, then: Callable[[], object] | None = None) -> QFileDialog:
        def chosen(path: Path) -> None:
            if self.save_as(path) and then:
                then()

        name = self.name or self._desk.session.fight.name
        return ask_file_to_save(self._window, self._recent.folder(), name, chosen)

    def ask_revert(self) -> RevertDialog:
        return RevertDialog(self._window, self._saver.backups.listed() if self._saver else [], self.revert_to)

    def fill_recent_menu(self, menu: QMenu) -> None:
        self._recent.fill(menu, self.open)

    def _tell(self, text: str, offers: Offers | None = None) -> None:
        self.banner.tell(Topic.FILE, text, offers)
