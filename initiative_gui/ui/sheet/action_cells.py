"""The cells of the list of weapons and spells: what they say, how they look, and their editors."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPoint,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from ...model.display.sheet import ActionLine, is_unknown
from ...model.input.own_action_cells import ActionCell
from ..toolkit.painting import BODY, CENTRE, SMALL, STRONG, draw_box, draw_text, text_width
from ..toolkit.suggestions import SuggestingField, Suggestion
from ..toolkit.theme import colours, px
from ..toolkit.widgets import AnyIndex, tooltip

MENU_COLUMN = ActionCell.USES + 1
_HEADINGS = (
    ("Weapons and spells", "They head its dropdown. Enter or a double click changes a name"),
    ("Speed", "As these rules count it, or a time such as 2 rounds. Blank goes back to the table’s"),
    ("Attacks", "Attacks a round: 1, 3/2, 2…"),
    ("Damage", "Blank goes back to the table’s"),
    ("Uses", "Click a pip, or press − and +. Type 3 for three, or 1/3 for one left of three"),
    ("", "Commands"),
)
_ROLES = Qt.ItemDataRole


def pip_rect(cell: QRect, pips: int, number: int) -> QRect:
    """The whole height of the line, so that it is easy to hit."""
    width = min(px(12), (cell.width() - px(6)) // pips)
    return QRect(cell.left() + px(3) + number * width, cell.top(), width, cell.height())


def _text(line: ActionLine, column: int) -> str:
    return (line.action.label, line.speed, line.attacks, line.damage, line.uses, "⋯")[column]


class ActionsModel(QAbstractTableModel):
    lines: Sequence[ActionLine] = ()
    name_width = 0

    def show(self, lines: Sequence[ActionLine]) -> None:
        if len(lines) != len(self.lines):
            self.beginResetModel()
            self.lines = lines
            self.endResetModel()
        elif lines != self.lines:
            self.lines = lines
            self.dataChanged.emit(self.index(0, 0), self.index(len(lines) - 1, MENU_COLUMN))

    def width_of(self, column: int) -> int:
        widths = (
            px(12) * line.pips if column == ActionCell.USES and line.pips else text_width(_text(line, column))
            for line in self.lines
        )
        return max([text_width(_HEADINGS[column][0], SMALL), *widths]) + px(7)

    def rowCount(self, parent: AnyIndex = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: AnyIndex = QModelIndex()) -> int:  # noqa: B008
        return len(_HEADINGS)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _ROLES.DisplayRole
    ) -> str | None:
        if orientation == Qt.Orientation.Vertical:
            return None
        title, tip = _HEADINGS[section]
        if section == ActionCell.NAME and text_width(title, SMALL) + px(8) > self.name_width:
            title = "Actions"
        texts: dict[int, str] = {_ROLES.DisplayRole: title, _ROLES.ToolTipRole: tip}
        return texts.get(role)

    def data(self, index: AnyIndex, role: int = _ROLES.DisplayRole) -> str | None:
        line, column = self.lines[index.row()], index.column()
        text = _text(line, column)
        if role == _ROLES.DisplayRole:
            return text
        if column == ActionCell.NAME and line.remarks:
            text = f"{text}: {line.remarks}"
        elif column == MENU_COLUMN:
            text = f"Commands for {line.action.label}"
        texts: dict[int, str] = {_ROLES.AccessibleTextRole: text, _ROLES.ToolTipRole: tooltip(text)}
        return texts.get(role)

    def flags(self, index: AnyIndex) -> Qt.ItemFlag:
        flags, column = super().flags(index), index.column()
        if not index.isValid() or column == MENU_COLUMN:
            return flags
        has_nothing = column == ActionCell.ATTACKS and not self.lines[index.row()].action.is_attack
        return flags if has_nothing else flags | Qt.ItemFlag.ItemIsEditable


class ActionCells(QStyledItemDelegate):
    entered = Signal(int, int, str)  # the line, the column and the text

    def __init__(
        self, model: ActionsModel, suggest: Callable[[str], Sequence[Suggestion]], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._model, self._suggest = model, suggest

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: AnyIndex) -> None:
        line, column, look = self._model.lines[index.row()], index.column(), colours()
        cell, state = option.rect, option.state  # type: ignore[attr-defined]
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(cell, look.selection)
        painter.fillRect(cell.adjusted(0, cell.height() - 1, 0, 0), look.rule)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        ink, room = look.muted if line.left == 0 else look.text, cell.adjusted(px(5), 0, -px(1), 0)
        if column == ActionCell.NAME:
            taken = draw_text(painter, room, line.action.label, ink, STRONG if line.is_usual else BODY)
            remark_ink = look.warning if is_unknown(line.action) else look.muted
            draw_text(painter, room.adjusted(taken + px(4), 1, 0, 0), line.remarks, remark_ink, SMALL)
        elif column == ActionCell.USES and line.pips:
            for number in range(line.pips):
                pip = QRect(QPoint(), QPoint(px(7), px(7)))
                pip.moveCenter(pip_rect(cell, line.pips, number).center())
                draw_box(painter, pip, ink if number < (line.left or 0) else "", ink, radius=4)
        elif column == MENU_COLUMN:
            draw_text(painter, cell, "⋯", look.muted, BODY, CENTRE)
        else:
            text = _text(line, column)
            draw_text(painter, room, text, ink, BODY if text_width(text) <= room.width() else SMALL)
        if state & QStyle.StateFlag.State_HasFocus:
            draw_box(painter, cell, "", look.accent, radius=4)
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: AnyIndex) -> QWidget:
        editor = SuggestingField(self._suggest if index.column() == ActionCell.NAME else lambda _: (), parent)
        editor.setAccessibleName(_HEADINGS[index.column()][0])
        editor.setText(index.data())
        editor.selectAll()
        editor.picked.connect(lambda: self.finish(editor))
        return editor

    def finish(self, editor: QWidget) -> None:
        self.commitData.emit(editor)
        self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def setEditorData(self, editor: QWidget, index: AnyIndex) -> None:
        """Filled once, when it is made."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: AnyIndex) -> None:
        assert isinstance(editor, SuggestingField)
        editor.take_highlighted()
        if editor.isModified():
            editor.setModified(False)
            self.entered.emit(index.row(), index.column(), editor.text().strip())
