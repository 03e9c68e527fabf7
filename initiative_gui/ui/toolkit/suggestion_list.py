"""The list of a field's suggestions. It lies over the window, so the field never loses the keys."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPointF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from .painting import BODY, RIGHT, SMALL, STRONG, draw_box, draw_text
from .theme import colours, px
from .widgets import AnyIndex

if TYPE_CHECKING:
    from .suggestions import Suggestion

_VISIBLE_LINES = 11


class _Lines(QAbstractListModel):
    suggestions: Sequence["Suggestion"] = ()

    def rowCount(self, parent: AnyIndex = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.suggestions)

    def data(self, index: AnyIndex, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        suggestion = self.suggestions[index.row()]
        return ", ".join(filter(None, (suggestion.text, *suggestion.notes())))

    def show(self, suggestions: Sequence["Suggestion"]) -> None:
        self.beginResetModel()
        self.suggestions = suggestions
        self.endResetModel()


class _LinePainter(QStyledItemDelegate):
    def __init__(self, lines: _Lines) -> None:
        super().__init__(lines)
        self._lines = lines

    def sizeHint(self, option: QStyleOptionViewItem, index: AnyIndex) -> QSize:
        return QSize(0, px(24))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: AnyIndex) -> None:
        suggestion, look = self._lines.suggestions[index.row()], colours()
        rect, state = option.rect, option.state  # type: ignore[attr-defined]
        if state & QStyle.StateFlag.State_Selected:
            draw_box(painter, rect, look.selection, radius=4)
        elif state & QStyle.StateFlag.State_MouseOver:
            draw_box(painter, rect, look.field, radius=4)
        rect = rect.adjusted(px(8), 0, -px(8), 0)
        for column, note in enumerate(reversed(suggestion.notes())):
            taken = draw_text(painter, rect, note, look.muted, SMALL, RIGHT)
            rect.setRight(rect.right() - max(taken + px(8), 0 if column else px(44)))
        colour = look.muted if suggestion.muted else look.text
        draw_text(painter, rect, suggestion.text, colour, STRONG if suggestion.own else BODY)


class SuggestionList(QListView):
    def __init__(self, field: QWidget) -> None:
        super().__init__(field.window())
        self.lines = _Lines(self)
        self.setProperty("role", "suggestions")
        self.setAccessibleName("Suggestions")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setModel(self.lines)
        self.setItemDelegate(_LinePainter(self.lines))
        self.hide()
        field.destroyed.connect(self.deleteLater)

    def show_beside(self, field: QWidget) -> None:
        """Below it if there is room, and else above."""
        window, height = field.window(), min(len(self.lines.suggestions), _VISIBLE_LINES) * px(24) + 10
        corner = field.mapTo(window, QPointF()).toPoint()
        below = window.height() - corner.y() - field.height() - 6
        if below >= min(height, corner.y()):
            top, height = corner.y() + field.height() + 2, min(height, below)
        else:
            height = min(height, corner.y() - 12)
            top = corner.y() - height - 10
        self.setGeometry(min(corner.x(), window.width() - px(380)), top, px(372), height)
        self.show()
        self.raise_()

    def highlight(self, line: int) -> None:
        self.setCurrentIndex(self.lines.index(line))
