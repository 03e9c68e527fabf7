"""The roster as a Qt model. Lines are compared by id, so an edit never closes an editor."""

from difflib import SequenceMatcher

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt

from ..store.session_store import SessionStore
from ..toolkit.widgets import AnyIndex, tooltip
from .columns import Column, heading
from .lines import CreatureLine, RosterLine, SideHeading

_DISPLAY, _TOOLTIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
_SPOKEN = Qt.ItemDataRole.AccessibleTextRole
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable
_NOT_TYPED = (Column.FIRST_FIGURE, Column.CHANCE, Column.STATE)
ADD = "+ Add…"


class RosterModel(QAbstractTableModel):
    def __init__(self, store: SessionStore, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self.lines: list[RosterLine] = []

    def show(self, lines: list[RosterLine]) -> None:
        old, new = [line.key for line in self.lines], [line.key for line in lines]
        if old != new:
            changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
            for change, start, end, first, last in reversed(changes):
                if change != "equal":
                    self._replace(start, end, lines[first:last])
        self.lines = lines
        self.dataChanged.emit(self.index(0, 0), self.index(len(lines) - 1, len(Column) - 1))

    def _replace(self, start: int, end: int, lines: list[RosterLine]) -> None:
        if end > start:
            self.beginRemoveRows(QModelIndex(), start, end - 1)
            del self.lines[start:end]
            self.endRemoveRows()
        if lines:
            self.beginInsertRows(QModelIndex(), start, start + len(lines) - 1)
            self.lines[start:start] = lines
            self.endInsertRows()

    def rowCount(self, parent: AnyIndex = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: AnyIndex = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(Column)

    def flags(self, index: AnyIndex) -> Qt.ItemFlag:
        is_creature = index.isValid() and isinstance(self.lines[index.row()], CreatureLine)
        if not is_creature and index.column() != Column.NAME:
            return Qt.ItemFlag.NoItemFlags
        return _FIXED if index.column() in _NOT_TYPED or not self._store.can_edit else _EDITABLE

    def data(self, index: AnyIndex, role: int = _DISPLAY) -> str | None:
        if role not in (_DISPLAY, _TOOLTIP, _SPOKEN) or not index.isValid():
            return None
        line, column = self.lines[index.row()], Column(index.column())
        if not isinstance(line, CreatureLine):
            if role == _TOOLTIP or column is not Column.NAME:
                return None
            return line.side.name if isinstance(line, SideHeading) else ADD
        cell = line.cells[column]
        if role == _SPOKEN:
            return f"{line.row.name}, {heading(line.cells.round, line.side, column) or 'Name'}: {cell.text}"
        return cell.text if role == _DISPLAY else tooltip(cell.tip)
