"""The least that a FileController needs around it, and the ways in which a GM answers it."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QDialog, QLineEdit, QListView, QVBoxLayout, QWidget

from initiative_gui.model.edits import hit_points
from initiative_gui.storage.settings import load_settings
from initiative_gui.storage.tables import bundled_catalogue
from initiative_gui.ui.files.controller import FileController
from initiative_gui.ui.store.session_store import SessionStore
from tests.storage.skirmish import seeded_dice, skirmish

OGRE = 13


class Host(QWidget):
    def __init__(self, folders):
        super().__init__()
        self.store = SessionStore(skirmish("Not taken up"), bundled_catalogue(), seeded_dice(1), self)
        self.files = FileController(self.store, folders, load_settings(folders)[0], self)
        QVBoxLayout(self).addWidget(self.files.banner)
        self.show()

    def closeEvent(self, event):
        event.setAccepted(self.files.close())

    def hit_the_ogre(self, amount=1):
        assert self.store.change_round("Damage", lambda round: hit_points.damage(round, [OGRE], amount))

    @property
    def banner_text(self):
        return self.files.banner.text if self.files.banner.isVisible() else ""

    @property
    def dialog(self):
        (dialog,) = (each for each in self.findChildren(QDialog) if each.isVisible())
        return dialog


def press(widget, wording):
    buttons = widget.findChildren(QAbstractButton)
    (button,) = (each for each in buttons if each.text().startswith(wording) and not each.parent().isHidden())
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)


def type_file_name(dialog, path):
    dialog.findChild(QListView, "listView").clearSelection()  # as typing does, where there is a screen
    field = dialog.findChild(QLineEdit, "fileNameEdit")
    field.setText(str(path))  # key by key, the completer's list would take the Return
    QTest.keyClick(field, Qt.Key.Key_Return)
