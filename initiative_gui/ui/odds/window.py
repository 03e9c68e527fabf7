"""The Odds window: a chart, the controls for it, and ways to take it away."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QPageLayout, QShortcut
from PySide6.QtWidgets import QDialog, QFileDialog, QHBoxLayout, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from ...model.edits.rules import chosen_rules
from ...model.rules import Rules
from ...storage.disk import why_not_written, write_whole
from ...storage.folders import Folders
from ...storage.rule_sets import load_rule_sets
from ..desk import Desk
from ..theme import px
from ..widgets import button, label, set_role
from .controls import ask_where_to_save
from .offered import offered_rules
from .pages import CatchUpPage, HeatPage, MatchupPage, Page, SpreadPage
from .view import ChartView, as_png, print_chart, scrolling


def show_odds(desk: Desk, folders: Folders, parent: QWidget | None) -> "OddsWindow":
    library, notices = load_rule_sets(folders)
    window = OddsWindow(desk, library, parent)
    window.say(" ".join(notices), "bad")
    window.show()
    return window


class OddsWindow(QDialog):
    def __init__(self, desk: Desk, library: list[Rules], parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Odds")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        rule_sets, in_use = offered_rules(library, chosen_rules(desk.round))
        self._pages: dict[str, Page] = {
            "Matchup": MatchupPage(rule_sets, desk.catalogue),
            "Heat map": HeatPage(rule_sets, desk.catalogue, in_use),
            "Speed spread": SpreadPage(rule_sets),
            "Catch-up": CatchUpPage(rule_sets),
        }
        self._tabs = QTabBar()
        self._tabs.setDrawBase(False)
        self._tabs.setExpanding(False)
        self._tabs.setAccessibleName("Charts")
        self._controls = QStackedWidget()
        self._controls.setProperty("role", "card")
        self._controls.setFixedWidth(px(280))
        for name, page in self._pages.items():
            self._tabs.addTab(name)
            self._controls.addWidget(page)
            page.changed.connect(self._redraw)
            page.refused.connect(self._refuse)
        self._tabs.currentChanged.connect(self._redraw)
        self.view = ChartView()
        self._message = label(wrap=True)
        QShortcut(QKeySequence.StandardKey.Print, self, self.ask_print)
        QShortcut(QKeySequence.StandardKey.Save, self, self.ask_save)
        self._lay_out()
        self._redraw()

    def _lay_out(self) -> None:
        top, body, bottom = QHBoxLayout(), QHBoxLayout(), QHBoxLayout()
        column = QVBoxLayout(self)
        column.setContentsMargins(px(14), px(10), px(14), px(12))
        column.setSpacing(px(10))
        column.addLayout(top)
        column.addLayout(body, 1)
        column.addLayout(bottom)
        top.addWidget(label("Odds", "title"))
        top.addSpacing(px(16))
        top.addWidget(self._tabs, 1)
        body.addWidget(self._controls)
        body.addWidget(scrolling(self.view), 1)
        bottom.addWidget(self._message, 1)
        bottom.addWidget(button("Copy figures", self._copy))
        bottom.addWidget(button("Save as PNG…", self.ask_save))
        bottom.addWidget(button("Print…", self.ask_print))
        bottom.addWidget(button("Close", self.close))
        self.resize(QSize(px(1080), px(660)).boundedTo(self.screen().availableSize() * 0.94))

    def say(self, message: str, role: str = "muted") -> None:
        self._message.setText(message)
        set_role(self._message, role)

    def _refuse(self, message: str) -> None:
        self.say(message, "bad")

    def _redraw(self) -> None:
        page = self._pages[self._tabs.tabText(self._tabs.currentIndex())]
        self._controls.setCurrentWidget(page)
        self._chart = page.chart()
        self.view.show_chart(self._chart)
        self.say("")

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._chart.in_words())
        self.say("The chart’s figures are on the clipboard.")

    def ask_save(self) -> QFileDialog:
        return ask_where_to_save(self, "picture", self._chart.title, ".png", self._save)

    def _save(self, path: Path) -> None:
        try:
            write_whole(path, as_png(self._chart))
        except OSError as error:
            self._refuse(f"“{path.name}” was not saved: {why_not_written(error)}.")
        else:
            self.say(f"Saved as {path}")

    def ask_print(self) -> QDialog:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageOrientation(QPageLayout.Orientation.Landscape)
        printer.setDocName(self._chart.title)

        def send(accepted: int) -> None:
            if accepted and not print_chart(self._chart, printer):
                self._refuse("Nothing was printed: the printer or the file could not be used.")

        dialog = QPrintDialog(printer, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.finished.connect(send)
        QDialog.open(dialog)  # QPrintDialog's own wants a receiver
        return dialog
