"""What is left unpainted, or put off, must not show."""

from functools import partial
from random import Random

import pytest
from PySide6.QtCore import QObject, QPoint, QRect, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from initiative_gui.model.edits.roster import move_rows
from initiative_gui.ui.toolkit.idle import run_when_idle
from initiative_gui.ui.toolkit.theme import DARK, apply_theme, colours
from tests.model.random_edits import ROUND_EDITS, edited


def is_up_to_date(view):
    """Whether the screen has what the view would paint now."""
    QApplication.processEvents()
    window, viewport = view.window(), view.viewport()
    area = QRect(viewport.mapTo(window, QPoint()), viewport.size())
    pictures = window.screen().grabWindow(window.winId()).copy(area), window.grab().copy(area)
    shown, fresh = (each.toImage().convertToFormat(QImage.Format.Format_RGB32) for each in pictures)
    return shown == fresh


def test_the_board_follows_every_entry_and_its_undo(raid):
    raid.press("Space", "Space")
    entries = (
        "ogre 1",
        "ogre set ac 9",
        "party set ac 1",
        "party set thac0 3",
        "party blessed 1",
        "1-5 asleep 15",
        "ogre set name Grug",
        "grug dead",
    )
    for entry in entries:
        before = raid.round
        raid.enter(entry)
        assert raid.round != before
        assert is_up_to_date(raid.page.board), entry
    for entry in reversed(entries):
        raid.press("Ctrl+Z")
        assert is_up_to_date(raid.page.board), f"undoing {entry}"


@pytest.mark.parametrize("is_scrolled", [False, True])
def test_the_roster_board_and_log_follow_random_play(raid, is_scrolled):
    random, store, page = Random(3), raid.window.store, raid.page
    raid.window.resize(1366, 500 if is_scrolled else 740)
    QApplication.processEvents()
    raid.enter("+2 troll")
    for _ in range(50):
        page.roster.verticalScrollBar().setValue(60 * is_scrolled)
        QApplication.processEvents()
        chance = random.random()
        if chance < 0.4:
            raid.press("Ctrl+Return")
        elif chance < 0.7:
            raid.enter(f"{random.randint(15, 22)} 2")
            page.entry.field.clear()
        elif chance < 0.75:
            raid.press("Ctrl+Z")
        elif chance < 0.8:
            page.roster.select(random.sample(list(raid.round.members), 2))
        else:
            name = random.choice(list(ROUND_EDITS))
            store.apply(name, partial(edited, name=name, random=random))
        for view in (page.roster, page.board, page.log.entries, page.log.effects):
            assert is_up_to_date(view), f"{view.accessibleName()}, after {store.history.undoText()}"


def test_the_board_follows_rows_that_change_places(raid):
    raid.enter("quill > ogre, shaman")
    raid.press("Space")
    rows = {row.name: row for row in raid.round.rows}
    first, second = sorted((rows["Ogre"], rows["Shaman"]), key=raid.round.rows.index)
    QApplication.processEvents()
    raid.window.store.change_round("Move", lambda round: move_rows(round, [second.id], first.side, first.id))
    assert is_up_to_date(raid.page.board)


def test_a_sides_name_follows_the_systems_change_of_look(raid):
    raid.window.grab()
    apply_theme("dark")
    picture = raid.page.roster.grab(QRect(0, 0, 120, 26)).toImage()
    inks = {picture.pixelColor(x, y).name() for x in range(picture.width()) for y in range(picture.height())}
    assert DARK.party in inks


def test_looking_back_takes_the_rows_menus_away(raid):
    raid.press("Ctrl+Shift+Return", "Ctrl+Shift+Return")
    for keys in ("Ctrl+PgUp", "Ctrl+PgDown"):
        QApplication.processEvents()
        raid.press(keys)
        assert is_up_to_date(raid.page.roster), keys


def test_the_rosters_cursor_leaves_no_trace(raid):
    raid.page.roster.take_focus()
    for key in ("Down", "Right", "Right", "Left", "Up"):
        QApplication.processEvents()
        raid.press(key)
        assert is_up_to_date(raid.page.roster), key


def test_other_events_come_between_idle_steps(qtbot):
    owner, done = QObject(), []

    def steps():
        yield QTimer.singleShot(0, lambda: done.append("key"))
        yield done.append("second step")

    run_when_idle(owner, steps())
    qtbot.waitUntil(lambda: len(done) == 2)
    assert done == ["key", "second step"]


def test_nobody_is_up_in_a_finished_fight(raid):
    def has_amber():
        picture = raid.page.roster.grab().toImage()
        return any(picture.pixelColor(2, y).name() == colours().now_edge for y in range(picture.height()))

    raid.press("Space")
    assert has_amber()
    raid.choose("Fight", "Finish fight")
    assert not has_amber()
