"""`initiative-gui [FILE]`: opens the window."""

import argparse
import random
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from . import PROGRAM_NAME, __version__
from .storage.folders import user_folders
from .ui.files.faults import watch_for_faults
from .ui.icons import application_icon
from .ui.main_window import MainWindow


def main() -> int:
    parser = argparse.ArgumentParser(prog="initiative-gui", description=f"Open {PROGRAM_NAME}.")
    parser.add_argument(
        "file", nargs="?", type=Path, help="a session, or a roster to start a new session with"
    )
    parser.add_argument("--version", action="version", version=__version__)
    path = parser.parse_args().file

    app = QApplication(sys.argv[:1])
    app.setApplicationName(PROGRAM_NAME)
    app.setWindowIcon(application_icon())
    folders, dice = user_folders(), random.Random()
    window = MainWindow(folders, lambda faces: dice.randint(1, faces))
    watch_for_faults(folders, window)
    window.begin(path)
    window.show()
    return app.exec()
