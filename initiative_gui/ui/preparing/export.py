"""Saving the roster as a table."""

import re
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from ...model.value import Refused
from ...storage.roster_export import write_roster
from ..desk import Desk


def export_roster(desk: Desk, parent: QWidget) -> QFileDialog:
    def write(name: str) -> None:
        try:
            write_roster(Path(name), desk.round, desk.catalogue)
        except Refused as refusal:
            desk.refused.emit(str(refusal))
        else:
            desk.noticed.emit(f"The roster is in {Path(name).name}.")

    chooser = QFileDialog(parent, "Export roster", "", "Rosters (*.csv)")
    chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    chooser.setDefaultSuffix("csv")
    chooser.selectFile(re.sub(r'[\\/:*?"<>|]', " ", desk.session.fight.name) + ".csv")
    chooser.fileSelected.connect(write)
    chooser.open()
    return chooser
