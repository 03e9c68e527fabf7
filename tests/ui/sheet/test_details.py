from PySide6.QtCore import QPoint

from initiative_gui.ui.roster.columns import Column


def test_undo_and_escape_work_in_the_details(raid):
    raid.click_cell("Hilda", Column.NAME)
    raid.press("Ctrl+I")
    raid.click(raid.page.details.fields["dex"])
    raid.type("18\n")
    raid.press("Ctrl+Z", "Escape")
    assert raid.round.rows[1].dex is None
    assert raid.page.entry.field.hasFocus()


def test_space_does_not_reveal_a_row_that_a_click_has_just_hidden(raid):
    raid.click_cell("Ogre", Column.NAME)
    raid.press("Ctrl+I")
    raid.click(raid.page.details.hidden, QPoint(8, 10))
    raid.press("Space")
    assert [row.name for row in raid.round.rows if row.hidden] == ["Ogre"]
    assert raid.round.started


def test_the_details_open_with_the_first_field_ready_to_be_typed_over(raid):
    raid.click_cell("Hilda", Column.NAME)
    raid.press("Ctrl+I")
    raid.type("Fighter\n")
    assert raid.round.rows[1].character_class == "Fighter"


def test_space_after_a_look_at_the_details_wipes_no_field(raid):
    raid.click_cell("Ogre", Column.NAME)
    raid.press("Ctrl+I", "Space")
    assert (raid.now(), raid.cell("Ogre", Column.ACTION)) == (["Quill"], "Natural (L)")


def test_space_presses_a_tick_box_that_was_tabbed_to(raid):
    raid.click_cell("Ogre", Column.NAME)
    raid.press("Ctrl+I")
    raid.click(raid.page.details.fields["public_name"])
    raid.press("Tab", "Space")
    assert [row.name for row in raid.round.rows if row.hidden] == ["Ogre"]
    assert not raid.round.started


def test_own_actions_are_edited_in_the_details_and_head_the_dropdown(raid):
    raid.click_cell("Hilda", Column.NAME)
    raid.press("Ctrl+I")
    table = raid.page.details.own_actions

    def type_in(line, column, text):
        raid.click(table.viewport(), table.visualRect(table.model().index(line, column)).center())
        raid.type(text + "\n")

    type_in(1, 0, "short bow +1")
    type_in(1, 2, "3")
    type_in(0, 0, "battle axe +2")
    assert raid.cell("Hilda", Column.FIGURE) == "+5"
    raid.click_cell("Hilda", Column.ACTION)
    offered = raid.page.roster.editors.open_editor.suggestions
    assert [(each.text, each.notes()[0]) for each in offered[:2]] == [
        ("Battle axe +2", "speed 5"),
        ("Short bow +1", "speed 6"),
    ]
    raid.press("Down", "Down", "Return")
    assert "Hilda (3)" in raid.board()


def test_a_bad_detail_is_refused_with_its_reason(raid):
    raid.click_cell("Brand", Column.NAME)
    raid.press("Ctrl+I")
    raid.click(raid.page.details.fields["rate"])
    raid.press("Ctrl+A")
    raid.type("1/0\n")
    assert "1/0" in raid.preview()
    assert raid.page.details.fields["rate"].text() == "3/2"


def test_half_typed_notes_stay_with_their_row(raid):
    raid.click_cell("Ogre", Column.NAME)
    raid.press("Ctrl+I")
    raid.click(raid.page.details.notes.viewport())
    raid.type("has the key")
    raid.click_cell("Shaman", Column.NAME)
    assert [row.name for row in raid.round.rows if "has the key" in row.notes] == ["Ogre"]
