"""Stock widgets, set up as this program wants them. A `role` picks a look from the style sheet."""

import html
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QFrame, QLabel, QPushButton, QSpinBox, QWidget


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Plain text always: Qt would take `Orc <i>chief` for HTML. Roles: title, heading, muted, bad."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


def button(text: str, pressed: Callable[[], object], role: str = "") -> QPushButton:
    """Roles: primary, link."""
    made = QPushButton(menu_text(text))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: pressed())
    return made


def card(parent: QWidget | None = None) -> QFrame:
    made = QFrame(parent)
    made.setProperty("role", "card")
    return made


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


class Choice(QComboBox):
    """Scrolling past it must not change it."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Number(QSpinBox):
    """Scrolling past it must not change it."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
