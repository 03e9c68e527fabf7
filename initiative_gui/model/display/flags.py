"""What is worth saying about a creature beside its name: its state, and what the rules make of its round."""

from collections.abc import Iterable
from enum import StrEnum

from ..catalogue.tables import PLAIN_ACTIONS
from ..edits.dice import has_total_for_die, lacks_die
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
from ..state.value import Value, by_identity


class Tone(StrEnum):
    PLAIN = "plain"
    EFFECT = "effect"
    NOTE = "note"  # a word of the GM's, which does nothing
    WARNING = "warning"
    BAD = "bad"


class Flag(Value, frozen=True):
    text: str
    tone: Tone = Tone.PLAIN
    detail: str = ""
    wants_action: bool = False  # choosing an action answers it


def state_flag(creature: Creature) -> Flag | None:
    if creature.falling:
        return Flag("dropping", Tone.BAD, f"Still acts in this step, and is then {creature.falling}")
    if creature.is_dying:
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


def may_rise(row: Row, creature: Creature) -> bool:
    return row.like_troll and creature.state is State.DOWN


def burns_text(row: Row, creature: Creature) -> str:
    return f"{creature.burns} burnt" if row.like_troll and creature.burns and creature.is_present else ""


def targets_gone(round: Round, targets: Iterable[int]) -> str:
    """`dead` or `fled` if they all are, `1 gone` if some are, and else blank."""
    states = [
        {each.state for each in row.members if target in (row.id, each.id)}
        for target in set(targets)
        for row in round.rows_targeted([target])
    ]
    gone = [each for each in states if each <= {State.DEAD, State.FLED}]
    if len(gone) < len(states) or not gone:
        return f"{len(gone)} gone" if gone else ""
    first, *others = set().union(*gone)
    return "gone" if others else str(first)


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


@by_identity
def _sides_still_fighting(rows: tuple[Row, ...]) -> set[int]:
    return {row.side for row in rows if any(member.is_present for member in row.members)}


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
    if burns := burns_text(row, creature):
        found.append(Flag(burns, Tone.WARNING, "Damage from fire and acid, which it does not regain"))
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
        has_score = has_total_for_die(round, actor)
        if action == NO_ACTION and not has_score and row.side in _sides_with_actions(round.rows):
            found.append(Flag("no action", Tone.WARNING, "With no speed it goes early. Choose one", True))
        elif (
            action.kind is Kind.OTHER
            and action.name
            and not has_score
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
    is_aimed = action.is_attack or (action.is_spell and not actor.casting_rounds and not creature.targets)
    is_stale = not round.started and creature.targets and not round.creatures_targeted(creature.targets)
    if is_stale and (gone := targets_gone(round, creature.targets)):
        if _sides_still_fighting(round.rows) - {row.side}:
            text = f"target {gone.split()[-1]}"
            found.append(Flag(text, Tone.WARNING, "Choose another before the roll"))
    elif procedure.needs_targets and actor.players and is_aimed and not actor.foes and not round.free:
        found.append(
            Flag("no target", Tone.WARNING, "Without a foe as target, the score lacks its target modifier")
        )
    return found
