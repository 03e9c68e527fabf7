"""One short question, asked where the GM is looking. It is no dialog: a click elsewhere drops it."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QVBoxLayout, QWidget

from .theme import px
from .widgets import button, label

_PICKS_IN_A_ROW = 5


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
        super().__init__(window)
        self.setProperty("role", "prompt")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._answer, self._back_to = answer, window.focusWidget()
        self.field = QLineEdit(text)
        self.field.setAccessibleName(question)
        self.field.selectAll()
        self.setFocusProxy(self.field)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        column = QVBoxLayout(self)
        column.addWidget(label(question, "heading", wrap=True))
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

        self.setFixedWidth(px(250))
        self.resize(px(250), self.heightForWidth(px(250)))
        corner = near.mapTo(window, QPointF(near.rect().center() if at is None else at)).toPoint()
        self.move(
            max(8, min(corner.x(), window.width() - self.width() - 8)),
            max(8, min(corner.y(), window.height() - self.height() - 8)),
        )
        self.show()
        self.field.setFocus()
        self.field.installEventFilter(self)

    def _give(self, text: str) -> None:
        if self._answer(text.strip()):
            self._leave()

    def _leave(self) -> None:
        if self.field.hasFocus() and self._back_to and self._back_to.isVisible():
            self._back_to.setFocus()
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self.window().focusWidget() is not self.field:
            self._leave()
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self._give(self.field.text())
                return True
            if event.key() == Qt.Key.Key_Escape:
                self._leave()
                return True
        return False
