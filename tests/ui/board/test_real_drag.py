"""A drag with the X server's own pointer, which the offscreen platform cannot stand in for."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from initiative_gui.ui.toolkit.theme import STYLE_ARGUMENTS


@pytest.mark.skipif(
    not (shutil.which("xvfb-run") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)
def test_a_real_mouse_drag_reorders_the_board():
    played = subprocess.run(
        [
            "xvfb-run",
            "-a",
            "-s",
            "-screen 0 1366x768x24",
            sys.executable,
            "-m",
            "tests.ui.board.test_real_drag",
        ],
        env=os.environ | {"QT_QPA_PLATFORM": "xcb", "PYTHONUTF8": "1"},
        cwd=Path(__file__).parents[3],
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert played.stdout.startswith("3: Quill | 6: Pip, Tam | 8: Dunn"), played.stderr


def drag_tam_onto_pip(folder):
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from initiative_gui.storage.folders import Folders
    from initiative_gui.ui.window.main_window import MainWindow
    from tests.ui.gm import CASES, GM

    QApplication(["", *STYLE_ARGUMENTS])
    gm = GM(MainWindow(Folders(folder, folder), lambda faces: 1))
    gm.window.begin(CASES / "orc-raid.csv")
    gm.window.show()
    assert QTest.qWaitForWindowExposed(gm.window, 60_000)
    start, end = (view.mapToGlobal(point) for view, point in map(gm.turn_point, ("Tam", "Pip")))
    moves = [("mousemove", point.x(), point.y()) for point in (start, (start + end) / 2, end)]
    for command in (moves[0], ("mousedown", 1), *moves[1:], ("mouseup", 1)):
        subprocess.run(["xdotool", *map(str, command)], check=True)
        QTest.qWait(50)
    for _ in range(100):
        if gm.round.moves:
            break
        QTest.qWait(50)
    print(gm.board())
    gm.window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        drag_tam_onto_pip(Path(scratch))
