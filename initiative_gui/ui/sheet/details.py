"""The details panel: the less-used fields of the selected rows."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from ...model.input.verb import Verb
from ...model.input.verbs import STATISTIC_VERBS, VERBS
from ...model.state.names import names
from ...model.state.roster import Row
from ...model.state.statistics import STATISTICS, Statistic
from ..store.selection import Selection
from ..store.session_store import SessionStore
from ..toolkit.theme import px
from ..toolkit.widgets import ShortLabel, button, is_spare_space, is_undo_or_redo
from .notes import NotesBox
from .own_actions import OwnActions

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
        self.hidden.clicked.connect(lambda hidden: self._perform(VERBS["hide" if hidden else "show"]))
        self.hidden.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # or the next Space would undo a click
        self.hidden.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.notes = NotesBox(store)
        self.notes.setFixedHeight(px(42))
        self.own_actions = OwnActions(store)
        self.own_actions.setMinimumHeight(px(100))

        grid = QGridLayout()
        grid.setHorizontalSpacing(px(5))
        grid.setVerticalSpacing(1)
        for column in range(_COLUMNS):
            grid.setColumnStretch(column, 1)
        for position, statistic in enumerate(STATISTICS.values()):
            line, column = divmod(position, _COLUMNS)
            title = ShortLabel("small")
            title.set_text(statistic.title)
            grid.addWidget(title, line * 2, column)
            grid.addWidget(self._make_field(statistic), line * 2 + 1, column)
        grid.addWidget(self.hidden, grid.rowCount(), 0, 1, _COLUMNS)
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
        self._back = button("Back to the board", close, "link")
        top.addWidget(self._back)
        page = QVBoxLayout(self)
        page.setContentsMargins(px(10), px(4), px(8), px(8))
        page.setSpacing(2)
        page.addLayout(top)
        page.addWidget(scrolling)
        self.setFocusProxy(next(iter(self.fields.values())))
        store.shown_changed.connect(self.refresh)
        selection.changed.connect(self._follow_selection)

    def set_beside_board(self, beside: bool) -> None:
        self._back.setText("Close" if beside else "Back to the board")

    def resizeEvent(self, event: QResizeEvent) -> None:
        side_by_side, directions = self.width() >= px(780), QBoxLayout.Direction
        self._body.setDirection(directions.LeftToRight if side_by_side else directions.TopToBottom)

    def _make_field(self, statistic: Statistic) -> QLineEdit:
        edit = self.fields[statistic.attribute] = QLineEdit()
        edit.setAccessibleName(statistic.title)
        edit.setToolTip(statistic.tip)
        edit.installEventFilter(self)
        edit.editingFinished.connect(partial(self._commit_field, statistic.attribute))
        return edit

    def _perform(self, verb: Verb, text: str = "") -> None:
        if who := [creature for creature in self._who if creature in self._store.round.members]:
            self._store.perform(verb.read, who, text)
        self.refresh()

    def _commit_field(self, attribute: str) -> None:
        edit = self.fields[attribute]
        if edit.isModified():
            edit.setModified(False)
            self._perform(STATISTIC_VERBS[attribute], edit.text())

    def commit(self) -> None:
        for attribute in self.fields:
            self._commit_field(attribute)
        self.own_actions.commit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        assert isinstance(watched, QLineEdit)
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
        editable = bool(rows) and self._store.can_edit
        for name, edit in self.fields.items():
            edit.setEnabled(editable)
            if not edit.isModified() and edit.text() != _shared(rows, name):
                edit.setText(_shared(rows, name))
                edit.setCursorPosition(0)
        for widget in (self.hidden, self.notes):
            widget.setEnabled(editable)
        self.hidden.setChecked(bool(rows) and all(row.hidden for row in rows))
        self.notes.show_rows(rows)
        self.own_actions.show_row(rows[0] if editable and len(rows) == 1 else None)


def _shared(rows: list[Row], name: str) -> str:
    texts = set(map(STATISTICS[name].text, rows))
    return texts.pop() if len(texts) == 1 else ""
