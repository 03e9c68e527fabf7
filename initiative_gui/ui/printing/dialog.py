"""The one dialog for paper: choose a form and its rounds, see it, and print, save or copy it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QVBoxLayout,
    QWidget,
)

from ...model.state.session import Fight
from ...reports.document import Document
from ...reports.html import as_html
from ...reports.reference import reference_card
from ...reports.summary import players_copy, round_summaries, whole_fight
from ...reports.text import as_markdown, as_text
from ...reports.tracking import tracking_sheet
from ...storage.disk import write_whole
from ..store.session_store import SessionStore
from ..toolkit.file_dialogs import ask_to_save
from ..toolkit.theme import px
from ..toolkit.widgets import Choice, button, label
from ..toolkit.windows import Outcome, open_dialog
from .paper import PAPERS, Pages, local_paper, write_pdf
from .preview import PagePreview


class _Form(NamedTuple):
    name: str
    holds: str
    make: Callable[[SessionStore, range], Document]
    by_round: bool = False


_FORMS = (
    _Form(
        "Round summary",
        "The order, what happened, and all that you need to play on from paper.",
        lambda store, rounds: round_summaries(store.session.fight, rounds),
        by_round=True,
    ),
    _Form(
        "Players’ copy",
        "The summary without the foes’ numbers, your notes, or anyone hidden.",
        lambda store, rounds: players_copy(store.session.fight, rounds),
        by_round=True,
    ),
    _Form(
        "Whole fight",
        "Every round, then the defeated with their XP.",
        lambda store, _: whole_fight(store.session.fight),
    ),
    _Form(
        "Tracking sheet",
        "Names and speeds filled in, and the rest left for a pencil.",
        lambda store, _: tracking_sheet(store.session.fight),
    ),
    _Form(
        "Reference card",
        "The tables of the rules in use, house changes included.",
        lambda store, _: reference_card(store.round.rules, store.catalogue),
    ),
)

_Write = Callable[[Path, Document, str], None]
_FILES: dict[str, tuple[str, _Write]] = {
    "PDF": (".pdf", write_pdf),
    "HTML": (".html", lambda path, document, _: write_whole(path, as_html(document).encode())),
    "Markdown": (".md", lambda path, document, _: write_whole(path, as_markdown(document).encode())),
}


def show_print_dialog(store: SessionStore, parent: QWidget | None) -> QDialog:
    return open_dialog(PrintDialog(store, parent))


def copy_summary(store: SessionStore) -> None:
    fight, place = store.session.fight, _just_played(store)
    QGuiApplication.clipboard().setText(as_text(round_summaries(fight, [place])))
    store.noticed.emit(f"Copied your summary of {fight.rounds[place].label}, foes’ numbers included.")


def _just_played(store: SessionStore) -> int:
    """Its place in the fight's rounds."""
    if store.looking_back is not None:
        return store.looking_back
    finished = len(store.session.fight.past)
    return finished if store.round.started else max(0, finished - 1)


def _round_choice(fight: Fight, name: str, place: int) -> Choice:
    choice = Choice()
    choice.setAccessibleName(name)
    choice.addItems([round.label for round in fight.rounds])
    choice.setCurrentIndex(place)
    return choice


class PrintDialog(QDialog):
    def __init__(self, store: SessionStore, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Print, save or copy")
        self._store = store
        self._forms = QListWidget()
        self._forms.setAccessibleName("Form")
        self._forms.addItems([form.name for form in _FORMS])
        self._forms.setCurrentRow(0)
        self._holds = label(role="muted", wrap=True)
        self._first = _round_choice(store.session.fight, "First round", _just_played(store))
        self._last = _round_choice(store.session.fight, "Last round", _just_played(store))
        self._paper = Choice()
        self._paper.setAccessibleName("Paper")
        self._paper.addItems(list(PAPERS))
        self._paper.setCurrentText(local_paper())
        self._outcome = Outcome()
        self._preview = PagePreview()

        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._panel())
        layout.addWidget(self._preview, 1)
        self.resize(px(300) + 780, 690)
        self._set_pages()
        self._forms.currentRowChanged.connect(self._set_pages)
        self._first.activated.connect(lambda: self._bring_along(self._last, max))
        self._last.activated.connect(lambda: self._bring_along(self._first, min))
        self._paper.activated.connect(self._set_pages)
        self._forms.setFocus()

    def _panel(self) -> QWidget:
        panel = QWidget()
        panel.setFixedWidth(px(300))
        column = QVBoxLayout(panel)
        column.setContentsMargins(16, 14, 16, 14)
        column.addWidget(label("FORM", "heading"))
        self._forms.ensurePolished()
        self._forms.setFixedHeight(self._forms.sizeHintForRow(0) * len(_FORMS) + 2 * self._forms.frameWidth())
        column.addWidget(self._forms)
        self._holds.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._holds.setFixedHeight(px(50))
        column.addWidget(self._holds)
        column.addWidget(label("ROUNDS", "heading"))
        column.addLayout(_side_by_side(self._first, label("to"), self._last))
        column.addSpacing(8)
        column.addWidget(label("PAPER", "heading"))
        column.addWidget(self._paper)
        column.addStretch()
        column.addWidget(self._outcome)
        column.addSpacing(8)
        column.addWidget(label("SAVE AS", "heading"))
        column.addLayout(_side_by_side(*(button(kind, partial(self._ask_where, kind)) for kind in _FILES)))
        column.addWidget(button("Copy as text", self._copy))
        column.addSpacing(8)
        printing = button("Print…", self._ask_printer, "primary")
        column.addLayout(_side_by_side(button("Close", self.reject), printing))
        printing.setDefault(True)
        return panel

    def _bring_along(self, other: Choice, bound: Callable[[int, int], int]) -> None:
        """The first round is never after the last."""
        other.setCurrentIndex(bound(self._first.currentIndex(), self._last.currentIndex()))
        self._set_pages()

    def _set_pages(self) -> None:
        form = _FORMS[self._forms.currentRow()]
        self._holds.setText(form.holds)
        self._first.setEnabled(form.by_round)
        self._last.setEnabled(form.by_round)
        self._document = form.make(
            self._store, range(self._first.currentIndex(), self._last.currentIndex() + 1)
        )
        self._pages = Pages(self._document, self._paper.currentText())
        self._preview.show_pages(self._pages)
        self._outcome.say(f"{self._pages.count} page{'s' * (self._pages.count > 1)}")

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(as_text(self._document))
        self._outcome.say("Copied as text.")

    def _ask_where(self, kind: str) -> None:
        suffix, write = _FILES[kind]

        def save(path: Path) -> None:
            write(path, self._document, self._paper.currentText())
            self._outcome.say(f"Saved {path.name}.")

        ask_to_save(self, kind, self._document.name, suffix, save, self._outcome.refuse)

    def _ask_printer(self) -> None:
        from .printer import ask_to_print, new_printer

        pages = self._pages
        printer = new_printer(pages.name)
        printer.setPageSize(pages.paper)

        def send() -> bool:
            printer.setFullPage(True)
            ranges = printer.pageRanges()
            chosen = [page for page in range(pages.count) if ranges.isEmpty() or ranges.contains(page + 1)]
            if printed := pages.print_on(printer, chosen):
                self.accept()
            return printed

        ask_to_print(self, printer, pages.count, send, self._outcome.refuse)


def _side_by_side(*widgets: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    for widget in widgets:
        row.addWidget(widget, 0 if isinstance(widget, QLabel) else 1)
    return row
