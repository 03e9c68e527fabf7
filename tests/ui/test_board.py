from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from initiative_gui.ui.board.paint import tick_rect
from initiative_gui.ui.roster.columns import Column


def drag(gm, start, end):
    viewport = gm.page.board.viewport()
    QTest.mousePress(viewport, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(viewport, (start + end) / 2)
    QTest.mouseMove(viewport, end)
    QTest.mouseRelease(viewport, Qt.MouseButton.LeftButton, pos=end)


def card(gm, count):
    return next(each for each in gm.page.board.cards if each.slot.count == count)


def test_a_turn_is_dragged_into_another_step_and_survives_other_edits(raid):
    drag(raid, raid.turn_point("Tam")[1], raid.turn_point("Pip")[1])
    assert "6: Pip, Tam | 8: Dunn" in raid.board()
    raid.enter("ta: halberd", "og 3")
    assert "6: Pip, Tam | 8: Dunn" in raid.board()
    raid.row_menu("Tam", "Put back")
    assert "13: Odo, Tam, Ogre" in raid.board()


def test_a_whole_step_is_dragged_between_two_by_its_count(raid):
    drag(raid, QPoint(20, raid.turn_point("Odo")[1].y()), QPoint(200, card(raid, 3).bottom + 1))
    assert raid.board().startswith("3: Quill | 13: Odo, Ogre | 6: Pip")


def test_a_drag_into_the_past_comes_to_now(raid):
    raid.go_to_count(8)
    drag(raid, raid.turn_point("Edda")[1], raid.turn_point("Quill")[1])
    assert raid.now() == ["Dunn", "Edda"]


def test_a_turn_is_held_to_an_empty_segment(start):
    gm = start("street-fight.csv", "bhakashal")
    drag(gm, gm.turn_point("Warlock")[1], QPoint(200, card(gm, 9).top + 9))
    assert "9: Warlock" in gm.board()


def test_keys_move_the_selected_turn(raid):
    raid.press("Ctrl+2", "Down", "Ctrl+Up")
    assert raid.board().startswith("3: Quill, Pip | 8: Dunn")
    raid.press("Ctrl+Up")
    assert raid.board().startswith("3: Pip | 3: Quill | 8: Dunn")
    raid.press("Ctrl+Z", "Ctrl+Z")
    assert raid.board().startswith("3: Quill | 6: Pip")


def test_lines_of_a_tie_are_ticked_off_one_by_one(raid):
    raid.go_to_count(9)
    board = raid.page.board
    raid.click(
        board.viewport(),
        next(tick_rect(r) for _, line, r in board.placed_lines() if line.name == "Brand").center(),
    )
    assert [line.turn.status for line in card(raid, 9).lines] == ["done", "waiting"]
    assert card(raid, 9).caption == "NOW  ·  SIMULTANEOUS"
    raid.press("Space")
    assert raid.now() == ["Sylva"]


def test_a_held_turn_is_parked_in_view_and_released_by_a_click(raid):
    raid.go_to_count(6)
    raid.right_click(*raid.turn_point("Pip"))
    raid.choose("Hold")
    raid.go_to_count(10)
    raid.click_button("Release Pip: Short sword")
    assert raid.now() == ["Sylva", "Pip"]
    assert raid.page.order.held.isHidden()


def test_the_current_step_stays_in_view_with_18_against_60(start):
    gm = start("orc-raid.csv")
    gm.choose("Add", "Character")
    gm.type("".join(f"Hireling {letter}\n" for letter in "ABCDEFG"))
    gm.enter("+20 goblin", "+18 wolf")
    board = gm.page.board
    gm.press("Space")
    assert board.verticalScrollBar().maximum() > 0
    while gm.round.started:
        now = next(each for each in board.cards if each.now)
        assert 0 <= now.top - board.verticalScrollBar().value() < board.viewport().height() - 40
        gm.press("Space")


def test_an_earlier_round_is_shown_as_it_was_played(raid):
    raid.go_to_count(9)
    raid.enter("og 8")
    played = raid.board()
    raid.play_out_the_round()
    raid.enter("og 4")
    raid.click_button("Earlier round")
    assert (raid.board(), raid.cell("Ogre", Column.HP), raid.cell("Ogre", Column.DIE)) == (
        played,
        "14/22",
        "7",
    )
    raid.click_cell("Ogre", Column.HP)
    raid.type("5\n")
    raid.click_button("Back to now")
    assert raid.cell("Ogre", Column.HP) == "10/22"


def test_an_empty_board_says_what_to_do(start):
    gm = start()
    gm.click_button("New fight")
    assert "Add the party" in gm.page.board.hint
    gm.enter("+ogre")
    assert "No die yet for Ogre" in gm.page.board.hint
