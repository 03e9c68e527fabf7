"""Which line of the current step the GM has put up."""

from PySide6.QtCore import QObject

from .selection import Selection
from .session_store import SessionStore


class LineUp(QObject):
    """The turns last picked on the board stay up for their step, while the roster or Details is in use."""

    def __init__(self, store: SessionStore, selection: Selection) -> None:
        super().__init__(selection)
        self._store, self._selection = store, selection
        self._last = store.moment, selection.turns
        selection.changed.connect(self._remember)

    @classmethod
    def of(cls, store: SessionStore, selection: Selection) -> "LineUp":
        """The board and the entry line share one."""
        return selection.findChild(cls) or cls(store, selection)

    def _remember(self) -> None:
        if self._selection.turns:
            self._last = self._store.moment, self._selection.turns

    @property
    def turns(self) -> tuple[str, ...]:
        moment, turns = self._last
        return self._selection.turns or (turns if moment == self._store.moment else ())
