"""Stand-ins for the system's printers and its print dialog, which on Windows blocks until answered."""

from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QDialog

from initiative_gui.ui.printing import printer as printing


class _PdfPrinter(QPrinter):
    def __init__(self, mode):
        super().__init__(mode)
        self.setOutputFormat(QPrinter.OutputFormat.PdfFormat)


def have_no_printer(monkeypatch):
    """As on Windows or macOS."""
    monkeypatch.setattr(printing, "QPrinter", _PdfPrinter)
    monkeypatch.setattr(printing, "DIALOG_NEEDS_PRINTER", True)


def answer_print_dialog(monkeypatch, path, set_up=lambda printer: None):
    """The next print goes to a PDF at `path`."""

    class AnsweredDialog(QDialog):
        def __init__(self, printer, parent):
            super().__init__(parent)
            self.printer = printer

        def setMinMax(self, first, last):
            pass

        def setVisible(self, visible):
            if visible:
                assert not self.testAttribute(Qt.WidgetAttribute.WA_DeleteOnClose), "it must outlive the job"
                self.printer.setOutputFileName(str(path))
                set_up(self.printer)
                self.accept()

    monkeypatch.setattr(printing, "QPrinter", _PdfPrinter)
    monkeypatch.setattr(printing, "DIALOG_NEEDS_PRINTER", False)
    monkeypatch.setattr(printing, "QPrintDialog", AnsweredDialog)
