"""`initiative-gui [FILE]`: opens the window."""

import argparse
import gc
import io
import random
import sys
from contextlib import nullcontext
from pathlib import Path

from . import PROGRAM_NAME, __version__
from .storage.folders import user_folders


def main() -> int:
    # A window's program on Windows has no console.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    parser = argparse.ArgumentParser(prog="initiative-gui", description=f"Open {PROGRAM_NAME}.")
    parser.add_argument(
        "file", nargs="?", type=Path, help="a session, or a roster to start a new session with"
    )
    parser.add_argument("--version", action="version", version=__version__)
    path = parser.parse_args().file

    gc.disable()  # starting makes many objects and no garbage
    on_linux = sys.platform == "linux"
    try:
        from .ui.desktop.application import Application, needing_a_display
        from .ui.files.faults import watch_for_faults
        from .ui.window.main_window import MainWindow
    except ImportError as error:
        if not on_linux:
            raise
        _explain(str(error))
        return 1
    with needing_a_display(_explain) if on_linux else nullcontext():
        app = Application()

    folders, dice = user_folders(), random.Random()
    window = MainWindow(folders, lambda faces: dice.randint(1, faces))
    watch_for_faults(folders, window)
    app.attend(window)
    window.begin(path)
    window.show()
    collect_garbage_sparingly()
    return app.exec()


def collect_garbage_sparingly() -> None:
    """What the start has made lasts, and an edit makes thousands of objects but hardly any cycles."""
    gc.freeze()
    gc.set_threshold(10_000)
    gc.enable()


def _explain(complaint: str) -> None:
    from .ui.desktop.cannot_start import explain

    explain(complaint)
