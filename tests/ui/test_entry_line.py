import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from initiative_gui.ui.roster.columns import Column


def test_it_previews_before_enter(raid):
    before = raid.window.store.session
    raid.type("br 6")
    assert raid.preview() == "Brand takes 6: 52 → 46"
    assert raid.window.store.session is before


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("a 4", "could be Alf or Archers"),
        ("zed 4", "Nobody is called “zed”"),
        ("99 4", "99"),
        ("br -asleep", "asleep"),
    ],
)
def test_a_meaningless_entry_changes_nothing_and_says_why(raid, entry, reason):
    before = raid.window.store.session
    raid.enter(entry)
    assert reason in raid.preview()
    assert raid.page.entry.field.text() == entry
    assert raid.window.store.session is before


def test_tab_completes(raid):
    raid.type("mi: lightn")
    raid.press("Tab")
    assert raid.page.entry.field.text() == "mi: Lightning Bolt"
    raid.press("Return")
    assert raid.cell("Mirel", Column.ACTION) == "Lightning Bolt"


def test_undo_and_redo_pass_through_it_when_it_is_empty(raid):
    raid.enter("og 8")
    assert raid.window.menus.actions["undo"].text() == "Undo 8 damage to Ogre"
    raid.press("Ctrl+Z")
    assert raid.cell("Ogre", Column.HP) == "22/22"
    raid.press("Ctrl+Shift+Z")
    assert raid.cell("Ogre", Column.HP) == "14/22"
    raid.type("br")
    raid.press("Ctrl+Z")
    assert (raid.page.entry.field.text(), raid.cell("Ogre", Column.HP)) == ("", "14/22")


def test_a_space_held_down_does_not_run_through_the_round(raid):
    raid.press("Space")
    repeat = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Space, Qt.KeyboardModifier.NoModifier, " ", True)
    QApplication.sendEvent(raid.page.entry.field, repeat)
    assert raid.now() == ["Quill"]
