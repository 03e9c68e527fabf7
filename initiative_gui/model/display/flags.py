"""What is worth saying about a creature beside its name: its state, and what the rules make of its round."""

from enum import StrEnum
from typing import NamedTuple

from ..edits.dice import lacks_die
from ..engine.attacks import rate_of
from ..engine.disruption import lost_spells
from ..engine.effects import through
from ..engine.planning import procedure_of
from ..state.action import rounds_text
from ..state.board import Status
from ..state.declaration import Declaration
from ..state.roster import Creature, Row, State
from ..state.round import FreeRound, Round


class Tone(StrEnum):
    PLAIN = "plain"
    EFFECT = "effect"
    WARNING = "warning"
    BAD = "bad"


class Flag(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN
    detail: str = ""


def state_flag(creature: Creature) -> Flag | None:
    if creature.falling:
        return Flag("dropping", Tone.BAD, f"Still acts in this step, and is then {creature.falling}")
    if creature.state is State.DOWN and creature.hp is not None and creature.hp <= 0:
        if creature.bound:
            return Flag("down, bound", Tone.BAD)
        return Flag("bleeding", Tone.BAD, "Down, and losing 1 hit point a round until bound or healed")
    if creature.state is State.UP:
        return None
    return Flag(creature.state.value, Tone.BAD if creature.defeated else Tone.PLAIN)


def flags(round: Round, row: Row, creature: Creature) -> list[Flag]:
    """The most pressing comes first."""
    found = [flag] if (flag := state_flag(creature)) else []
    if not creature.is_present:
        return found
    if creature.id in round.idle and round.free is FreeRound.SURPRISE:
        found.append(Flag("surprised", Tone.WARNING, "No Dexterity bonus to AC"))
    who = round.declared.get(creature.id) if creature.in_fight else None
    if who and (lost := lost_spells(round).get(creature.id)):
        found.append(Flag("spell lost", Tone.BAD, lost.reason.capitalize()))
    found += [
        Flag(effect.name, Tone.EFFECT, through(round, effect).capitalize()) for effect in creature.effects
    ]
    if who:
        found += _about_the_round(round, row, creature, who)
    marks = (mark.label for mark in procedure_of(round).marks if mark.id in creature.marks)
    found += [Flag(name.lower()) for name in (*creature.situations, *marks)]
    return [*found, Flag("hidden", Tone.PLAIN, "The players see no trace of it")] if row.hidden else found


def _about_the_round(round: Round, row: Row, creature: Creature, actor: Declaration) -> list[Flag]:
    procedure, action, found = procedure_of(round), actor.action, []
    turns = round.planned_turns(creature.id)
    if round.held and any(turn.status is Status.HELD for _, turn in round.turns_of(creature.id)):
        found.append(Flag("holding", Tone.WARNING, "The turn is lost if it is not released in this round"))
    if actor.arrived is not None and actor.attacks and not turns:
        blank = lacks_die(round, actor)
        detail = "It acts in this round if its count has not passed" if blank else "Its count had passed"
        found.append(Flag("needs a die" if blank else "next round", Tone.PLAIN, detail))
    if actor.casting_rounds > 1:
        found.append(
            Flag(
                f"casting {actor.rounds_cast} of {actor.casting_rounds}",
                Tone.EFFECT,
                rounds_text(actor.casting_rounds),
            )
        )
    elif not actor.casting_rounds and not actor.attacks:
        found.append(
            Flag("reloading" if action.missile else "no attack", detail="Its rate gives none this round")
        )
    elif procedure.has_extra_turns and (rate := rate_of(action, row.rate, actor.situations)).denominator > 1:
        found.append(
            Flag(f"{actor.attacks} attack{'s' * (actor.attacks > 1)}", detail=f"At a rate of {rate}")
        )
    if creature.again:
        found.append(Flag("again?", Tone.WARNING, f"{action.label} was used last round"))
    if creature.action.lacks_casting_time and procedure.uses_speeds:
        found.append(Flag("no casting time", Tone.WARNING, "The book says “special”: type a speed"))
    if procedure.needs_targets and actor.players and action.is_attack and not actor.foes and not round.free:
        found.append(
            Flag("no target", Tone.WARNING, "Without a foe as target, the score lacks its target modifier")
        )
    return found
