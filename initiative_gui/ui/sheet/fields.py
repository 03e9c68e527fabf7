"""The sheet's text fields, and lines of them that wrap."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from ..toolkit.icons import icon
from ..toolkit.painting import SMALL, text_width
from ..toolkit.suggestions import SuggestingField, Suggestion
from ..toolkit.theme import px
from ..toolkit.widgets import ENTER_KEYS, is_spare_space, is_undo_or_redo, label


def shared(values: Iterable[object]) -> str:
    """Blank unless they all agree."""
    texts = {"" if value is None else str(value) for value in values}
    return texts.pop() if len(texts) == 1 else ""


class SheetField(SuggestingField):
    """Hands what was typed to `enter` on Enter, or when it is left."""

    def __init__(self, name: str, enter: Callable[[str], object], choices: Sequence[str] = ()) -> None:
        super().__init__(self._offers)
        self._enter, self._choices = enter, choices
        self.setAccessibleName(name)
        self.setProperty("role", "sheet")
        self.editingFinished.connect(self.commit)
        self.picked.connect(self.commit)
        if choices:
            arrow = self.addAction(icon("chevron-down"), self.ActionPosition.TrailingPosition)
            arrow.triggered.connect(self._open_choices)
            arrow.setText(f"Choose: {name}")

    def _offers(self, text: str) -> list[Suggestion]:
        """After a stroke comes one more, as in Fighter/Mage."""
        chosen, stroke, typed = text.rpartition("/")
        fitting = (each for each in self._choices if each.lower().startswith(typed.strip().lower()))
        return [Suggestion(chosen + stroke + each) for each in fitting]

    def _open_choices(self) -> None:
        self.setFocus()
        self.offer("")

    def show_text(self, text: str, placeholder: str = "") -> None:
        """What is being typed is left alone."""
        self.setPlaceholderText(placeholder)
        if not self.isModified() and self.text() != text:
            self.setText(text)
            self.setCursorPosition(0)

    def commit(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._enter(self.text())

    def event(self, event: QEvent) -> bool:
        if is_spare_space(event, self):
            event.ignore()
            return False
        if is_undo_or_redo(event) and not self.isModified():
            return False
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() == Qt.Key.Key_Tab
        ):
            self.take_highlighted()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.take_highlighted()
            self.commit()
            self.selectAll()
        elif event.key() == Qt.Key.Key_Escape and self.suggestions:
            self.withdraw()
        elif event.key() == Qt.Key.Key_Down and self._choices and not self.suggestions:
            self._open_choices()
        else:
            super().keyPressEvent(event)


class TitledField(QWidget):
    """A field under its title."""

    def __init__(self, title: str, field: QWidget, letters: int = 4) -> None:
        super().__init__()
        self.field, self.title = field, label(title, "small")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.least_width = max(text_width(title, SMALL) + px(2), px(14 + 7 * letters))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.title)
        column.addWidget(field)


class WrappingLines(QWidget):
    """Widgets from left to right, on as many lines as they need."""

    def __init__(self, stretches: bool = True) -> None:
        super().__init__()
        self._stretches = stretches
        self._widths: dict[QWidget, int] = {}
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def hold(self, least_widths: dict[QWidget, int]) -> None:
        for widget in self._widths.keys() - least_widths.keys():
            if widget.parentWidget() is self:
                widget.hide()
        self._widths = least_widths
        for widget in least_widths:
            if widget.parentWidget() is not self:
                widget.setParent(self)
            widget.show()
        self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        gap, top = px(4), 0
        lines: list[dict[QWidget, int]] = []
        for widget, width in self._widths.items():
            if not lines or sum(lines[-1].values()) + gap * len(lines[-1]) + width > self.width():
                lines.append({})
            lines[-1][widget] = width
        for line in lines:
            room = self.width() - gap * (len(line) - 1)
            stretch = min(room / sum(line.values()), 1.5 if self._stretches else 1)
            left, height = 0, max(widget.sizeHint().height() for widget in line)
            for widget, width in line.items():
                widget.setGeometry(left, top, int(width * stretch), height)
                left += widget.width() + gap
            top += height + px(2)
        self.setFixedHeight(max(0, top - px(2)))
