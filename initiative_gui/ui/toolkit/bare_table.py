"""What the roster, the board and the log have in common."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableView, QWidget


class BareTable(QTableView):
    """Qt scrolls it, selects in it and tells a screen reader of it. A subclass does all the painting."""

    def __init__(self, name: str) -> None:
        super().__init__()
        # To wrap the viewport that Qt made, PySide would first load every kind of widget: 10 ms.
        self.setViewport(QWidget())
        self.setAccessibleName(name)
        self.setProperty("role", "bare")
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(0)
