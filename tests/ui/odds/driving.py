"""Working the Odds window and the workshop by keys and clicks."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLabel, QLineEdit, QWidget

from initiative_gui.storage.tables import bundled_catalogue
from initiative_gui.ui.store.session_store import SessionStore
from tests.model.odds.fights import hero, row, rules, session_of


def duel_desk():
    """Every die shows its highest face."""
    duel = hero("Mirel", "Lightning Bolt", "Knight"), row("Knight", "Long sword", "Mirel")
    return SessionStore(session_of(rules("2e-individual"), *duel), bundled_catalogue(), lambda faces: faces)


def field(window, name):
    (found,) = (w for w in window.findChildren(QWidget) if w.accessibleName() == name and w.isVisible())
    return found


def type_into(window, name, text, then=Qt.Key.Key_Tab):
    widget = field(window, name)
    widget.setFocus()
    QTest.keyClick(widget, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(widget, Qt.Key.Key_Delete)
    QTest.keyClicks(widget, text)
    QTest.keyClick(widget, then)


def pick(window, name, wording):
    dropdown = field(window, name)
    line = dropdown.findText(wording)
    assert line >= 0
    dropdown.showPopup()
    QTest.keyClick(dropdown.view(), Qt.Key.Key_Home)
    for _ in range(line):
        QTest.keyClick(dropdown.view(), Qt.Key.Key_Down)
    QTest.keyClick(dropdown.view(), Qt.Key.Key_Return)


def click(window, text):
    (found,) = (each for each in window.findChildren(QAbstractButton) if each.text().replace("&", "") == text)
    QTest.mouseClick(found, Qt.MouseButton.LeftButton)


def asked(window, kind):
    (dialog,) = (each for each in window.findChildren(kind) if each.isVisible())
    return dialog


def choose_file(window, path):
    dialog = asked(window, QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def says(window, text):
    return any(text in each.text() for each in window.findChildren(QLabel) if each.isVisible())
