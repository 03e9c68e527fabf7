from initiative_gui.ui.roster.columns import Column
from initiative_gui.ui.toolkit.prompt import open_prompt
from tests.ui.crossroads import at_count, hit_points, typed


def test_the_amount_and_the_saves_by_mouse(start):
    gm = at_count(start, 7)
    gm.click_button("Cast")
    assert (gm.page.entry.explanation.text(), gm.preview()[:7]) == ("Tab for the amount.", "Say who")
    for chip in (0, 1):
        gm.click(*gm.chip_point("Orcs", chip))
    gm.click_button("Amount…")
    for key in ("2", "8", "OK"):
        gm.click_button(key, open_prompt(gm.window))
    assert typed(gm)[0] == "1-2 28 save"
    gm.click_button("Saves…")
    gm.choose("Orc 2")
    assert typed(gm)[0] == "1-2 28 half 2"


def test_with_no_level_the_amount_and_the_victims_come_in_any_order(start):
    gm = at_count(start, 7)
    gm.enter("mirel set level 0", "cast")
    assert typed(gm) == (" ? save", "?")
    gm.type("21")
    gm.click(*gm.chip_point("Orcs", 0))
    assert typed(gm)[0] == "1 21 save"
    gm.click_button("Cast")
    gm.click(*gm.chip_point("Orcs", 1))
    gm.type("21")
    assert typed(gm)[0] == "2 21 save"


def test_typing_replaces_an_untouched_entry(start):
    gm = at_count(start, 6, 20, 5)
    gm.type("\nogre 3\n")
    assert hit_points(gm, "Ogre") == [37]


def test_confirming_ticks_the_line_off_and_one_undo_takes_both_back(start):
    gm = at_count(start, 6, 20, 5)
    gm.enter("ogre now")
    gm.press("Return", "Return")
    assert gm.button("Hold").accessibleName().startswith("Ogre")
    gm.press("Ctrl+Z")
    assert (gm.button("Hold").accessibleName()[:5], hit_points(gm, "Ogre")) == ("Brand", [40])


def test_the_line_that_is_up_outlasts_details(raid):
    raid.go_to_count(9)
    raid.click(*raid.turn_point("Archers 13–20"))
    raid.page.toggle_details()
    raid.page.toggle_details()
    assert raid.button("Hold").accessibleName().startswith("Archers")


def test_undecided_hits_are_picked_by_mouse(start):
    gm = at_count(start, 6, 15, 5)
    gm.enter("brand > No target")
    gm.press("Return")
    gm.click_button("Hits…")
    gm.choose("15")
    gm.click(*gm.chip_point("Orcs", 0))
    assert typed(gm)[0] == "1 5"


def test_the_damage_pad_composes_a_number_and_its_words(raid):
    raid.row_menu("Ogre", "Damage")
    pad = open_prompt(raid.window)
    for key in ("half", "2", "9", "fire", "Backspace", "half", "OK"):
        raid.click_button(key, pad)
    assert "Ogre takes 14 from fire" in raid.log()[0]


def test_after_an_undo_enter_casts_again(start):
    gm = at_count(start, 7)
    gm.type("\nogre\n")
    gm.press("Ctrl+Z", "Return")
    assert typed(gm)[0].endswith("d6 save")


def test_the_explanation_of_a_miss_outlasts_a_change_of_theme(start):
    gm = at_count(start, 6, 1)
    gm.press("Return")
    gm.choose("View", "Dark")
    assert "no hit" in gm.page.entry.explanation.text()


def test_the_field_widens_for_a_long_entry(start):
    gm = at_count(start, 7)
    field = gm.page.entry.field
    usual = field.width()
    gm.type("orcs, archers, ogre 28 fire half 1, 2, 3, 4, 5, 6, 7, 8")
    assert field.width() > usual
    gm.press("Escape", "Escape")
    assert field.width() == usual


def test_a_groups_hits_are_dealt_out_among_several_victims(start):
    gm = at_count(start, 9, 15, 1, 1, 1, 19, 1, 1, 1, 5, 2)  # eight d20s, then the damage
    gm.enter("archers > No target")
    gm.press("Return")
    for victim, face in (("Brand", "15"), ("Odo", "19")):
        gm.click_cell(victim, Column.NAME)
        gm.click_button("Hits…")
        gm.choose(face)
    assert typed(gm)[0] == "Odo 2; Brand 5"
    (brand,), (odo,) = hit_points(gm, "Brand"), hit_points(gm, "Odo")
    gm.press("Return")
    assert (hit_points(gm, "Brand"), hit_points(gm, "Odo")) == ([brand - 5], [odo - 2])


def test_a_lone_blow_goes_to_whoever_was_clicked_last(start):
    gm = at_count(start, 6, 15, 5)
    gm.enter("brand > No target")
    gm.press("Return")
    gm.click_button("Hits…")
    gm.choose("15")
    for chip in (0, 1):
        gm.click(*gm.chip_point("Orcs", chip))
    assert typed(gm)[0] == "2 5"


def test_an_erased_entry_takes_its_advice_along(start):
    gm = at_count(start, 7)
    gm.press("Return", "Ctrl+A", "Backspace")
    assert not gm.page.entry.explanation.isVisible()


def test_enter_rolls_no_attack_once_its_damage_is_typed(start):
    gm = at_count(start, 6, 20, 5)
    roll = gm.button("Roll attack")
    place = roll.geometry()
    gm.enter("9")
    gm.press("Return")
    assert (typed(gm)[0], hit_points(gm, "Ogre")) == ("", [31])
    assert (roll.accessibleName(), roll.geometry()) == ("Brand: Roll attack again", place)
    gm.press("Ctrl+Z", "Return")
    assert typed(gm)[0] == "Ogre 5"
