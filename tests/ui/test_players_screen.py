import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from initiative_gui.storage.tables import bundled_catalogue
from initiative_gui.ui.players_screen import show_players_screen
from initiative_gui.ui.store.session_store import SessionStore
from tests.reports.fights import advanced, case, changed, orc_raid, roller, typed


@pytest.fixture
def table(qtbot):
    parent = QWidget()
    qtbot.addWidget(parent)
    store = SessionStore(orc_raid(until=9), bundled_catalogue(), roller(), parent)
    yield store, show_players_screen(store, parent)


def test_it_follows_the_play_and_undo(table):
    store, screen = table
    assert screen.stage.accessibleDescription() == "Round 1. Now: Brand, Archers ×8. Next: Sylva"
    store.apply("Next", advanced)
    assert screen.stage.accessibleDescription() == "Round 1. Now: Sylva. Next: Mirel"
    store.history.undo()
    assert screen.stage.scene.now.tie


def test_it_shows_the_partys_actions_and_effects(table):
    store, screen = table
    store.apply("Entries", lambda session: typed(session, "hi: dagger > ogre", "odo blessed 6", "tam held 2"))
    party = {each.name: each for each in screen.stage.scene.party}
    assert party["Brand"].is_up and party["Brand"].action == "Long sword"
    assert party["Hilda"].action == "Dagger → Ogre"
    assert party["Tam"].conditions == "held through round 2"
    assert screen.stage.scene.effects == "Odo blessed through round 6"


def test_a_whole_side_is_called_by_its_name(table):
    store, screen = table
    store.open(advanced(case("orc-raid", "2e-standard")))
    assert screen.stage.scene.now.who == ("Party",)


def test_secrets_change_no_pixel(table):
    store, screen = table
    before = screen.stage.grab().toImage()
    store.apply("Secrets", lambda session: changed(typed(session, "13 2"), "Archers", ac=1, notes="Poison"))
    assert screen.stage.grab().toImage() == before
    store.apply("Hide", lambda session: changed(session, "Archers", hidden=True))
    assert screen.stage.grab().toImage() != before
    assert screen.stage.scene.now == ("9", ("Brand",), False)


def test_full_screen_hides_the_controls_until_escape(qtbot, table):
    _, screen = table
    button = screen.findChild(QPushButton)
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    assert screen.isFullScreen() and not button.isVisible()
    with qtbot.waitActive(screen):
        screen.activateWindow()
    qtbot.keyClick(screen, Qt.Key.Key_Escape)
    assert not screen.isFullScreen() and button.isVisible()
