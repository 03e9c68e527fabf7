"""A creature's own short list of weapons and spells, with their plusses, speeds and rates."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractItemModel, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from ...model.catalogue.resolver import resolve_action
from ...model.edits.own_actions import make_usual, own_actions, replace_own_action
from ...model.input.action_verbs import with_table_speed
from ...model.state import limits
from ...model.state.action import NO_ACTION, Action, read_rate, rounds_text, with_speed
from ...model.state.roster import Row
from ...model.state.round import Round
from ...model.state.value import replace
from ..roster.model import ADD
from ..roster.offers import action_offers
from ..store.session_store import SessionStore
from ..toolkit.suggestions import SuggestingField
from ..toolkit.theme import font, px
from ..toolkit.widgets import DELETE_KEYS, ENTER_KEYS, AnyIndex, popup_menu

_HEADINGS = {
    "Own actions": "They head its dropdown. The usual one is in bold",
    "Speed": "The 2e speed, or a time such as 2 rounds. Blank goes back to the table’s",
    "Rate": "Attacks a round with this action. Blank is the creature’s melee rate",
    "Routine": "Attacks that land together, as claw, claw and bite do",
    "Seg.": "A Bhakashal modifier, given outright",
    "Note": "Shown on its turn",
}


def _speed_text(action: Action) -> str:
    if action.rounds:
        return rounds_text(action.rounds)
    return "" if action.speed is None else str(action.speed_less_plus)


def _texts(action: Action) -> list[str]:
    return [
        action.label,
        _speed_text(action),
        action.rate,
        str(action.routine) if action.routine > 1 else "",
        "" if action.segments is None else str(action.segments),
        action.note,
    ]


def _edited(store: SessionStore, action: Action, column: int, text: str) -> Action | None:
    match column:
        case 0:
            return resolve_action(store.catalogue, text) if text else None
        case 1:
            return with_speed(action, text) if text else with_table_speed(store.catalogue, action)
        case 2:
            rate = str(read_rate(text)) if text else resolve_action(store.catalogue, action.label).rate
            return replace(action, rate=rate)
        case 3:
            return replace(action, routine=limits.whole_number(text or "1", "A routine", 1, limits.ATTACKS))
        case 4:
            return replace(action, segments=limits.whole_number(text, "A modifier", 0, 99) if text else None)
    return replace(action, note=limits.read_name(text) if text else "")


class _Editors(QStyledItemDelegate):
    def __init__(self, table: "OwnActions") -> None:
        super().__init__(table)
        self._table = table

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: AnyIndex) -> QWidget:
        store, row, names_action = self._table.store, self._table.shown_row, index.column() == 0
        editor = SuggestingField(
            lambda text: action_offers(store, row, row.members[0], text) if row and names_action else [],
            parent,
        )
        editor.setText("" if index.data() == ADD else index.data() or "")
        editor.selectAll()
        editor.picked.connect(self._table.commit)
        return editor

    def setEditorData(self, editor: QWidget, index: AnyIndex) -> None:
        """Filled once, when it is made."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: AnyIndex) -> None:
        assert isinstance(editor, SuggestingField)
        editor.take_highlighted()
        if editor.isModified():
            editor.setModified(False)
            self._table.enter(index.row(), index.column(), editor.text().strip())


class OwnActions(QTableWidget):
    def __init__(self, store: SessionStore) -> None:
        super().__init__(0, len(_HEADINGS))
        self.store = store
        self.shown_row: Row | None = None
        self.setAccessibleName("Own actions")
        self.setItemDelegate(_Editors(self))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(px(21))
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setMinimumSectionSize(0)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column, (title, tip) in enumerate(_HEADINGS.items()):
            self.setHorizontalHeaderItem(column, item := QTableWidgetItem(title))
            item.setToolTip(tip)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        self.cellClicked.connect(self._edit_cell)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        for column in range(1, len(_HEADINGS)):
            self.setColumnWidth(column, min(px(56), self.viewport().width() // 7))

    @property
    def _actions(self) -> list[Action]:
        return own_actions(self.shown_row) if self.shown_row else []

    def show_row(self, row: Row | None) -> None:
        self.shown_row = row
        self.setEnabled(row is not None)
        actions = self._actions
        self.setRowCount(len(actions) + 1 if row else 0)
        if row is None:
            return
        for line, action in enumerate(actions):
            for column, text in enumerate(_texts(action)):
                self._put(line, column, text, bold=column == 0 and action == row.usual)
        self._put(len(actions), 0, ADD).setForeground(self.palette().link())
        for column in range(1, len(_HEADINGS)):
            self._put(len(actions), column, "").setFlags(Qt.ItemFlag.NoItemFlags)

    def _put(self, line: int, column: int, text: str, bold: bool = False) -> QTableWidgetItem:
        item = QTableWidgetItem(text)
        item.setFont(font(12, bold))
        self.setItem(line, column, item)
        return item

    def _change(self, change: Callable[[Round, int], Round]) -> None:
        if row := self.shown_row:
            self.store.change_round(f"{row.name}: own actions", lambda round: change(round, row.id))

    def enter(self, line: int, column: int, text: str) -> None:
        old = self._actions[line] if line < len(self._actions) else None

        def replaced(round: Round, row: int) -> Round:
            return replace_own_action(round, row, old, _edited(self.store, old or NO_ACTION, column, text))

        self._change(replaced)

    def commit(self) -> None:
        if isinstance(editor := self.indexWidget(self.currentIndex()), SuggestingField):
            self.commitData(editor)
            self.closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def _edit_cell(self) -> None:
        if self.state() != QTableWidget.State.EditingState and self.currentIndex().isValid():
            self.edit(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in DELETE_KEYS and 0 <= self.currentRow() < len(self._actions):
            self.enter(self.currentRow(), self.currentColumn(), "")
        elif event.key() in ENTER_KEYS:
            self._edit_cell()
        else:
            super().keyPressEvent(event)

    def _show_menu(self, point: QPoint) -> None:
        if 0 <= (line := self.currentRow()) < len(self._actions):
            action, menu = self._actions[line], popup_menu(self)
            menu.addAction(
                "Make it the usual action", lambda: self._change(lambda r, row: make_usual(r, row, action))
            )
            menu.addAction("Remove from the list", lambda: self.enter(line, 0, ""))
            menu.popup(self.viewport().mapToGlobal(point))
