import pytest

from initiative_gui.importing.examples import example_session
from initiative_gui.model.edits.dice import has_blank_dice
from initiative_gui.model.procedures import PROCEDURES
from initiative_gui.model.state.names import row_name
from initiative_gui.model.state.roster import State
from initiative_gui.storage.examples import EXAMPLES
from tests.importing.reading import highest


def test_there_is_one_for_each_procedure():
    assert {example.procedure for example in EXAMPLES} == set(PROCEDURES)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.procedure)
def test_the_board_is_full_at_once(example):
    session = example_session(example, highest)
    round = session.round
    fighting = {id for id, member in round.members.items() if member.creature.in_fight}
    assert (session.fight.name, round.rules.procedure) == (example.name, example.procedure)
    assert not has_blank_dice(round) and not round.started
    assert {turn.creature for _, turn in round.turns()} == fighting
    assert all(member.creature.hp for member in round.members.values())


def test_the_orc_raid_has_its_reserves():
    rows = example_session(EXAMPLES[1], highest).round.rows
    assert [row_name(row) for row in rows if row.members[0].state is State.RESERVE] == [
        "Orcs 21–26",
        "Worgs 27–28",
    ]
