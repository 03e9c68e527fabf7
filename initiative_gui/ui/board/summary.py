"""The table of a finished fight's defeated, which stands in place of the board."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QTableWidget, QTableWidgetItem, QVBoxLayout

from ...model.engine.xp import fight_xp
from ...model.state.names import row_name
from ...model.state.session import Fight
from ..toolkit.painting import NOTE, text_width
from ..toolkit.theme import font, px
from ..toolkit.widgets import is_typing, label, tooltip

_IN_ALL = "In all"


class _ReadOnlyTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "bare")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setStretchLastSection(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_typing(event):
            event.ignore()  # the page makes it the main button, or an entry
        else:
            super().keyPressEvent(event)


class SummaryTable(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._title = label(role="heading")
        self._shown: object = None
        self.table = _ReadOnlyTable()
        column = QVBoxLayout(self)
        column.setContentsMargins(px(8), px(8), px(8), px(6))
        column.addWidget(self._title)
        column.addWidget(self.table)

    def _fill(self, title: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self.setVisible(bool(rows))
        if (title, headings, rows) == self._shown:
            return
        self._shown, table = (title, headings, rows), self.table
        self._title.setText(title.upper())
        table.setAccessibleName(title)
        table.setColumnCount(len(headings))
        table.setRowCount(len(rows))
        table.setHorizontalHeaderLabels(list(headings))
        table.verticalHeader().setDefaultSectionSize(px(23))
        for column, heading in enumerate(headings):
            texts = (heading, *(row[column] for row in rows))
            table.setColumnWidth(column, min(px(220), max(text_width(text, NOTE) for text in texts)) + px(18))
        for line, row in enumerate(rows):
            for column, text in enumerate(row):
                table.setItem(line, column, item := QTableWidgetItem(text))
                item.setToolTip(tooltip(text))
                item.setFont(font(12, bold=row[0] == _IN_ALL))
        table.scrollToBottom()

    def show_defeated(self, fight: Fight) -> None:
        earned = fight_xp(fight)
        rows = [
            (row_name(row), str(len(row.members)), f"{row.xp:,}" if row.xp else "", f"{xp:,}" if xp else "")
            for row, xp in earned.defeated
        ]
        number, xp = earned.number_defeated, earned.total
        rows.append((_IN_ALL, str(number), "", f"{xp:,}"))
        self._fill("Defeated", ("Foes", "Number", "XP each", "XP"), rows)
