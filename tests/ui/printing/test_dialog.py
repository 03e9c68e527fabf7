import re

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QFileDialog, QLabel, QLineEdit, QProgressDialog, QPushButton, QWidget

from initiative_gui.storage.tables import bundled_catalogue
from initiative_gui.ui.printing import progress
from initiative_gui.ui.printing.dialog import copy_summary, show_print_dialog
from initiative_gui.ui.store.session_store import SessionStore
from initiative_gui.ui.toolkit import theme
from tests.reports.fights import advanced, case, orc_raid, roller, round_played
from tests.ui.printing.printers import answer_print_dialog, have_no_printer


@pytest.fixture
def opened(qtbot, tmp_path, monkeypatch):
    monkeypatch.setenv("CUPS_SERVER", str(tmp_path / "no-printers"))
    parent = QWidget()
    qtbot.addWidget(parent)

    def dialog(session, looking_back=None):
        store = SessionStore(session, bundled_catalogue(), roller(), parent)
        store.look_back(looking_back)
        return show_print_dialog(store, parent)

    return dialog


def click(qtbot, dialog, text):
    (found,) = (each for each in dialog.findChildren(QPushButton) if each.text() == text)
    qtbot.mouseClick(found, Qt.MouseButton.LeftButton)


def press(qtbot, dialog, name, key):
    (found,) = (each for each in dialog.findChildren(QWidget) if each.accessibleName() == name)
    qtbot.keyClick(found, key)


def titles(qtbot, dialog):
    click(qtbot, dialog, "Copy as text")
    lines = QGuiApplication.clipboard().text().splitlines()
    return [lines[index - 1] for index, line in enumerate(lines) if line.startswith("==")]


def save(qtbot, dialog, kind, path):
    click(qtbot, dialog, kind)
    name = dialog.findChild(QFileDialog).findChild(QLineEdit, "fileNameEdit")
    name.setText(str(path))
    qtbot.keyClick(name, Qt.Key.Key_Return)


def test_it_opens_on_the_round_just_played(qtbot, opened):
    assert titles(qtbot, opened(case("orc-raid"))) == ["Orc raid: Round 1"]
    assert titles(qtbot, opened(orc_raid())) == ["Orc raid: Round 1"]
    assert titles(qtbot, opened(advanced(orc_raid()))) == ["Orc raid: Round 2"]
    assert titles(qtbot, opened(round_played(orc_raid()), looking_back=0)) == ["Orc raid: Round 1"]


def test_the_rounds_are_chosen_by_keyboard_and_never_cross(qtbot, opened):
    dialog = opened(round_played(orc_raid()))
    press(qtbot, dialog, "First round", Qt.Key.Key_Up)
    assert titles(qtbot, dialog) == ["Orc raid: Round 1", "Orc raid: Round 2"]
    press(qtbot, dialog, "First round", Qt.Key.Key_End)
    assert titles(qtbot, dialog) == ["Orc raid: Round 3"]


def test_each_form_changes_the_preview(qtbot, opened):
    dialog, seen, pictures = opened(orc_raid()), [], []
    preview = next(each for each in dialog.findChildren(QWidget) if each.accessibleName() == "Preview")
    for _ in range(5):
        pictures.append(preview.grab().toImage())
        press(qtbot, dialog, "Form", Qt.Key.Key_Down)
        assert preview.grab().toImage() not in pictures
        seen += titles(qtbot, dialog)
    assert seen == [
        "Players’ copy: Round 1",
        "Orc raid",
        "Orc raid: tracking sheet",
        "AD&D 2e, Individual",
        "Evening’s sheet",
    ]


@pytest.mark.parametrize(
    ("kind", "name", "start"),
    [
        ("PDF", "raid.pdf", b"%PDF"),
        ("HTML", "raid.html", b"<!DOCTYPE"),
        ("Markdown", "raid.md", b"# Orc raid"),
    ],
)
def test_saving_adds_the_suffix(qtbot, opened, tmp_path, kind, name, start):
    save(qtbot, opened(orc_raid()), kind, tmp_path / "raid")
    assert (tmp_path / name).read_bytes().lstrip().startswith(start)


def test_a_dot_in_the_name_is_no_suffix(qtbot, opened, tmp_path):
    save(qtbot, opened(orc_raid()), "PDF", tmp_path / "Part 1.5")
    assert [each.name for each in tmp_path.iterdir()] == ["Part 1.5.pdf"]


def test_a_file_that_cannot_be_written_is_reported(qtbot, opened, tmp_path):
    dialog = opened(orc_raid())
    click(qtbot, dialog, "HTML")
    dialog.findChild(QFileDialog).fileSelected.emit(str(tmp_path / "unplugged" / "raid.html"))
    assert any(each.text().startswith("“raid.html” was not saved") for each in dialog.findChildren(QLabel))


def two_rounds(qtbot, opened):
    dialog = opened(round_played(orc_raid()))
    press(qtbot, dialog, "First round", Qt.Key.Key_Up)
    return dialog


def page_numbers(path):
    texts = (" ".join(page.extract_text().split()) for page in PdfReader(path, strict=True).pages)
    return [int(re.search(r"Page (\d) of 2", text)[1]) for text in texts]


def says(dialog, words):
    return any(words in each.text() for each in dialog.findChildren(QLabel))


@pytest.mark.parametrize(
    ("set_up", "numbers"),
    [
        (lambda printer: printer.setFromTo(2, 2), [2]),
        (lambda printer: printer.setPageOrder(QPrinter.PageOrder.LastPageFirst), [2, 1]),
        (lambda printer: (printer.setCopyCount(2), printer.setCollateCopies(True)), [1, 2, 1, 2]),
        (lambda printer: (printer.setCopyCount(2), printer.setCollateCopies(False)), [1, 1, 2, 2]),
    ],
)
def test_printing_sends_the_chosen_pages(qtbot, opened, tmp_path, monkeypatch, set_up, numbers):
    answer_print_dialog(monkeypatch, tmp_path / "printed.pdf", set_up)
    dialog = two_rounds(qtbot, opened)
    click(qtbot, dialog, "Print…")
    assert page_numbers(tmp_path / "printed.pdf") == numbers
    assert PdfReader(tmp_path / "printed.pdf", strict=True).metadata.title == "Orc raid"
    assert not dialog.isVisible()


def test_printing_to_a_file_that_cannot_be_written_is_reported(qtbot, opened, tmp_path, monkeypatch):
    answer_print_dialog(monkeypatch, tmp_path / "unplugged" / "printed.pdf")
    dialog = opened(orc_raid())
    click(qtbot, dialog, "Print…")
    assert dialog.isVisible() and says(dialog, "“printed.pdf” was not saved")


def test_with_no_printer_a_pdf_is_offered(qtbot, opened, tmp_path, monkeypatch):
    have_no_printer(monkeypatch)
    dialog = two_rounds(qtbot, opened)
    click(qtbot, dialog, "Print…")
    assert says(dialog, "No printer is set up")
    dialog.findChild(QFileDialog).fileSelected.emit(str(tmp_path / "raid"))
    assert page_numbers(tmp_path / "raid.pdf") == [1, 2]


def test_the_preview_sets_the_later_pages_by_itself(qtbot, opened):
    dialog = two_rounds(qtbot, opened)
    assert says(dialog, "1 page")
    qtbot.waitUntil(lambda: any(each.text() == "2 pages" for each in dialog.findChildren(QLabel)))


def cancel_the_next_job(qtbot, dialog, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    QTimer.singleShot(0, lambda: click(qtbot, dialog.findChild(QProgressDialog), "Cancel"))


@pytest.mark.parametrize(("kind", "name"), [("PDF", "a.pdf"), ("HTML", "a.html"), ("Markdown", "a.md")])
def test_a_cancelled_save_leaves_the_file_as_it_was(qtbot, opened, tmp_path, monkeypatch, kind, name):
    (tmp_path / name).write_text("last week’s", encoding="utf-8")
    dialog = two_rounds(qtbot, opened)
    click(qtbot, dialog, kind)
    cancel_the_next_job(qtbot, dialog, monkeypatch)
    dialog.findChild(QFileDialog).fileSelected.emit(str(tmp_path / name))
    assert says(dialog, "Cancelled: nothing was saved.")
    assert (tmp_path / name).read_text(encoding="utf-8") == "last week’s"


def test_cancelled_printing_leaves_no_pages(qtbot, opened, tmp_path, monkeypatch):
    dialog = two_rounds(qtbot, opened)
    answer_print_dialog(
        monkeypatch, tmp_path / "printed.pdf", lambda _: cancel_the_next_job(qtbot, dialog, monkeypatch)
    )
    click(qtbot, dialog, "Print…")
    assert says(dialog, "Printing was cancelled.") and not (tmp_path / "printed.pdf").exists()


@pytest.mark.parametrize("text_size", [100, 150])
def test_it_fits_a_1080p_laptop_at_150_percent(opened, text_size):
    theme.apply_theme("light", text_size)
    try:
        dialog = opened(orc_raid())
        least = dialog.minimumSizeHint()
        assert least.width() <= 1280 and least.height() <= 672 - 40
        assert dialog.screen().availableSize().expandedTo(dialog.size()) == dialog.screen().availableSize()
    finally:
        theme.apply_theme("light", 100)


def test_the_menus_copy_needs_no_dialog(qtbot):
    store = SessionStore(orc_raid(), bundled_catalogue(), roller())
    with qtbot.waitSignal(store.noticed):
        copy_summary(store)
    assert QGuiApplication.clipboard().text().startswith("Orc raid: Round 1")
