"""A text field with a type-ahead list."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

if TYPE_CHECKING:
    from .suggestion_list import SuggestionList

_STEPS: dict[int, int] = {
    Qt.Key.Key_Down: 1,
    Qt.Key.Key_Up: -1,
    Qt.Key.Key_PageDown: 10,
    Qt.Key.Key_PageUp: -10,
}


class Suggestion(Struct, frozen=True):
    text: str
    notes: Callable[[], Sequence[str]] = tuple  # worked out only for the lines in view
    own: bool = False
    muted: bool = False  # it can still be chosen


class SuggestingField(QLineEdit):
    """With `eager`, the first suggestion is highlighted as soon as something is typed, so Enter takes it."""

    picked = Signal()

    def __init__(
        self,
        suggest: Callable[[str], Sequence[Suggestion]],
        parent: QWidget | None = None,
        eager: bool = True,
    ) -> None:
        super().__init__(parent)
        self._suggest, self._eager = suggest, eager
        self.suggestions: Sequence[Suggestion] = ()
        self.list: SuggestionList | None = None
        self.textEdited.connect(self.offer)

    @property
    def _highlighted(self) -> int:
        """-1 if no line is."""
        return self.list.currentIndex().row() if self.list and self.suggestions else -1

    @property
    def is_guessing(self) -> bool:
        """Whether the highlighted line is something other than what was typed."""
        line = self._highlighted
        return line >= 0 and self.suggestions[line].text.casefold() != self.text().strip().casefold()

    def offer(self, text: str) -> None:
        self.suggestions = self._suggest(text)
        if not self.suggestions:
            self.withdraw()
            return
        view = self.ensure_list()
        view.lines.show(self.suggestions)
        view.show_beside(self)
        if text and self._eager:
            view.highlight(0)

    def ensure_list(self) -> "SuggestionList":
        if self.list is None:
            from .suggestion_list import SuggestionList  # not needed at the start

            self.list = SuggestionList(self)
            self.list.clicked.connect(self._clicked)
        return self.list

    def _clicked(self) -> None:
        self.take_highlighted()
        self.picked.emit()

    def withdraw(self) -> None:
        self.suggestions = ()
        if self.list:
            self.list.lines.show(())
            self.list.hide()

    def take_highlighted(self, or_first: bool = False) -> bool:
        line = self._highlighted
        if line < 0 and not (or_first and self.suggestions):
            return False
        self.setText(self.suggestions[max(line, 0)].text)
        self.setModified(True)
        self.withdraw()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _STEPS.get(event.key())
        if step and self.list and self.suggestions:
            line = min(max(self._highlighted + step, 0), len(self.suggestions) - 1)
            self.list.highlight(line)
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.withdraw()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.withdraw()
        super().hideEvent(event)
