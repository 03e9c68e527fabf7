from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.importing.reading import CASES
from tests.ui.preparing.keys import active, press


def test_a_guessed_players_side_is_asked_about_before_the_roster_opens(host):
    before = host.store.session
    assert host.files.open(CASES / "catch-up-simple.csv")
    active(QApplication.activeModalWidget())
    assert host.store.session is before
    press(Qt.Key.Key_Down, Qt.Key.Key_Return)
    round = host.store.round
    assert [row.name for row in round.rows_of(round.players_side.id)] == ["Vicky's troops"]


def test_cancelling_keeps_the_session_that_was_open(host):
    before = host.store.session
    host.files.open(CASES / "catch-up-simple.csv")
    active(QApplication.activeModalWidget())
    press(Qt.Key.Key_Escape)
    assert host.store.session is before


def test_known_names_need_no_question(host):
    assert host.files.open(CASES / "monsters-first.csv")
    assert host.store.round.players_side.name == "Heroes" and not QApplication.activeModalWidget()
