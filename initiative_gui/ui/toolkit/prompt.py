"""One short question, asked where the GM is looking. As in a cell, a click elsewhere enters what is typed."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QGridLayout, QLineEdit, QVBoxLayout, QWidget
from shiboken6 import isValid

from .theme import px
from .widgets import ENTER_KEYS, button, label

_PICKS_IN_A_ROW = 5
_ENTRY_LINE_HEIGHT = 46  # left clear, since refusals are shown there


def open_prompt(window: QWidget) -> "Prompt | None":
    prompts = (each for each in window.children() if isinstance(each, Prompt) and not each.isHidden())
    return next(prompts, None)


def drop_prompt(window: QWidget) -> None:
    if prompt := open_prompt(window):
        prompt.leave()


class Prompt(QFrame):
    """`answer` returns False to keep the question open. `picks` are answers for the mouse."""

    def __init__(
        self,
        near: QWidget,
        question: str,
        answer: Callable[[str], bool],
        *,
        text: str = "",
        hint: str = "",
        picks: Iterable[object] = (),
        at: QPoint | None = None,
    ) -> None:
        window = near.window()
        drop_prompt(window)
        super().__init__(window)
        self.setProperty("role", "prompt")
        self._answer, self._back_to = answer, window.focusWidget()
        self._is_leaving = False
        self.field = QLineEdit(text)
        self.field.setAccessibleName(question)
        self.field.selectAll()

        column = QVBoxLayout(self)
        column.addWidget(label(question[:200], "heading", wrap=True))
        column.addWidget(self.field)
        pad = QGridLayout()
        pad.setSpacing(3)
        for index, pick in enumerate(map(str, picks)):
            key = button(pick, partial(self._give, pick), "key")
            key.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            pad.addWidget(key, *divmod(index, _PICKS_IN_A_ROW))
        column.addLayout(pad)
        if hint:
            column.addWidget(label(hint, "small", wrap=True))

        self.resize(px(250), self.heightForWidth(px(250)))
        corner = near.mapTo(window, QPointF(near.rect().center() if at is None else at)).toPoint()
        self.move(
            max(8, min(corner.x(), window.width() - self.width() - 8)),
            max(8, min(corner.y(), window.height() - self.height() - px(_ENTRY_LINE_HEIGHT))),
        )
        self.show()
        self.field.setFocus()
        if app := QApplication.instance():
            app.installEventFilter(self)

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
            if not self.isAncestorOf(watched):
                self.commit()
        elif watched is self.field and kind == QEvent.Type.FocusOut:
            if self.window().focusWidget() is not self.field and not self._is_leaving:
                self.commit()
        elif watched is self.field and kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if event.key() in ENTER_KEYS:
                self._give(self.field.text())
                return True
            if event.key() == Qt.Key.Key_Escape:
                self.leave()
                return True
        return False
