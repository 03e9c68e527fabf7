import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QDialog, QFileDialog, QLabel, QLineEdit, QPushButton, QWidget

from initiative_gui.storage.tables import bundled_catalogue
from initiative_gui.ui.printing.dialog import copy_summary, show_print_dialog
from initiative_gui.ui.store.session_store import SessionStore
from tests.reports.fights import advanced, case, orc_raid, roller, round_played


@pytest.fixture
def opened(qtbot):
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
    for _ in range(4):
        pictures.append(preview.grab().toImage())
        press(qtbot, dialog, "Form", Qt.Key.Key_Down)
        assert preview.grab().toImage() not in pictures
        seen += titles(qtbot, dialog)
    assert seen == ["Players’ copy: Round 1", "Orc raid", "Orc raid: tracking sheet", "AD&D 2e, Individual"]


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


def test_printing_sends_the_chosen_pages(qtbot, opened, tmp_path, monkeypatch):
    monkeypatch.setenv("CUPS_SERVER", str(tmp_path / "no-printers"))
    dialog = opened(round_played(orc_raid()))
    press(qtbot, dialog, "First round", Qt.Key.Key_Up)
    click(qtbot, dialog, "Print…")
    asking = dialog.findChild(QPrintDialog)
    asking.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
    asking.printer().setFromTo(2, 2)
    asking.done(QDialog.DialogCode.Accepted)
    (page,) = PdfReader(tmp_path / "printed.pdf").pages
    assert "Page 2 of 2" in " ".join(page.extract_text().split())


def test_the_menus_copy_needs_no_dialog(qtbot):
    store = SessionStore(orc_raid(), bundled_catalogue(), roller())
    with qtbot.waitSignal(store.noticed):
        copy_summary(store)
    assert QGuiApplication.clipboard().text().startswith("Orc raid: Round 1")
