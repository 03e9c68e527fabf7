from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QLineEdit

from initiative_gui.ui.preparing.export import export_roster
from initiative_gui.ui.preparing.import_preview import import_files, paste_creatures
from tests.importing.reading import CASES, opened
from tests.ui.preparing.keys import active, click, press

Key = Qt.Key
BLOCKS = "Orcs (2): AC 6; HD 1; Dmg spear\nA cold wind blows.\nOgre: AC 5; hp 22; SZ L"


def pasted(desk, parent, text):
    QGuiApplication.clipboard().setText(text)
    return active(paste_creatures(desk, parent))


def shown(preview, row, column):
    return preview.drafts.index(row, preview.drafts.columns.index(column)).data()


def roster(desk):
    round = desk.round
    return [(row.name, round.side(row.side).name, [each.hp for each in row.members]) for row in round.rows]


def test_a_paste_is_previewed_then_added_as_one_step(desk, parent):
    preview = pasted(desk, parent, BLOCKS)
    assert (shown(preview, 0, "hp"), shown(preview, 1, "hp")) == ("? 8, 8", "22")
    assert preview.unread.topLevelItem(0).text(1) == "A cold wind blows."
    assert "Rolled from 1 Hit Dice" in preview.remarks.text() and not desk.round.rows
    press(Key.Key_Return)
    assert roster(desk) == [("Orcs", "Foes", [8, 8]), ("Ogre", "Foes", [22])]
    desk.history.undo()
    assert not desk.round.rows and not desk.history.canUndo()


def test_cells_notes_and_side_can_be_changed_and_rows_left_out(desk, parent):
    preview = pasted(desk, parent, BLOCKS)
    press(Key.Key_Down, Key.Key_Space, Key.Key_Up, Key.Key_Right, Key.Key_Right, "3", Key.Key_Return)
    assert preview.add.text() == "Add 3 creatures" and not desk.round.rows
    press(Key.Key_Tab, "Drunk. ")
    preview.side.setFocus()
    press("P")
    click(preview.add)
    assert roster(desk) == [("Orcs", "Party", [8, 8, 8])]
    assert desk.round.rows[0].notes.startswith("Drunk. Orcs (2)")


def test_a_bad_cell_is_marked_until_mended_and_an_open_editor_counts(desk, parent):
    preview = pasted(desk, parent, "Name\tHP\nBrand\tlots")
    assert shown(preview, 0, "hp") == "! lots"
    press(*[Key.Key_Right] * 3, "12")
    click(preview.add)
    assert roster(desk) == [("Brand", "Foes", [12])]


def test_an_unread_line_can_become_a_row(desk, parent):
    preview = pasted(desk, parent, "Grendel")
    assert not preview.add.isEnabled()
    click(preview.make_row)
    click(preview.add)
    assert roster(desk) == [("Grendel", "Foes", [None])]


def test_escape_changes_nothing(desk, parent):
    pasted(desk, parent, BLOCKS)
    press(Key.Key_Escape)
    assert not desk.history.canUndo()


def test_an_empty_fight_takes_the_sides_of_the_roster(desk, parent):
    click(import_files(desk, parent, [CASES / "catch-up-simple.csv"]).add)
    assert [(side.name, side.players) for side in desk.round.sides] == [("Al", True), ("Vicky", False)]


def test_one_bad_file_does_not_refuse_the_others(desk, parent, tmp_path):
    preview = import_files(desk, parent, [tmp_path / "gone.csv", CASES / "orc-raid.csv"])
    assert "gone.csv" in preview.unread.topLevelItem(0).text(2)
    click(preview.add)
    assert len(desk.round.rows) == 15


def test_nothing_to_paste_or_too_much_is_refused(desk, parent):
    told = []
    desk.refused.connect(told.append)
    for text in (" ", "name,count\nOrcs,4000\nRats,4000"):
        QGuiApplication.clipboard().setText(text)
        assert paste_creatures(desk, parent) is None
    assert "nothing to paste" in told[0] and "5,000" in told[1]


def choose(dialog, path):
    active(dialog).findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def test_files_are_chosen_for_import_and_export(desk, parent, tmp_path):
    choose(import_files(desk, parent), CASES / "orc-raid.csv")
    click(QApplication.activeModalWidget().add)
    choose(export_roster(desk, parent), tmp_path / "out")
    assert opened(tmp_path / "out.csv")[0].round.rows == opened(CASES / "orc-raid.csv")[0].round.rows
