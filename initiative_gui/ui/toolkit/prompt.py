"""One short question, asked where the GM is looking. As in a cell, a click elsewhere enters what is typed."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget
from shiboken6 import isValid

from .suggestions import SuggestingField, Suggestion
from .theme import px
from .widgets import ENTER_KEYS, button, label

_PICKS_IN_A_ROW = 5
_WIDTH = 250
_ENTRY_LINE_HEIGHT = 46  # left clear, since refusals are shown there


def open_prompt(window: QWidget) -> "Prompt | None":
    prompts = (each for each in window.children() if isinstance(each, Prompt) and not each.isHidden())
    return next(prompts, None)


def drop_prompt(window: QWidget) -> None:
    if prompt := open_prompt(window):
        prompt.leave()


class Prompt(QFrame):
    """`answer` returns False to keep the question open. `picks` are answers for the mouse.

    With a `keypad`, digits compose a number, and the picks are words that may follow it.

    `about` is the part of `near` that it asks about, which it leaves in view.
    """

    def __init__(
        self,
        near: QWidget,
        question: str,
        answer: Callable[[str], bool],
        *,
        text: str = "",
        hint: str = "",
        picks: Iterable[object] = (),
        keypad: bool = False,
        about: QRect | None = None,
        suggest: Callable[[str], Sequence[Suggestion]] | None = None,
    ) -> None:
        window = near.window()
        drop_prompt(window)
        super().__init__(window)
        self.setProperty("role", "prompt")
        self._answer, self._back_to = answer, window.focusWidget()
        self._is_leaving = False
        self._words = list(map(str, picks))
        self.field = SuggestingField(suggest or (lambda _: ()), eager=False)
        self.field.setText(text)
        self.field.picked.connect(self._accept)
        self.field.setAccessibleName(question)
        self.field.selectAll()

        column = QVBoxLayout(self)
        column.addWidget(label(question[:200], "heading", wrap=True))
        ok = button("OK", self._accept, "primary")
        ok.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Enter is its key
        line = QHBoxLayout()
        line.addWidget(self.field, 1)
        line.addWidget(ok)
        column.addLayout(line)
        pad = QGridLayout()
        pad.setSpacing(3)
        keys: list[tuple[str, Callable[[str], object]]] = [
            (pick, self._toggle_word if keypad else self._give) for pick in self._words
        ]
        if keypad:
            keys = [*((digit, self._add_digit) for digit in "1234567890"), *keys, ("←", self._take_back)]
        for index, (pick, press) in enumerate(keys):
            key = button(pick, partial(press, pick), "key")
            key.setAccessibleName("Backspace" if pick == "←" else pick)
            key.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            pad.addWidget(key, *divmod(index, _PICKS_IN_A_ROW))
        column.addLayout(pad)
        if hint:
            column.addWidget(label(hint, "small", wrap=True))

        self.resize(px(_WIDTH), self.heightForWidth(px(_WIDTH)))
        subject = QRect(near.rect().center(), QSize(1, 1)) if about is None else about
        self._stand_by(subject.translated(near.mapTo(window, QPointF()).toPoint()))
        self.show()
        self.field.setFocus()
        self.field.offer(text)
        if app := QApplication.instance():
            app.installEventFilter(self)

    def _stand_by(self, subject: QRect) -> None:
        """Under its subject, or else over it, or else at the window's far side."""
        window, x, y = self.window(), subject.left(), subject.bottom() + 2
        rightmost, lowest = (
            window.width() - self.width() - 8,
            window.height() - self.height() - px(_ENTRY_LINE_HEIGHT),
        )
        if y > lowest:
            y = subject.top() - 2 - self.height()
        if y < 0:
            x = rightmost if x < window.width() // 2 else 0
        self.move(max(8, min(x, rightmost)), max(8, min(y, lowest)))

    def _compose(self, text: str) -> None:
        self.field.setText(text)
        self.field.setModified(True)

    def _add_digit(self, digit: str) -> None:
        number, gap, words = ("" if self.field.hasSelectedText() else self.field.text()).partition(" ")
        self._compose(number + digit + gap + words)

    def _toggle_word(self, word: str) -> None:
        """The words stay in the pad's order."""
        number, *words = self.field.text().split(" ")
        chosen = {*words} ^ {word}
        self._compose(" ".join((number, *(each for each in self._words if each in chosen))))

    def _take_back(self, _: str) -> None:
        text = self.field.text()
        self._compose(text.rpartition(" ")[0] if " " in text else text[:-1])

    def _accept(self) -> None:
        self.field.take_highlighted()
        self._give(self.field.text())

    def _give(self, text: str) -> bool:
        if taken := self._answer(text.strip()):
            self.leave()
        return taken

    def commit(self) -> bool:
        """Take what has been typed, if anything. False if it is refused."""
        if self.field.isModified():
            return self._give(self.field.text())
        self.leave()
        return True

    def leave(self) -> None:
        self._is_leaving = True
        if self.window().focusWidget() is self.field:
            back = self._back_to
            if back and isValid(back) and back.isVisible():
                back.setFocus()
            else:
                self.window().setFocus()
        if app := QApplication.instance():
            app.removeEventFilter(self)
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.MouseButtonPress and isinstance(watched, QWidget):
            if watched is self:
                return True
            offers = self.field.list
            if not self.isAncestorOf(watched) and not (offers and offers.isAncestorOf(watched)):
                self.commit()
        elif watched is self.field and kind == QEvent.Type.FocusOut:
            if self.window().focusWidget() is not self.field and not self._is_leaving:
                self.commit()
        elif watched is self.field and kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if event.key() in ENTER_KEYS:
                self._accept()
                return True
            if event.key() == Qt.Key.Key_Escape:
                self.leave()
                return True
        return False
