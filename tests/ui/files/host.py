"""The least that a Keeper needs around it, and the ways in which a GM answers it."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QDialog, QLineEdit, QListView, QVBoxLayout, QWidget

from initiative_gui.model.edits import hit_points
from initiative_gui.storage.settings import load_settings
from initiative_gui.storage.tables import bundled_catalogue
from initiative_gui.ui.files.controller import Keeper
from initiative_gui.ui.store.session_store import Desk
from tests.storage.skirmish import seeded_dice, skirmish

OGRE = 13


class Host(QWidget):
    def __init__(self, folders):
        super().__init__()
        self.desk = Desk(skirmish("Not taken up"), bundled_catalogue(), seeded_dice(1), self)
        self.keeper = Keeper(self.desk, folders, load_settings(folders)[0], self)
        QVBoxLayout(self).addWidget(self.keeper.banner)
        self.show()

    def closeEvent(self, event):
        event.setAccepted(self.keeper.close())

    def hit_the_ogre(self, amount=1):
        assert self.desk.change_round("Damage", lambda round: hit_points.damage(round, [OGRE], amount))

    @property
    def banner_text(self):
        return self.keeper.banner.text if self.keeper.banner.isVisible() else ""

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
