from PySide6.QtCore import Qt

from initiative_gui.ui.preparing.monster_picker import add_monsters
from tests.ui.preparing.keys import active, press

Key = Qt.Key


def test_a_count_and_a_name_add_a_rolled_group(store, parent):
    picker = active(add_monsters(store, parent))
    press("8 orcs")
    assert picker.add.text() == "Add 8 Orcs"
    press(Key.Key_Return)
    [row] = store.round.rows
    assert (row.name, row.ac, [each.hp for each in row.members]) == ("Orcs", 6, [8] * 8)
    assert not store.round.side(row.side).players


def test_arrows_choose_and_the_count_and_side_are_heeded(store, parent):
    active(add_monsters(store, parent, store.round.players_side.id))
    press("wolves", Key.Key_Down, Key.Key_Tab, "2", Key.Key_Return)
    [row] = store.round.rows_of(store.round.players_side.id)
    assert (row.name, row.size, len(row.members)) == ("Dire wolves", "L", 2)


def test_a_count_may_be_dice_and_a_name_need_not_be_in_the_table(store, parent):
    active(add_monsters(store, parent))
    press("2d4 zorblat", Key.Key_Return)
    assert [(row.name, len(row.members)) for row in store.round.rows] == [("Zorblats", 8)]


def test_too_many_is_refused_in_the_dialog(store, parent):
    picker = active(add_monsters(store, parent))
    press("9999 orc", Key.Key_Return)
    assert picker.isVisible() and "5,000" in picker.problem.text() and not store.round.rows


def test_weapons_and_specials_are_shown_and_a_role_keeps_its_kind(store, parent):
    picker = active(add_monsters(store, parent))
    press("hill giant")
    assert [picker.found.currentItem().text(column) for column in (5, 7)] == ["Club", "hurls rocks"]
    picker.search.selectAll()
    press("6 gnoll archers")
    assert picker.add.text() == "Add 6 gnoll archers, as Gnoll"
    press(Key.Key_Return)
    assert store.round.rows[0].usual.label == "Short bow"
