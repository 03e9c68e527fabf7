"""Tables that stand with the board: the record of turns, and a finished fight's defeated."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QTableWidget, QTableWidgetItem, QVBoxLayout

from ...model.morale import defeated_foes
from ...model.names import row_name
from ...model.planning import procedure_of
from ...reports.record import turn_record
from ..desk import Desk
from ..painting import NOTE, text_width
from ..theme import font, px
from ..widgets import label, tooltip


class _TitledTable(QFrame):
    def __init__(self, desk: Desk, title: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._desk = desk
        self._shown: object = None
        self.table = QTableWidget()
        self.table.setProperty("role", "bare")
        self.table.setAccessibleName(title)
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.table.setTabKeyNavigation(False)
        self.table.setShowGrid(False)
        self.table.setWordWrap(False)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.horizontalHeader().setStretchLastSection(True)
        column = QVBoxLayout(self)
        column.setContentsMargins(px(8), px(8), px(8), px(6))
        column.addWidget(label(title.upper(), "heading"))
        column.addWidget(self.table)
        self.hide()

    def _fill(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        if (headings, rows) == self._shown:
            return
        self._shown, table = (headings, rows), self.table
        table.setColumnCount(len(headings))
        table.setRowCount(len(rows))
        table.setHorizontalHeaderLabels(list(headings))
        table.verticalHeader().setDefaultSectionSize(px(23))
        for column, title in enumerate(headings):
            texts = (title, *(row[column] for row in rows))
            table.setColumnWidth(column, min(px(220), max(text_width(text, NOTE) for text in texts)) + px(18))
        for line, row in enumerate(rows):
            for column, text in enumerate(row):
                table.setItem(line, column, item := QTableWidgetItem(text))
                item.setToolTip(tooltip(text))
                item.setFont(font(12, bold=row[0] == "In all"))
        table.scrollToBottom()


class TurnRecord(_TitledTable):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Record of turns")

    def refresh(self) -> None:
        fight = self._desk.session.fight
        keeps_record = procedure_of(self._desk.shown).keeps_record and not fight.finished
        headings, rows = turn_record(fight) if keeps_record else ((), ())
        self.setVisible(bool(rows))
        self._fill(headings, rows)


class Defeated(_TitledTable):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Defeated")

    def refresh(self) -> None:
        fight = self._desk.session.fight
        self.setVisible(fight.finished and self._desk.looking_back is None)
        if fight.finished:
            defeated = defeated_foes(fight.rounds)
            rows = [
                (
                    row_name(row),
                    str(len(row.members)),
                    f"{row.xp:,}" if row.xp else "",
                    f"{xp:,}" if xp else "",
                )
                for row, xp in defeated
            ]
            in_all = sum(len(each.row.members) for each in defeated), sum(each.xp for each in defeated)
            self._fill(
                ("Foes", "Number", "XP each", "XP"), [*rows, ("In all", str(in_all[0]), "", f"{in_all[1]:,}")]
            )
