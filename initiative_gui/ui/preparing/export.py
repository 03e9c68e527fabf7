"""Saving the roster as a table."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from ...importing.roster_export import write_roster
from ..store.session_store import SessionStore
from ..toolkit.file_dialogs import ask_to_save


def export_roster(store: SessionStore, parent: QWidget) -> QFileDialog:
    def write(path: Path) -> None:
        write_roster(path, store.round, store.catalogue)
        store.noticed.emit(f"The roster is in {path.name}.")

    return ask_to_save(parent, "Rosters", store.session.fight.name, ".csv", write, store.refused.emit)
