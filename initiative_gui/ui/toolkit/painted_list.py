"""A short scrolling list whose lines are drawn only when they are in view."""

from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPoint, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView

from .painting import draw_box
from .theme import colours, px
from .widgets import ENTER_KEYS, AnyIndex, is_typing, popup_menu, tooltip

Item = TypeVar("Item")
_LINE_HEIGHT = 21


class _Items(QAbstractListModel):
    def __init__(self, strip: "PaintedList[Item]") -> None:
        super().__init__(strip)
        self._strip = strip

    def rowCount(self, parent: AnyIndex = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self._strip.items)

    def data(self, index: AnyIndex, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole) or not index.isValid():
            return None
        text = self._strip.wording(self._strip.items[index.row()])
        return text if role == Qt.ItemDataRole.DisplayRole else tooltip(text)


class PaintedList(QTableView, Generic[Item]):
    """A table, since a list view would measure every line of a long log at each entry."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.items: list[Item] = []
        self._model = _Items(self)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setProperty("role", "bare")
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(0)
        self.setMinimumHeight(px(_LINE_HEIGHT * 2))

    def wording(self, item: Item) -> str:
        raise NotImplementedError

    def draw(self, painter: QPainter, rect: QRect, item: Item) -> None:
        raise NotImplementedError

    def draw_empty(self, painter: QPainter, rect: QRect) -> None:
        raise NotImplementedError

    def fill_menu(self, menu: QMenu, item: Item, at: QPoint) -> None:
        """Its first command is what a double click or Enter does."""
        raise NotImplementedError

    def show_items(self, items: list[Item]) -> None:
        self.verticalHeader().setDefaultSectionSize(px(_LINE_HEIGHT))
        if len(items) != len(self.items):
            self._model.beginResetModel()
            self.items = items
            self._model.endResetModel()
            self.scrollToTop()
        self.items = items
        self.viewport().update()

    def take_focus(self) -> None:
        self.setCurrentIndex(self._model.index(0))
        self.setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        height, width = px(_LINE_HEIGHT), self.viewport().width()
        first = max(0, self.rowAt(0))
        in_view = self.items[first : first + self.viewport().height() // height]
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.items:
                self.draw_empty(painter, QRect(0, 0, width, height))
            for line, item in enumerate(in_view, first):
                rect = QRect(0, self.rowViewportPosition(line), width, height)
                if self.hasFocus() and line == self.currentIndex().row():
                    draw_box(painter, rect, colours().selection, colours().accent, 4)
                self.draw(painter, rect, item)

    def _menu(self) -> QMenu:
        menu, index = popup_menu(self), self.currentIndex()
        if index.isValid():
            above = self.visualRect(index).topLeft() - QPoint(0, px(60))
            self.fill_menu(menu, self.items[index.row()], above)
        return menu

    def _do_first_command(self) -> None:
        menu = self._menu()
        if commands := menu.actions():
            commands[0].trigger()
        menu.deleteLater()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._do_first_command()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._do_first_command()
        elif is_typing(event):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self._menu()
        if menu.isEmpty():
            menu.deleteLater()
        else:
            menu.popup(event.globalPos())
