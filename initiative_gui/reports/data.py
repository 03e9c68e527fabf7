"""Rounds as plain data, for the command line's JSON."""

from collections.abc import Iterable
from typing import Any

from ..model.catalogue.combat_tables import CombatTables
from ..model.display.lines import lines_of
from ..model.display.turn_card import turn_card
from ..model.state.board import Step, Turn
from ..model.state.names import creature_name
from ..model.state.roster import Creature, Row, State
from ..model.state.round import Round
from ..model.state.session import Fight
from .figures import all_uses_left, saves_by_kind
from .players import players_fight


def fight_data(fight: Fight, chosen: Iterable[int], combat: CombatTables) -> dict[str, Any]:
    """`chosen` are places in `fight.rounds`."""
    rounds = [round_data(fight.rounds[place], combat) for place in chosen]
    return {"rounds": rounds, **_standing_data(fight.round, combat)}


def players_data(fight: Fight, chosen: Iterable[int], combat: CombatTables) -> dict[str, Any]:
    """No number to hit is told, even one that could be worked out between two characters."""
    data = fight_data(players_fight(fight), chosen, combat)
    for turn in (turn for round in data["rounds"] for step in round["steps"] for turn in step["turns"]):
        turn["hits_on"] = None
    return data


def round_data(round: Round, combat: CombatTables | None = None) -> dict[str, Any]:
    """With the `combat` tables, each turn has the numbers that resolve it."""
    steps = [
        {"label": step.slot.label, "count": step.slot.count, "turns": _turns_data(round, step, combat)}
        for step in round.steps
        if step.turns
    ]
    return {"label": round.label, "steps": steps}


def _turns_data(round: Round, step: Step, combat: CombatTables | None) -> list[dict[str, Any]]:
    turns = {turn.id: _turn_data(round, turn) for turn in step.turns}
    if combat:
        for line in lines_of(round, step):
            card = turn_card(round, line, combat)
            for turn in line.ids:
                turns[turn] |= {"hits_on": card.hits_on, "damage": card.damage or None}
    return list(turns.values())


def _turn_data(round: Round, turn: Turn) -> dict[str, Any]:
    return {
        "name": creature_name(round, turn.creature),
        "row": round.member(turn.creature).row.name,
        "action": turn.action or None,
        "attack": turn.attack,
        "status": turn.status.value,
        "sum": turn.sum.in_full or None,
    }


def _standing_data(round: Round, combat: CombatTables) -> dict[str, Any]:
    """Where the fight stands, and how everyone is."""
    step = round.current_step
    creatures = [_creature_data(round, row, creature, combat) for row, creature, _ in round.members.values()]
    return {"now": {"round": round.label, "step": step.slot.label if step else None}, "creatures": creatures}


def _creature_data(round: Round, row: Row, creature: Creature, combat: CombatTables) -> dict[str, Any]:
    return {
        "name": creature_name(round, creature.id),
        "row": row.name,
        "side": round.side(row.side).name,
        "hp": creature.hp,
        "state": (State.RESERVE if creature.state is State.SITTING_OUT else creature.state).value,
        "effects": [effect.name for effect in creature.effects],
        "max_hp": creature.max_hp,
        "temp_hp": creature.temp_hp or (None if creature.hp is None else 0),
        "party": round.in_party(row),
        "uses": all_uses_left(round, row, creature) or None,
        "saves": saves_by_kind(row, combat) or None,
    }
