import random
import sys

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QApplication, QDialog

from initiative_gui.storage.folders import Folders
from initiative_gui.storage.settings import Settings, save_settings
from initiative_gui.storage.tables import published_rules
from initiative_gui.ui.toolkit.theme import STYLE_ARGUMENTS
from initiative_gui.ui.window.main_window import MainWindow
from tests.ui.gm import CASES, GM


@pytest.fixture(scope="session")
def qapp_args():
    return ["tests", *STYLE_ARGUMENTS]


@pytest.fixture
def start(qtbot, tmp_path):
    """Start the program, as often as a test likes, with one user's folders."""
    folders, windows = Folders(tmp_path / "config", tmp_path / "data"), []

    def started(roster=None, procedure=None, **options):
        if procedure:
            rules = published_rules(procedure)
            for name, value in options.items():
                rules = rules.with_option(name.replace("_", "-"), value)
            save_settings(folders, Settings(rules=rules))
        dice = random.Random(1)
        window = MainWindow(folders, lambda faces: dice.randint(1, faces))
        windows.append(window)
        window.begin(roster and CASES / roster)
        window.resize(1366, 740)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return GM(window)

    yield started
    left_open = [
        each for each in QApplication.topLevelWidgets() if isinstance(each, QDialog) and each.isVisible()
    ]
    for window in windows:
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not left_open, "a dialog was left open"


@pytest.fixture
def raid(start):
    return start("orc-raid.csv")


@pytest.fixture(scope="session", autouse=True)
def window_font(qapp):
    """Offscreen on Windows, Qt takes whichever font comes first, where a GM would get the system's."""
    if sys.platform == "win32":
        QApplication.setFont(QFont(min({"Segoe UI", "Liberation Sans"} & set(QFontDatabase.families()))))
