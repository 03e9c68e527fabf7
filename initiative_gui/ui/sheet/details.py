"""The details panel: the less-used fields of the selected rows."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from ...model.state import limits
from ...model.state.action import read_rate, read_size
from ...model.state.names import names
from ...model.state.roster import Row
from ...model.state.value import replace
from ..store import typed
from ..store.selection import Selection
from ..store.session_store import SessionStore
from ..toolkit.theme import px
from ..toolkit.widgets import ShortLabel, button, is_spare_space, is_undo_or_redo
from .own_actions import OwnActions


class DetailField(NamedTuple):
    name: str  # of the row's attribute
    title: str
    read: Callable[[str], object]
    span: int = 1
    tip: str = ""


def _number(title: str, low: int = -limits.NUMBER) -> Callable[[str], int | None]:
    return lambda text: limits.whole_number(text, title, low) if text else None


def _words(text: str) -> str:
    return limits.read_name(text) if text else ""


_FIELDS = (
    DetailField("size", "Size", lambda text: read_size(text or "M"), tip="T, S, M, L, H or G"),
    DetailField(
        "rate", "Melee rate", lambda text: str(read_rate(text or "1")), tip="Attacks a round: 1, 3/2, 2…"
    ),
    DetailField(
        "bonus", "Bonus", lambda text: _number("A bonus")(text) or 0, tip="Positive is always faster"
    ),
    DetailField("dex", "Dexterity", _number("Dexterity", 1)),
    DetailField("level", "Level", _number("A level", 0)),
    DetailField("hd", "Hit Dice", _words),
    DetailField("ac", "AC", _number("AC")),
    DetailField("thac0", "THAC0", _number("THAC0")),
    DetailField("move", "Move", _words),
    DetailField("morale", "Morale", _number("Morale")),
    DetailField("xp", "XP", _number("XP", 0)),
    DetailField("damage", "Damage", _words),
    DetailField("public_name", "Name for the players", _words, 3, "Such as “Robed figure”"),
)
_COLUMNS = 6


class DetailsPanel(QFrame):
    """A field that differs between the selected rows is blank, and typing in it sets them all."""

    def __init__(self, store: SessionStore, selection: Selection, close: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._store, self._selection = store, selection
        self._who: list[int] = []
        self._title = ShortLabel("strong")
        self.fields: dict[str, QLineEdit] = {}
        self.hidden = QCheckBox("Hidden from the players")
        self.hidden.clicked.connect(lambda hidden: self._set("hidden", "hidden", lambda: hidden))
        self.hidden.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # or the next Space would undo a click
        self.hidden.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.notes = QPlainTextEdit()
        self.notes.setAccessibleName("Notes")
        self.notes.setPlaceholderText("Notes")
        self.notes.setTabChangesFocus(True)
        self.notes.setFixedHeight(px(42))
        self.notes.installEventFilter(self)
        self.own_actions = OwnActions(store)
        self.own_actions.setMinimumHeight(px(100))

        grid = QGridLayout()
        grid.setHorizontalSpacing(px(5))
        grid.setVerticalSpacing(1)
        for column in range(_COLUMNS):
            grid.setColumnStretch(column, 1)
        position = 0
        for field in _FIELDS:
            line, column = divmod(position, _COLUMNS)
            title = ShortLabel("small")
            title.set_text(field.title)
            grid.addWidget(title, line * 2, column, 1, field.span)
            grid.addWidget(self._make_field(field), line * 2 + 1, column, 1, field.span)
            position += field.span
        grid.addWidget(self.hidden, 5, 3, 1, 3)
        right = QVBoxLayout()
        right.addWidget(self.own_actions, 3)
        right.addWidget(self.notes, 1)
        content = QWidget()
        self._body = QBoxLayout(QBoxLayout.Direction.LeftToRight, content)
        self._body.setContentsMargins(0, 0, 0, 0)
        self._body.setSpacing(px(10))
        self._body.addLayout(grid, 1)
        self._body.addLayout(right, 1)
        scrolling = QScrollArea()
        scrolling.setAccessibleName("Details")
        scrolling.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scrolling.setWidgetResizable(True)
        scrolling.setWidget(content)
        for plain in (content, scrolling.viewport()):
            plain.setAutoFillBackground(False)
        top = QHBoxLayout()
        top.addWidget(self._title, 1)
        top.addWidget(button("Close", close, "link"))
        page = QVBoxLayout(self)
        page.setContentsMargins(px(10), px(4), px(8), px(8))
        page.setSpacing(2)
        page.addLayout(top)
        page.addWidget(scrolling)
        store.shown_changed.connect(self.refresh)
        selection.changed.connect(self._follow_selection)

    def resizeEvent(self, event: QResizeEvent) -> None:
        side_by_side, directions = self.width() >= px(780), QBoxLayout.Direction
        self._body.setDirection(directions.LeftToRight if side_by_side else directions.TopToBottom)

    def _make_field(self, field: DetailField) -> QLineEdit:
        edit = self.fields[field.name] = QLineEdit()
        edit.setAccessibleName(field.title)
        edit.setToolTip(field.tip)
        edit.installEventFilter(self)
        edit.editingFinished.connect(partial(self._commit_field, field))
        return edit

    def _set(self, name: str, title: str, value: Callable[[], object]) -> None:
        who = [creature for creature in self._who if creature in self._store.round.members]
        if who:
            typed.change_rows(self._store, title, who, lambda row: replace(row, **{name: value()}))
        self.refresh()

    def _commit_field(self, field: DetailField) -> None:
        edit = self.fields[field.name]
        if edit.isModified():
            edit.setModified(False)
            text = edit.text().strip()
            self._set(field.name, field.title, lambda: field.read(text))

    def commit(self) -> None:
        for field in _FIELDS:
            self._commit_field(field)
        if self.notes.document().isModified():
            self.notes.document().setModified(False)
            self._set("notes", "notes", self.notes.toPlainText)
        self.own_actions.commit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(watched, QLineEdit):  # the notes
            if event.type() == QEvent.Type.FocusOut:
                self.commit()
            return is_undo_or_redo(event) and not self.notes.document().isModified()
        if is_spare_space(event, watched):
            event.ignore()
            return True
        return is_undo_or_redo(event) and not watched.isModified()

    def _follow_selection(self) -> None:
        self.commit()
        self.refresh()

    def refresh(self) -> None:
        if self.isHidden():
            return
        self._who, rows = self._selection.who, self._selection.rows
        self._title.set_text(names(self._store.shown, self._who) or "Select a row to see its details")
        editable = bool(rows) and self._store.looking_back is None
        for name, edit in self.fields.items():
            edit.setEnabled(editable)
            if not edit.isModified() and edit.text() != _shared(rows, name):
                edit.setText(_shared(rows, name))
                edit.setCursorPosition(0)
        for widget in (self.hidden, self.notes):
            widget.setEnabled(editable)
        self.hidden.setChecked(bool(rows) and all(row.hidden for row in rows))
        if not self.notes.document().isModified() and self.notes.toPlainText() != _shared(rows, "notes"):
            self.notes.setPlainText(_shared(rows, "notes"))
        self.own_actions.show_row(rows[0] if editable and len(rows) == 1 else None)


def _shared(rows: list[Row], name: str) -> str:
    values = {getattr(row, name) for row in rows}
    return "" if len(values) != 1 or None in values else str(values.pop())
