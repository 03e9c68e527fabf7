"""The manual's window: the contents beside a page."""

from itertools import groupby
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from ..toolkit.icons import icon
from ..toolkit.theme import px
from ..toolkit.widgets import icon_button, label
from ..toolkit.windows import fit_to_screen, stand_apart
from .pages import FOLDER, ManualPage, contents
from .reader import Reader


def show_manual(parent: QWidget, page: str = "") -> "Manual":
    """`page` is a file of docs/. Without one, an open manual stays where it is."""
    manual = parent.findChild(Manual)
    if manual is None:
        manual = Manual(parent)
        stand_apart(manual)
    manual.show()
    if page:
        manual.reader.show_page(FOLDER / page)
    manual.raise_()
    manual.activateWindow()
    return manual


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Manual")
        self.reader = Reader()
        self.contents = QListWidget()
        self.contents.setAccessibleName("Contents")
        self.contents.setProperty("role", "bare")
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.setStyleSheet("QListView::item { border: none; border-radius: 4px; padding: 3px 8px; }")
        self._pages: dict[int, Path] = {}
        self._list(contents())

        back = icon_button("Back", icon("chevron-left"), self.reader.backward)
        forward = icon_button("Forward", icon("chevron-right"), self.reader.forward)
        back.setShortcut(QKeySequence.StandardKey.Back)
        forward.setShortcut(QKeySequence.StandardKey.Forward)
        self.reader.backwardAvailable.connect(back.setEnabled)
        self.reader.forwardAvailable.connect(forward.setEnabled)
        QShortcut(QKeySequence.StandardKey.Close, self).activated.connect(self.close)

        header = QHBoxLayout()
        header.setContentsMargins(8, px(4), 0, 0)
        header.addWidget(label("Manual", "title"), 1)
        header.addWidget(back)
        header.addWidget(forward)
        side = QVBoxLayout()
        side.addLayout(header)
        side.addWidget(self.contents)
        layout = QHBoxLayout(self)
        layout.addLayout(side)
        layout.addWidget(self.reader, 1)
        self.contents.setFixedWidth(px(230))
        fit_to_screen(self, px(1060), px(640))

        self.reader.sourceChanged.connect(self._mark_page)
        self.contents.currentRowChanged.connect(self._turn_to)
        self.contents.setCurrentRow(min(self._pages))
        self.reader.setFocus()

    def _list(self, pages: list[ManualPage]) -> None:
        for part, its_pages in groupby(pages, key=lambda page: page.part):
            heading = label(part.upper(), "heading")
            heading.setAlignment(Qt.AlignmentFlag.AlignBottom)
            item = QListWidgetItem(self.contents)
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            item.setSizeHint(QSize(0, px(32)))
            self.contents.setItemWidget(item, heading)
            for page in its_pages:
                self._pages[self.contents.count()] = page.path
                self.contents.addItem(page.title)

    def _turn_to(self, row: int) -> None:
        if row in self._pages and self._pages[row] != self.reader.path:
            self.reader.show_page(self._pages[row])

    def _mark_page(self) -> None:
        rows = (row for row, path in self._pages.items() if path == self.reader.path)
        self.contents.setCurrentRow(next(rows, -1))
