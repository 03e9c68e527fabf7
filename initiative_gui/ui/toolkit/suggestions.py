"""A text field with a type-ahead list. The list lies over the window, so the field never loses the keys."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QLineEdit, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from .painting import BODY, RIGHT, SMALL, STRONG, draw_box, draw_text
from .theme import colours, px
from .widgets import AnyIndex

_VISIBLE_LINES = 11
_STEPS: dict[int, int] = {
    Qt.Key.Key_Down: 1,
    Qt.Key.Key_Up: -1,
    Qt.Key.Key_PageDown: 10,
    Qt.Key.Key_PageUp: -10,
}


class Suggestion(NamedTuple):
    text: str
    notes: Callable[[], Sequence[str]] = tuple  # worked out only for the lines in view
    own: bool = False
    muted: bool = False  # it can still be chosen


class _Lines(QAbstractListModel):
    suggestions: Sequence[Suggestion] = ()

    def rowCount(self, parent: AnyIndex = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.suggestions)

    def data(self, index: AnyIndex, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        suggestion = self.suggestions[index.row()]
        return ", ".join(filter(None, (suggestion.text, *suggestion.notes())))

    def show(self, suggestions: Sequence[Suggestion]) -> None:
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


class SuggestingField(QLineEdit):
    """With `eager`, the first suggestion is highlighted as soon as something is typed, so Enter takes it."""

    picked = Signal()

    def __init__(
        self,
        suggest: Callable[[str], Sequence[Suggestion]],
        parent: QWidget | None = None,
        eager: bool = True,
    ) -> None:
        super().__init__(parent)
        self._suggest, self._eager = suggest, eager
        self._lines = _Lines(self)
        self.list: QListView | None = None
        self.textEdited.connect(self.offer)

    @property
    def suggestions(self) -> Sequence[Suggestion]:
        return self._lines.suggestions

    @property
    def _highlighted(self) -> int:
        """-1 if no line is."""
        return self.list.currentIndex().row() if self.list and self.suggestions else -1

    @property
    def is_guessing(self) -> bool:
        """Whether the highlighted line is something other than what was typed."""
        line = self._highlighted
        return line >= 0 and self.suggestions[line].text.casefold() != self.text().strip().casefold()

    def offer(self, text: str) -> None:
        self._lines.show(self._suggest(text))
        if not self.suggestions:
            self.withdraw()
            return
        view = self.list or self._make_list()
        window, height = self.window(), min(len(self.suggestions), _VISIBLE_LINES) * px(24) + 10
        corner = self.mapTo(window, QPointF()).toPoint()
        below = window.height() - corner.y() - self.height() - 6
        if below >= min(height, corner.y()):
            top, height = corner.y() + self.height() + 2, min(height, below)
        else:
            height = min(height, corner.y() - 12)
            top = corner.y() - height - 10
        view.setGeometry(min(corner.x(), window.width() - px(380)), top, px(372), height)
        view.show()
        view.raise_()
        if text and self._eager:
            view.setCurrentIndex(self._lines.index(0))

    def _make_list(self) -> QListView:
        view = self.list = QListView(self.window())
        view.setProperty("role", "suggestions")
        view.setAccessibleName("Suggestions")
        view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        view.setUniformItemSizes(True)
        view.setMouseTracking(True)
        view.setModel(self._lines)
        view.setItemDelegate(_LinePainter(self._lines))
        view.clicked.connect(self._clicked)
        self.destroyed.connect(view.deleteLater)
        return view

    def _clicked(self) -> None:
        self.take_highlighted()
        self.picked.emit()

    def withdraw(self) -> None:
        self._lines.show(())
        if self.list:
            self.list.hide()

    def take_highlighted(self, or_first: bool = False) -> bool:
        line = self._highlighted
        if line < 0 and not (or_first and self.suggestions):
            return False
        self.setText(self.suggestions[max(line, 0)].text)
        self.setModified(True)
        self.withdraw()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _STEPS.get(event.key())
        if step and self.list and self.suggestions:
            line = min(max(self._highlighted + step, 0), len(self.suggestions) - 1)
            self.list.setCurrentIndex(self._lines.index(line))
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.withdraw()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.withdraw()
        super().hideEvent(event)
