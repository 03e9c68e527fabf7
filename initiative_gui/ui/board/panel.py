"""The board with what stands above and below it."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QVBoxLayout, QWidget

from ..store.selection import Selection
from ..store.session_store import SessionStore
from .trays import ChargeTray, HeldTray, RollOffTray
from .view import BoardView

if TYPE_CHECKING:
    from .summary import SummaryTable


class BoardPanel(QWidget):
    def __init__(self, store: SessionStore, selection: Selection) -> None:
        super().__init__()
        self._store = store
        self.board = BoardView(store, selection)
        self.held, self.roll_offs = HeldTray(store), RollOffTray(store)
        self.charge = ChargeTray(store)
        self.summary: SummaryTable | None = None
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(5)
        for widget, share in ((self.roll_offs, 0), (self.held, 0), (self.charge, 0), (self.board, 2)):
            self._column.addWidget(widget, share)
        store.shown_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        store, fight = self._store, self._store.session.fight
        self.held.refresh()
        self.charge.refresh()
        self.roll_offs.refresh()
        is_over = fight.finished and store.looking_back is None
        self.board.setVisible(not is_over)
        if is_over:
            self._summary_table().show_defeated(fight)
        elif self.summary:
            self.summary.hide()

    def _summary_table(self) -> "SummaryTable":
        if self.summary is None:
            from .summary import SummaryTable  # most fights never need it

            self.summary = SummaryTable()
            self._column.addWidget(self.summary, 1)
        return self.summary
