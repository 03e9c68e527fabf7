"""Telling a screen reader something, wherever the focus is."""

from PySide6 import QtGui
from PySide6.QtWidgets import QWidget


def is_heard() -> bool:
    """Whether a screen reader is running, so that words are worth working out."""
    return QtGui.QAccessible.isActive()


def announce(speaker: QWidget, text: str) -> None:
    if text and is_heard():
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(speaker, text))
