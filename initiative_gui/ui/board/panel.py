"""The board with what stands above and below it."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QVBoxLayout, QWidget

from ...model.engine.planning import procedure_of
from ..store.selection import Selection
from ..store.session_store import Desk
from .trays import HeldTray, RollOffTray
from .view import BoardView

if TYPE_CHECKING:
    from .figures import Figures


class BoardPanel(QWidget):
    def __init__(self, desk: Desk, selection: Selection) -> None:
        super().__init__()
        self._desk = desk
        self.board = BoardView(desk, selection)
        self.held, self.roll_offs = HeldTray(desk), RollOffTray(desk)
        self.figures: Figures | None = None
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(5)
        for widget, share in ((self.roll_offs, 0), (self.held, 0), (self.board, 2)):
            self._column.addWidget(widget, share)
        desk.shown_changed.connect(self._refresh)

    def _refresh(self) -> None:
        desk, fight = self._desk, self._desk.session.fight
        self.held.refresh()
        self.roll_offs.refresh()
        is_over = fight.finished and desk.looking_back is None
        self.board.setVisible(not is_over)
        if is_over:
            self._made_figures().show_defeated(fight)
        elif procedure_of(desk.shown).keeps_record:
            self._made_figures().show_record(fight)
        elif self.figures:
            self.figures.hide()

    def _made_figures(self) -> "Figures":
        if self.figures is None:
            from .figures import Figures  # most fights never want it

            self.figures = Figures()
            self._column.addWidget(self.figures, 1)
        return self.figures
