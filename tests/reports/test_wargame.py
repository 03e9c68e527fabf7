import re

import pytest

from initiative_gui.model.edits.dice import set_side_die
from initiative_gui.model.edits.sides import set_force, set_side_bonus
from initiative_gui.model.state.session import new_session
from initiative_gui.reports.evening import evening_sheet
from initiative_gui.reports.reference import reference_card
from initiative_gui.reports.summary import players_copy, round_summaries, whole_fight
from initiative_gui.reports.text import as_text, order_table
from initiative_gui.reports.tracking import tracking_sheet
from initiative_gui.storage.tables import bundled_catalogue, published_rules
from tests.reports.fights import COMBAT, advanced, case, fight_of, recruit, round_played, scene_of, typed

DND = r"(?i)\b(round|hp|hit point|ac|thac0|xp|natural|speed|surprise|character|party|foe|save|spell)[sd]?\b"


def three_players():
    rules = published_rules("soldiers-companion").with_option("catch-up", "cumulative")
    session = new_session(rules, "Hill fort", ("Bill", "Otto", "Vicky"))
    return session.with_round(set_force(set_side_bonus(session.round, 1, 1), 1, "British"))


def rolled(session, *faces):
    round = session.round
    for side, face in zip(round.sides, faces, strict=True):
        round = set_side_die(round, side.id, face)
    return session.with_round(round)


def test_the_screen_shows_who_has_the_initiative_and_everyones_bonus():
    waiting = advanced(rolled(three_players(), 6, 3, 2))
    scene = scene_of(waiting.fight)
    assert (scene.round, scene.lull, scene.now) == ("Turn 2", "Roll for the initiative", None)
    assert [each.conditions for each in scene.party] == ["adds +1", "adds +2", "adds +2"]

    scene = scene_of(rolled(waiting, 2, 2, 1).fight)
    assert dict(zip(scene.titles, (scene.now.who, scene.next.who), strict=True)) == {
        "Has the initiative": ("Otto",),
        "Ground troops may not move": ("Bill", "Vicky"),
    }
    assert [each[:4] for each in scene.party] == [
        ("Bill", "3", "British", "adds +3 next turn"),
        ("Otto", "4", "", "no bonus next turn"),
        ("Vicky", "3", "", "adds +4 next turn"),
    ]


def test_nobody_is_called_on_when_a_hidden_side_has_the_initiative():
    units = [recruit("Ash", "Party", dice=[3]), recruit("Guns", "Foes", dice=[2])]
    fight = fight_of([*units, recruit("Sniper", "Guild", dice=[6], hidden=True)], "soldiers-companion").fight
    scene = scene_of(fight)
    assert (scene.lull, scene.now) == ("Ground troops may not move", None)
    assert not re.search("Guild|Sniper", str(scene))
    copies = (
        players_copy(each, [0], COMBAT) for each in (fight, fight_of(units, "soldiers-companion").fight)
    )
    assert len(set(map(as_text, copies))) == 1


def test_the_summary_of_players_without_units():
    summary = as_text(round_summaries(rolled(three_players(), 2, 5, 1).fight, [0], COMBAT))
    said = [" ".join(line.split()) for line in summary.splitlines()]
    assert said[0] == "Hill fort: Turn 1"
    assert said[6:8] == [
        "Otto 5 5 Has the initiative",
        "Bill British 2 + 1 = 3 3 Ground troops may not move",
    ]
    assert said[-3:] == ["Bill British ___ +3 ___", "Otto ___ 0 ___", "Vicky ___ +2 ___"]


@pytest.mark.parametrize("has_units", [False, True])
def test_no_word_of_dnd_is_printed_or_shown(has_units):
    session = advanced(
        case("catch-up-simple", "soldiers-companion") if has_units else three_players(), times=2
    )
    fight, rounds = session.fight, range(len(session.fight.rounds))
    forms = (
        round_summaries(fight, rounds, COMBAT),
        players_copy(fight, rounds, COMBAT),
        whole_fight(fight, COMBAT),
        tracking_sheet(fight),
        reference_card(fight.round.rules, bundled_catalogue()),
        evening_sheet(session, COMBAT),
    )
    shown = re.sub(r"\w+=", "", str(scene_of(fight))).replace("Character(", "")
    assert re.findall(DND, " ".join([*map(as_text, forms), order_table(fight.round), shown])) == []


def test_no_unit_lies_dying():
    units = [recruit("Lancers", "Party"), recruit("Guards", "Foes")]
    session = round_played(typed(fight_of(units, "soldiers-companion"), "lancers 12"))
    [lancers] = session.round.rows[0].members
    assert (lancers.hp, lancers.state) == (-2, "dead")
