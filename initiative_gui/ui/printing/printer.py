"""Asking for a printer. Import this only when it is needed: Qt's print support is slow to load."""

from collections.abc import Callable

from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from ..toolkit.windows import open_dialog


def new_printer(job: str) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(job)
    return printer


def ask_to_print(
    parent: QWidget, printer: QPrinter, pages: int, send: Callable[[], bool], refused: Callable[[str], object]
) -> QPrintDialog:
    """`send` paints on the printer as the GM has set it up, and returns False if it cannot."""

    def answered(accepted: int) -> None:
        if accepted and not send():
            refused("Nothing was printed: the printer or the file could not be used.")

    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, pages)
    dialog.finished.connect(answered)
    return open_dialog(dialog)
