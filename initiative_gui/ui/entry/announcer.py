"""Telling a screen reader each result, each refusal and each new step, wherever the focus is."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

from ...model.display.lines import describe_step
from ...model.display.log import describe
from ...model.state.round import Round
from ..store.session_store import SessionStore

_MOST_SENTENCES = 12


def what_happened(before: Round, after: Round) -> str:
    """The sentences that the log has gained."""
    gained = after.log[len(before.log) if after.clock == before.clock else 0 :]
    return " ".join(describe(after, entry) for entry in gained[:_MOST_SENTENCES])


class Announcer(QObject):
    def __init__(self, store: SessionStore, speaker: QWidget) -> None:
        super().__init__(speaker)
        self._store, self._speaker = store, speaker
        self._round, self._moment, self._edits = store.round, store.moment, store.history.index()
        store.refused.connect(self.announce)
        store.history_changed.connect(self._announce_edit)

    def announce(self, text: str) -> None:
        if text and QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._speaker, text))

    def _announce_edit(self) -> None:
        store, history = self._store, self._store.history
        if QAccessible.isActive():
            if history.index() < self._edits:
                result = history.redoText() and f"Undone: {history.redoText()}."
            else:
                result = what_happened(self._round, store.round)
            step = (describe_step(store.round) or store.round.label) if store.moment != self._moment else ""
            self.announce(f"{result} {step}".strip() or history.undoText())
        self._round, self._moment, self._edits = store.round, store.moment, history.index()
