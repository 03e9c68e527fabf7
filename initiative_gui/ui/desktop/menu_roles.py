"""On macOS, Qt guesses from an item's words that it belongs in the application menu.

A fight named “About the bridge” would move there, and a creature named “Exit guard” would replace Quit.
"""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QActionEvent
from PySide6.QtWidgets import QMenu, QMenuBar


def keep_items_in_their_menus(bar: QMenuBar) -> None:
    """Qt guesses only in the bar's own menus. An item that was given a role, such as Quit, keeps it."""
    watcher = _NewItemWatcher(bar)
    for menu in (child for child in bar.children() if isinstance(child, QMenu)):
        menu.installEventFilter(watcher)
        for action in menu.actions():
            _forbid_guessing(action)


class _NewItemWatcher(QObject):
    """It hears of an item before the menu hands it to macOS."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QActionEvent) and event.type() == QEvent.Type.ActionAdded:
            _forbid_guessing(event.action())
        return False


def _forbid_guessing(action: QAction) -> None:
    if action.menuRole() == QAction.MenuRole.TextHeuristicRole:
        action.setMenuRole(QAction.MenuRole.NoRole)
