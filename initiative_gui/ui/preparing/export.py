"""Saving the roster as a table."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from ...importing.roster_export import write_roster
from ..store.session_store import Desk
from ..toolkit.file_dialogs import ask_to_save


def export_roster(desk: Desk, parent: QWidget) -> QFileDialog:
    def write(path: Path) -> None:
        write_roster(path, desk.round, desk.catalogue)
        desk.noticed.emit(f"The roster is in {path.name}.")

    return ask_to_save(parent, "Rosters", desk.session.fight.name, ".csv", write, desk.refused.emit)
