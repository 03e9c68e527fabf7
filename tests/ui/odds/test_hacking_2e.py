"""Every table of “Hacking 2e”, read off the Odds window and the workshop by clicks and typed names."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from initiative_gui.storage.folders import Folders
from initiative_gui.ui.odds.window import show_odds
from initiative_gui.ui.workshop.window import show_workshop
from tests.ui.odds.driving import duel_desk, field

SECOND_EDITION = "AD&D 2e, Individual"
MATCHUPS = [
    ("Dagger", "Two-Handed Sword", 98, 100),
    ("Long Sword", "Gargantuan Natural Weapon", 95, 90),
    ("Dagger", "Long Sword", 75, 80),
    ("Battle Axe", "2-H sword", 75, 70),
    ("Long Sword", "Battle Axe", 68, 60),
    ("Long Sword", "Mace", 59, 50),
    ("Two Handed Sword", "Huge Natural Weapon", 40, 40),
    ("Long Bow", "Large Natural Weapon", 32, 30),
    ("Battle Axe", "Medium Natural Weapon", 18, 20),
    ("Long Sword", "Tiny Natural Weapon", 12, 10),
    ("Halberd", "Dagger", 4, 0),
]
SITUATIONS = {
    "Hasted": (68, 70), "Slowed": (32, 30), "igher ground": (59, 60), "Set": (68, 70), "slippery": (32, 30),
    "eep water": (18, 20), "Foreign": (8, 10), "Hindered": (24, 20), "Waiting": (40, 40),
}  # fmt: skip
FIRST = [45, 55, 64, 72, 79, 85, 90, 94, 97, 99]
TIE = [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]
LAST = [45, 36, 28, 21, 15, 10, 6, 3, 1, 0]
SPLIT = [0, 2, 4, 8, 12, 18, 24, 32, 40, 50, 59, 68, 75, 82, 87, 92, 95, 98, 99]  # from −9 to +9


@pytest.fixture
def opened(qtbot, tmp_path):
    windows = []

    def open_with(show):
        windows.append(window := show(duel_desk(), Folders(tmp_path, tmp_path), None))
        qtbot.waitUntil(window.isActiveWindow)
        return window

    yield open_with
    for window in windows:
        window.accept()


def click_at(widget, rect):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=rect.center())


def click_line(view, line):
    index = view.model().index(line, 0)
    view.scrollTo(index)
    QTest.mouseMove(view.viewport(), view.visualRect(index).center())
    click_at(view.viewport(), view.visualRect(index))


def name_action(window, who, name):
    box = field(window, f"{who}’s action")
    click_at(box, box.rect())
    QTest.keyClicks(box, name)
    click_line(box.list, 0)


def choose(window, name, wording):
    box = field(window, name)
    QTest.keyClicks(box, wording)
    assert box.currentText() == wording


def go_to(window, tab):
    tabs = field(window, "Charts")
    click_at(tabs, tabs.tabRect(tab))


def split(view, *names):
    found = dict(re.findall(r"^(.+): first .*ties split (\d+)%", view.accessibleDescription(), re.M))
    return tuple(int(found[name]) for name in names)


def table(view):
    lines = view.accessibleDescription().partition("\nSpread\t")[2].splitlines()
    headings, *rows = (line.split("\t") for line in lines)
    return {name: [int(row[at].rstrip("%")) for row in rows] for at, name in enumerate(headings, 1)}


def test_the_eleven_matchups(opened):
    window = opened(show_odds)
    for player, foe, *figures in MATCHUPS:
        name_action(window, "Player", player)
        name_action(window, "Foe", foe)
        assert split(window.view, SECOND_EDITION, "Roll-under") == tuple(figures), (player, foe)


def test_the_nine_situations(opened):
    window = opened(show_odds)
    name_action(window, "Foe", "Long sword")
    button = field(window, "Player’s situations")
    menu = button.menu()

    def tick(name):
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))
        click_at(menu, menu.actionGeometry(next(each for each in menu.actions() if name in each.text())))

    for name, figures in SITUATIONS.items():
        tick(name)
        assert split(window.view, SECOND_EDITION, "Roll-under") == figures, name
        tick(name)


def test_an_action_is_chosen_with_no_typing(opened):
    window = opened(show_odds)
    box = field(window, "Foe’s action")
    click_at(box, box.rect())
    click_line(box.list, [each.text for each in box.suggestions].index("Natural (G)"))
    assert split(window.view, SECOND_EDITION, "Roll-under") == (95, 90)


def test_both_spread_tables(opened):
    window = opened(show_odds)
    go_to(window, 2)
    columns = table(window.view)
    parts = [columns[f"{SECOND_EDITION}: {part}"][10:20] for part in ("first", "tie", "last")]
    assert parts == [FIRST, TIE, LAST]
    assert columns[f"AD&D 2e, Group and {SECOND_EDITION}: ties split"][1:20] == SPLIT


def test_a_house_rule_beside_2e_or_any_other_rules(opened):
    window = opened(show_workshop)
    choose(window, "Start from", "Roll-under")
    name_action(window, "Player", "Dagger")
    names = "Roll-under", "Roll-under (house)"
    assert split(window.comparison.bars, *names, SECOND_EDITION) == (80, 80, 75)
    go_to(window, 1)
    assert table(window.comparison.lines)[f"{SECOND_EDITION}: ties split"][1:20] == SPLIT
    choose(window, "Also compare with", "Bhakashal")
    assert "Bhakashal: ties split" in table(window.comparison.lines)


@pytest.mark.parametrize("show", [show_odds, show_workshop])
def test_no_chart_scrolls_on_a_small_screen(opened, qapp, show):
    window = opened(show)
    window.resize(1160, 631)
    for tab in range(field(window, "Charts").count()):
        go_to(window, tab)
        qapp.processEvents()
        qapp.processEvents()
        (area,) = (
            each
            for each in window.findChildren(QScrollArea)
            if each.mapTo(window, each.rect().center()).x() > 580
        )
        assert (window.width(), window.height()) == (1160, 631)
        assert (area.horizontalScrollBar().maximum(), area.verticalScrollBar().maximum()) == (0, 0)
