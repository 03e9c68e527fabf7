"""Filling in a written entry's who from the rows and chips that are picked in the roster."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit

from ...model.input.who import spell_who
from ..store.selection import Selection
from ..store.session_store import SessionStore
from .field import EntryField

_WHILE_PRESSED_MS = 20


def _is_mouse_down() -> bool:
    return QApplication.mouseButtons() != Qt.MouseButton.NoButton


class VictimPicker(QObject):
    """Clicks gather creatures and give the keys back. Keys in the roster keep them, and select as ever."""

    def __init__(self, field: EntryField, store: SessionStore, selection: Selection) -> None:
        super().__init__(field)
        self._field, self._store, self._selection = field, store, selection
        self._picked_before: tuple[tuple[int, ...], tuple[str, ...]] = ((), ())
        # One click may change the selection several times, so only what it ends with counts.
        self._click_ended = QTimer(self)
        self._click_ended.setSingleShot(True)
        self._click_ended.timeout.connect(self._gather)
        selection.changed.connect(self._follow_selection)

    @property
    def acting_turns(self) -> tuple[str, ...]:
        """The line that wrote the entry stays up while its victims are picked."""
        return self._picked_before[1] if self._is_picking else self._selection.turns

    @property
    def _is_picking(self) -> bool:
        draft = self._field.draft
        return draft is not None and draft.takes_who

    def start(self) -> None:
        line = self._store.request()._replace(selected_turns=self._selection.turns).line
        if line and self._is_picking:
            self._picked_before = line.who, line.ids
            self._selection.pick(*self._picked_before)  # or a click on the selected row would change nothing

    def _follow_selection(self) -> None:
        if not self._is_picking or self._selection.turns or self._click_ended.isActive():
            return
        if _is_mouse_down():
            self._click_ended.start(0)
        elif (who := self._selection.who) and self._store.can_edit:
            self._field.write_who(spell_who(self._store.round, who))

    def _gather(self) -> None:
        if _is_mouse_down():
            self._click_ended.start(_WHILE_PRESSED_MS)
            return
        focus, draft, who = QApplication.focusWidget(), self._field.draft, self._selection.who
        opened_an_editor = isinstance(focus, QLineEdit) and focus is not self._field
        if draft and draft.takes_who and who and not self._selection.turns and not opened_an_editor:
            gathered = [each for each in draft.gather(who) if each in self._store.round.members]
            self._selection.pick(*self._picked_before)
            self._field.setFocus()
            self._field.write_who(spell_who(self._store.round, gathered))
