import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QInputMethodEvent, QInputMethodQueryEvent, QKeyEvent
from PySide6.QtWidgets import QApplication

from initiative_gui.ui.roster.columns import Column
from tests.ui.crossroads import at_count, hit_points, typed
from tests.ui.gm import NO_KEYS


def test_the_rolls_stand_beside_the_preview_with_hits_in_bold(start):
    gm = at_count(start, 6, 4, 7)
    gm.enter("brand set name <i&Brand")
    gm.press("Return")
    assert typed(gm) == ("Ogre 7", "")
    assert gm.page.entry.explanation.text() == "&lt;i&amp;Brand rolled <b>4</b> against 4: one hit."
    assert gm.preview() == "Ogre takes 7: 40 → 33"
    assert hit_points(gm, "Ogre") == [40]


def test_enter_offers_a_line_once_and_never_on_auto_repeat(start):
    gm = at_count(start, 6, 4, 7, 20, 2)
    repeat = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, NO_KEYS, "\r", True)
    for text in ("", "Ogre 7"):
        QApplication.sendEvent(gm.page.entry.field, repeat)
        assert typed(gm)[0] == text
        gm.press("Return")
    gm.press("Return")
    assert (typed(gm)[0], hit_points(gm, "Ogre")) == ("", [33])
    assert gm.preview() == "Brand hits Ogre for 7 (40 → 33). Space goes on."
    gm.click_button("Roll attack")
    assert typed(gm)[0] == "Ogre 2"


def test_a_further_enter_goes_on_to_the_next_line_of_the_card(raid):
    raid.go_to_count(9)
    raid.press("Return", "Escape", "Return")
    assert raid.button("Roll attacks").accessibleName().startswith("Archers 13–20")
    raid.press("Return", "Escape", "Return")
    assert (raid.now(), raid.preview()) == (["Brand", "Archers 13–20"], "Space goes on.")


@pytest.mark.parametrize("count", [6, 7])
@pytest.mark.parametrize("key", ["Space", "Ctrl+Return"])
def test_the_main_button_waits_for_an_untouched_entry(start, count, key):
    gm = at_count(start, count, 20)
    gm.press("Return")
    session, text = gm.window.store.session, typed(gm)[0]
    gm.press(key, key, key)
    assert gm.window.store.session is session
    assert (typed(gm)[0].rstrip(), gm.preview()) == (text, "Enter confirms this entry, and Escape clears it.")


def test_a_word_can_be_added_and_then_the_main_button_enters_it(start):
    gm = at_count(start, 6, 20, 5)
    gm.type("\n fire")
    gm.press("Ctrl+Return")
    assert (hit_points(gm, "Ogre"), gm.now()) == ([35], ["Mirel"])


def test_the_main_button_never_enters_a_bare_amount(start):
    gm = at_count(start, 6)
    gm.type("4")
    gm.press("Ctrl+Return")
    assert (hit_points(gm, "Ogre"), gm.now()) == ([40], ["Brand"])
    assert "needs Enter" in gm.preview()


def test_an_empty_who_is_refused_even_where_the_amount_could_be_one(start):
    gm = at_count(start, 7)
    session = gm.window.store.session
    gm.type("\n\t3")
    gm.choose("View", "Dark")
    gm.press("Return")
    assert (typed(gm)[0], gm.preview().partition(":")[0]) == (" 3 save", "Say who")
    assert gm.window.store.session is session


def test_tab_completes_the_who_and_selects_the_amount(start):
    gm = at_count(start, 7)
    gm.type("\narc\t")
    assert typed(gm) == ("Archers 9d6 save", "9d6")


def test_typing_over_the_dice_of_a_cure_still_heals(start):
    gm = at_count(start, 6)
    gm.enter("brand 10", "odo: cure light wounds > brand", "odo now", "brand hold")
    gm.press("Return")
    assert typed(gm) == ("Brand +1d8", "Brand")
    gm.type("\t5\n")
    assert hit_points(gm, "Brand") == [47]


def test_clicks_gather_victims_and_a_second_click_spares_one(start):
    gm = at_count(start, 7)
    gm.press("Return")
    for chip in (0, 1, 3, 3, 4):
        gm.click(*gm.chip_point("Orcs", chip))
    gm.click_cell("Ogre", Column.NAME)
    assert typed(gm) == ("Ogre, 1-2, 5 9d6 save", "Ogre, 1-2, 5")
    assert gm.page.entry.field.hasFocus()


@pytest.mark.parametrize("clear", [lambda gm: gm.click_button("Clear"), lambda gm: gm.press("Ctrl+Z")])
def test_a_written_entry_is_cleared_without_a_trace(start, clear):
    gm = at_count(start, 6, 20)
    session = gm.window.store.session
    gm.press("Return")
    clear(gm)
    assert (typed(gm)[0], gm.page.entry.explanation.isVisible()) == ("", False)
    assert gm.window.store.session is session


def test_morale_and_bare_dice_are_shown(start):
    gm = at_count(start, 6, 13, 10, 10)
    gm.enter("d20")
    assert (typed(gm)[0], gm.page.entry.explanation.text()) == ("", "1d20 rolls 13.")
    gm.enter("ogre set morale 12", "ogre morale")
    assert typed(gm)[0] == "Ogre fled"
    gm.press("Return")
    assert gm.preview() == "Ogre has fled."


def test_the_examples_follow_the_procedure_and_the_moment(start):
    gm = start("orc-raid.csv")
    assert "“brand rolls 4”" in gm.preview()
    gm.press("Space")
    assert "“ogre 6”" in gm.preview()
    assert "“party rolls 5”" in start("three-sides.csv", "soldiers-companion").preview()


@pytest.mark.parametrize("area", ["board", "log"])
def test_a_composed_letter_reaches_the_entry_line(raid, area):
    raid.window.menus.actions[area].trigger()
    focused, query = QApplication.focusWidget(), QInputMethodQueryEvent(Qt.InputMethodQuery.ImEnabled)
    assert focused is not raid.page.entry.field
    QApplication.sendEvent(focused, query)
    assert query.value(Qt.InputMethodQuery.ImEnabled)
    composed = QInputMethodEvent()
    composed.setCommitString("é")
    QApplication.sendEvent(focused, composed)
    assert (typed(raid)[0], raid.page.entry.field.hasFocus()) == ("é", True)


def test_a_spell_in_a_shared_step_is_logged_as_its_casters(start):
    gm = start("crossroads.csv")
    gm.enter("mirel rolls 3")
    gm.press("Space")
    gm.click(*gm.turn_point("Mirel"))
    gm.click_button("Cast")
    gm.click(*gm.chip_point("Orcs", 0))
    gm.window.store.roll = lambda _: 1
    gm.press("Return")
    assert gm.log()[0].endswith("Mirel hits Orc 1 for 9 with Fireball (20 → 11).")


def test_rows_picked_by_keys_replace_the_who_and_keep_the_keys(start):
    gm = at_count(start, 7)
    gm.press("Return")
    gm.window.menus.actions["roster"].trigger()
    gm.press("Down", "Down")
    assert (typed(gm)[0], gm.page.roster.hasFocus()) == ("Odo 9d6 save", True)
