"""What is worth saying about a creature beside its name: its state, and what the rules make of its round."""

from enum import StrEnum
from typing import NamedTuple

from ..catalogue.tables import PLAIN_ACTIONS
from ..edits.dice import lacks_die
from ..engine.disruption import lost_spells
from ..engine.effects import effect_label, through
from ..engine.make_declarations import has_spent_round
from ..engine.planning import procedure_of
from ..engine.uses import uses_left
from ..state.action import NO_ACTION, Kind, rounds_text
from ..state.board import Status
from ..state.declaration import Declaration
from ..state.roster import TEMPORARY_HP, Creature, Effect, Row, State
from ..state.round import FreeRound, Round
from ..state.value import by_identity


class Tone(StrEnum):
    PLAIN = "plain"
    EFFECT = "effect"
    NOTE = "note"  # a word of the GM's, which does nothing
    WARNING = "warning"
    BAD = "bad"


class Flag(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN
    detail: str = ""
    wants_action: bool = False  # choosing an action answers it


def state_flag(creature: Creature) -> Flag | None:
    if creature.falling:
        return Flag("dropping", Tone.BAD, f"Still acts in this step, and is then {creature.falling}")
    if creature.state is State.DOWN and creature.hp is not None and creature.hp <= 0:
        if creature.regenerates_in is not None:
            return Flag(
                "down", Tone.BAD, "It rises again above 0, unless fire and acid take all its hit points"
            )
        if creature.bound:
            return Flag("down, bound", Tone.BAD)
        return Flag("bleeding", Tone.BAD, "Down, and losing 1 hit point a round until bound or healed")
    if creature.state is State.UP:
        return None
    return Flag(creature.state.value, Tone.BAD if creature.defeated else Tone.PLAIN)


def effect_flag(round: Round, effect: Effect, on_party: bool = False) -> Flag:
    is_note = effect.note and effect_label(effect) == effect.name
    tone = Tone.NOTE if is_note else Tone.BAD if effect.puts_out else Tone.EFFECT
    remarks = (
        through(round, effect),
        "a note, which does nothing" * is_note,
        "the players are not told" * (on_party and not effect.public),
    )
    return Flag(effect_label(effect), tone, "; ".join(filter(None, remarks)).capitalize())


@by_identity
def _sides_with_actions(rows: tuple[Row, ...]) -> set[int]:
    return {row.side for row in rows if any(member.action != NO_ACTION for member in row.members)}


def flags(round: Round, row: Row, creature: Creature) -> list[Flag]:
    """The most pressing comes first."""
    found = [flag] if (flag := state_flag(creature)) else []
    if not creature.is_present:
        return found + _about_membership(round, row)
    if creature.id in round.idle and round.free is FreeRound.SURPRISE:
        found.append(Flag("surprised", Tone.WARNING, "No Dexterity bonus to AC"))
    actor = round.declared.get(creature.id) if creature.in_fight else None
    if actor and (lost := lost_spells(round).get(creature.id)):
        found.append(Flag("spell lost", Tone.BAD, lost.reason.capitalize()))
    on_party = round.side(row.side).players
    found += [effect_flag(round, each, on_party) for each in creature.effects if each.name != TEMPORARY_HP]
    if actor:
        found += _about_the_round(round, row, creature, actor)
    found += _about_membership(round, row)
    if row.regenerates:
        found.append(Flag(f"regenerates {row.regenerates}"))
    marks = (mark.label for mark in procedure_of(round).marks if mark.id in creature.marks)
    found += [Flag(name.lower()) for name in (*creature.situations, *marks)]
    return [*found, Flag("hidden", Tone.PLAIN, "The players see no trace of it")] if row.hidden else found


def _about_membership(round: Round, row: Row) -> list[Flag]:
    """Only where its side would mislead."""
    if round.is_guest(row):
        return [Flag("guest", Tone.PLAIN, "Stays behind when the party goes on, unless it is made a member")]
    if row.membership and round.in_party(row) and not round.side(row.side).players:
        return [Flag("party member", Tone.PLAIN, "Gives no XP, and goes on to the next fight with the party")]
    return []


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
    if procedure.uses_speeds and not round.started and not round.free:
        if action == NO_ACTION and row.side in _sides_with_actions(round.rows):
            found.append(Flag("no action", Tone.WARNING, "With no speed it goes early. Choose one", True))
        elif (
            action.kind is Kind.OTHER
            and action.name
            and not action.overwritten
            and action.name not in PLAIN_ACTIONS
        ):
            found.append(
                Flag("no speed", Tone.WARNING, f"“{action.name}” is in no table, so it goes early", True)
            )
    if uses_left(round, row, creature, action) == 0 and not has_spent_round(round, creature.id):
        found.append(Flag("none left", Tone.WARNING, f"{action.label} is used up", True))
    if creature.again:
        found.append(Flag("again?", Tone.WARNING, f"{action.label} was used last round"))
    if creature.action.lacks_casting_time and procedure.uses_speeds:
        found.append(Flag("no casting time", Tone.WARNING, "The book says “special”: type a speed"))
    if procedure.needs_targets and actor.players and action.is_attack and not actor.foes and not round.free:
        found.append(
            Flag("no target", Tone.WARNING, "Without a foe as target, the score lacks its target modifier")
        )
    return found
