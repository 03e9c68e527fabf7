import pytest

from initiative_gui.importing.add_to_fight import add_to_session, check_all
from initiative_gui.model.edits.roster import add_rows
from initiative_gui.model.state.recruit import Recruit
from initiative_gui.model.state.roster import Row
from initiative_gui.model.state.session import new_session
from initiative_gui.storage.tables import bundled_catalogue, published_rules
from tests.importing.reading import CASES, opened, read

PLAYERS = ("Heroes", "Adventurers", "The Party", "Party.", "PC's")


def test_monsters_that_come_first_are_not_the_players():
    session, warnings = opened(CASES / "monsters-first.csv")
    round = session.round
    assert [row.name for row in round.rows_of(round.players_side.id)] == ["Brand"] and not warnings


@pytest.mark.parametrize(
    ("rows", "players", "sure"),
    [
        *((f"Red\n{name}\nBlue", name, True) for name in PLAYERS),
        *((f"{name}\nBlue", "Blue", True) for name in ("Monsters", "Enemies", "NPCs", "The villains")),
        *((f"Red,{figures}\nBlue", "Blue", True) for figures in ("3", ",65", ",,12", ",,,yes")),
        ("Monsters\nEnemies", "Party", True),
        ("Adventurers\nParty", "Party", True),
        ("Red\nParty,,9000", "Party", True),
        ("Monsters\nHeroes,,9000", "Heroes", True),
        ("Red,,,,no\nBlue", "Red", False),
        ("Red", "Red", False),
        ("Heroes\nAdventurers", "Heroes", False),
        ("Adventurers,3\nBlue", "Blue", False),
        ("Red,,,9\nBlue,,,8", "Red", False),
        ("Goblins,1\nWolves,2", "Party", False),
    ],
)  # fmt: skip
def test_the_players_side(rows, players, sure, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("name,side,hd,xp,morale,hidden\n" + "\n".join(f"One,{row}" for row in rows.split("\n")))
    session, warnings = opened(path)
    assert session.round.players_side.name == players
    assert ["a guess" in warning for warning in warnings] == ([] if sure else [True])
    assert len({row.side for row in session.round.rows}) == len(rows.split("\n"))


@pytest.mark.parametrize(
    ("players", "hd", "pasted_as", "expected"),
    [
        ("Monsters", "", "Party", ["Brand"]),
        ("Crypt", "8", "The Party", ["Brand"]),
        ("Crypt", "8", "Heroes", ["Brand"]),
        ("Company", "", "Party", ["Vera", "Brand"]),
        ("Party", "8", "Heroes", ["Vera", "Brand"]),
        ("Party", "", "Guild", ["Vera"]),
    ],
)
def test_a_pasted_party_joins_the_players_but_never_monsters(players, hd, pasted_as, expected):
    session = new_session(published_rules("2e-individual"), sides=(players, "Foes"))
    session = session.with_round(add_rows(session.round, [Recruit(Row("Vera", hd=hd), players)]))
    drafts = read(f"name,side\nBrand,{pasted_as}").drafts
    round = add_to_session(
        session, drafts, check_all(drafts, bundled_catalogue(), players, session.round)
    ).round
    assert [row.name for row in round.rows_of(round.players_side.id)] == expected


def test_a_blank_wargame_takes_a_rosters_sides():
    session = new_session(published_rules("soldiers-companion"), "War", ("Player 1", "Player 2"))
    drafts = read("name,side\nLancers,Column\nGuards,Garrison").drafts
    rows = check_all(drafts, bundled_catalogue(), "Column")
    assert [side.name for side in add_to_session(session, drafts, rows).round.sides] == ["Column", "Garrison"]
