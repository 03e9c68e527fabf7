"""Rounds as plain data, for the command line's JSON."""

from typing import Any

from ..model.state.board import Turn
from ..model.state.names import creature_name
from ..model.state.roster import State
from ..model.state.round import Round


def round_data(round: Round) -> dict[str, Any]:
    steps = [
        {
            "label": step.slot.label,
            "count": step.slot.count,
            "turns": [_turn_data(round, turn) for turn in step.turns],
        }
        for step in round.steps
        if step.turns
    ]
    return {"label": round.label, "steps": steps}


def _turn_data(round: Round, turn: Turn) -> dict[str, Any]:
    return {
        "name": creature_name(round, turn.creature),
        "row": round.member(turn.creature).row.name,
        "action": turn.action or None,
        "attack": turn.attack,
        "status": turn.status.value,
        "sum": turn.sum.in_full or None,
    }


def standing_data(round: Round) -> dict[str, Any]:
    """Where the fight stands, and how everyone is."""
    step = round.current_step
    creatures = [
        {
            "name": creature_name(round, creature.id),
            "row": row.name,
            "side": round.side(row.side).name,
            "hp": creature.hp,
            "state": (State.RESERVE if creature.state is State.SITTING_OUT else creature.state).value,
            "effects": [effect.name for effect in creature.effects],
        }
        for row, creature, _ in round.members.values()
    ]
    return {"now": {"round": round.label, "step": step.slot.label if step else None}, "creatures": creatures}
