"""The log and the running effects, side by side."""

from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from ..store.session_store import SessionStore
from ..toolkit.theme import px
from ..toolkit.widgets import label
from .entries import LogEntries
from .running import RunningEffects


class LogPanel(QFrame):
    def __init__(self, store: SessionStore) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.entries, self.effects = LogEntries(store), RunningEffects(store)
        grid = QGridLayout(self)
        grid.setContentsMargins(px(7), px(6), px(7), px(2))
        grid.setHorizontalSpacing(px(12))
        grid.setVerticalSpacing(px(2))
        parts: tuple[tuple[str, QWidget, int], ...] = (("LOG", self.entries, 4), ("RUNNING", self.effects, 3))
        for column, (title, lines, share) in enumerate(parts):
            heading = label(title, "heading")
            heading.setIndent(px(4))
            grid.addWidget(heading, 0, column)
            grid.addWidget(lines, 1, column)
            grid.setColumnStretch(column, share)
