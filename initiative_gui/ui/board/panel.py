"""The board with what stands above and below it."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from ..desk import Desk
from ..selection import Selection
from .figures import Defeated, TurnRecord
from .trays import HeldTray, RollOffTray
from .view import BoardView


class BoardPanel(QWidget):
    def __init__(self, desk: Desk, selection: Selection) -> None:
        super().__init__()
        self._desk = desk
        self.board = BoardView(desk, selection)
        self.held, self.roll_offs = HeldTray(desk), RollOffTray(desk)
        self.record, self.defeated = TurnRecord(desk), Defeated(desk)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(5)
        for widget, share in (
            (self.roll_offs, 0),
            (self.held, 0),
            (self.board, 2),
            (self.record, 1),
            (self.defeated, 1),
        ):
            column.addWidget(widget, share)
        desk.shown_changed.connect(self._refresh)

    def _refresh(self) -> None:
        for part in (self.held, self.roll_offs, self.record, self.defeated):
            part.refresh()
        self.board.setVisible(self.defeated.isHidden())
