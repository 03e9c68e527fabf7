"""What the system asks of the application. A process has only one, so each scene gets its own process."""

import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from PySide6.QtGui import QAction, QFileOpenEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from initiative_gui import app
from initiative_gui.storage.folders import Folders
from initiative_gui.storage.session_file import read_session
from initiative_gui.ui.desktop.application import Application
from initiative_gui.ui.roster.columns import Column
from initiative_gui.ui.window.main_window import MainWindow
from tests.ui.gm import CASES, GM


def started(application, folder, roster=None):
    window = MainWindow(Folders(folder, folder), lambda faces: 1)
    application.attend(window)
    window.begin(roster)
    window.show()
    assert QTest.qWaitForWindowActive(window, 60_000)
    return GM(window)


def half_type_a_name(gm):
    gm.double_click(*gm.cell_point("Brand", Column.NAME))
    gm.press("Ctrl+A")
    gm.type("Brandr")


def names(round):
    return [row.name for row in round.rows]


def a_file_double_clicked_before_the_window_exists(application, folder):
    application.sendEvent(application, QFileOpenEvent(str(CASES / "orc-raid.csv")))
    gm = started(application, folder)
    QTest.qWait(300)
    assert "Brand" in names(gm.round)
    return gm


def a_file_double_clicked_in_mid_edit(application, folder):
    gm = started(application, folder, CASES / "orc-raid.csv")
    left = gm.window.files.path
    half_type_a_name(gm)
    application.sendEvent(application, QFileOpenEvent(str(CASES / "street-fight.csv")))
    assert gm.window.files.path != left
    assert "Brandr" in names(read_session(left).fight.round)
    return gm


def logging_out_in_mid_edit(application, folder):
    gm = started(application, folder, CASES / "orc-raid.csv")
    half_type_a_name(gm)
    manager = Mock()  # only Qt can make a real one
    application._before_logging_out(manager)
    assert "Brandr" in names(read_session(gm.window.files.path).fight.round)
    manager.cancel.assert_not_called()
    return gm


def a_creature_named_like_a_command_of_macos(application, folder):
    gm = started(application, folder, CASES / "orc-raid.csv")
    gm.double_click(*gm.cell_point("Brand", Column.NAME))
    gm.press("Ctrl+A")
    gm.type("About Brand\n")
    gm.click(*gm.cell_point("About Brand", Column.NAME))
    bar, roles = gm.window.menuBar(), {}
    for menu in [each for each in bar.findChildren(QMenu) if each.menuAction() in bar.actions()]:
        menu.aboutToShow.emit()
        roles |= {action.text(): action.menuRole() for action in menu.actions()}
    assert roles["About Brand"] == QAction.MenuRole.NoRole
    assert {text: role for text, role in roles.items() if role != QAction.MenuRole.NoRole} == {
        "&Quit": QAction.MenuRole.QuitRole,
        "&About Initiative Board": QAction.MenuRole.AboutRole,
    }
    return gm


@pytest.mark.parametrize(
    "scene",
    [
        a_file_double_clicked_before_the_window_exists,
        a_file_double_clicked_in_mid_edit,
        logging_out_in_mid_edit,
        a_creature_named_like_a_command_of_macos,
    ],
)
def test_the_system_is_obeyed(scene, tmp_path):
    played = subprocess.run(
        [sys.executable, "-m", "tests.ui.desktop.test_application", scene.__name__, tmp_path],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        timeout=120,
    )
    assert played.returncode == 0, played.stderr.decode(errors="replace")


def test_it_needs_no_console(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    monkeypatch.setattr(sys, "argv", ["initiative-gui", "--version"])
    with pytest.raises(SystemExit) as ended:
        app.main()
    assert ended.value.code == 0


if __name__ == "__main__":
    globals()[sys.argv[1]](Application(), Path(sys.argv[2])).window.close()
