"""A cell's editor, whose list greys what is used up."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from ..toolkit.suggestions import SuggestingField, Suggestion
from ..toolkit.widgets import AnyIndex


class UsedUp(Suggestion):
    """It can still be chosen, since the GM may know better."""


class CellField(SuggestingField):
    def offer(self, text: str) -> None:
        super().offer(text)
        if self.list and not isinstance(self.list.itemDelegate(), _GreyingPainter):
            self.list.setItemDelegate(_GreyingPainter(self, self.list))


class _GreyingPainter(QStyledItemDelegate):
    def __init__(self, field: CellField, view: QListView) -> None:
        super().__init__(view)
        self._field, self._plain = field, view.itemDelegate()

    def sizeHint(self, option: QStyleOptionViewItem, index: AnyIndex) -> QSize:
        return self._plain.sizeHint(option, index)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: AnyIndex) -> None:
        painter.setOpacity(0.5 if isinstance(self._field.suggestions[index.row()], UsedUp) else 1)
        self._plain.paint(painter, option, index)
        painter.setOpacity(1)
