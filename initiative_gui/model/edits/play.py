"""The main button: starting a round, stepping through it, and going on to the next."""

from enum import StrEnum

from ..action import Kind
from ..board import AFTER_EVERYTHING, Slot, Status, Step
from ..declaration import Dice
from ..dice import Roller
from ..disruption import NO_SPELLS_IN_SURPRISE, lost_spells
from ..judging import move_place
from ..morale import thresholds_reached
from ..planning import procedure_of, replan
from ..procedures import procedure_for
from ..roster import Creature, Row, Run
from ..round import Event, Round
from ..session import Session
from ..value import Refused, replace
from .dice import has_blank_dice, roll_blank_dice, take_listed_dice
from .effects import end_expired_effects
from .hit_points import bleed

_NOBODY_ACTS = Step(Slot((0,), "Nobody acts", short="–"), ())


class Move(StrEnum):
    START = "Roll and start"
    START_FREE = "Start"
    ROLL = "Roll blank dice"
    NEXT = "Next"
    END = "End round"


def next_move(round: Round) -> Move:
    if not round.started:
        return Move.START_FREE if round.free else Move.START
    if has_blank_dice(round):
        return Move.ROLL
    return Move.NEXT if round.next_step else Move.END


def advance(session: Session, roll: Roller) -> Session:
    """Do whatever `next_move` says."""
    round = session.round
    if not round.started:
        return start_round(session, roll)
    if has_blank_dice(round):
        return session.with_round(roll_blank_dice(round, roll))
    if following := round.next_step:
        return session.with_round(move_place(round, following.rank))
    return end_round(session)


def start_round(session: Session, roll: Roller) -> Session:
    round = session.round
    if not round.rows:
        raise Refused("Add some creatures first.")
    if session.fight.opening is None:
        session = session.with_fight(replace(session.fight, opening=round))
    round = roll_blank_dice(round, roll)
    if first := round.next_step or next(iter(round.steps), None):
        return session.with_round(replace(round, place=first.rank))
    return session.with_round(replace(round, place=_NOBODY_ACTS.rank, steps=(_NOBODY_ACTS,)))


def end_round(session: Session) -> Session:
    """Close the round, whatever steps remain being taken as played, and open the next."""
    closing = close(session.round)
    previous = session.fight.past[-1] if session.fight.past else session.fight.opening
    for text in thresholds_reached(previous, closing):
        closing = closing.logged(Event.NOTE, (), text)
    fight = session.with_round(following(closing)).fight
    # Only the outcomes are kept; what was needed to replan goes.
    record = replace(closing, declared={}, moves={}, held=frozenset(), next_rules=None)
    return session.with_fight(replace(fight, past=(*fight.past, record))).within_limits()


def close(round: Round) -> Round:
    while step := round.next_step:
        round = move_place(round, step.rank)
    round = move_place(round, AFTER_EVERYTHING)
    if unused := [turn for _, turn in round.turns() if turn.status is Status.HELD]:
        round = round.with_turns(
            [turn.id for turn in unused],
            lambda turn: replace(turn, status=Status.LOST, reason="held too long", final=True),
        ).logged(Event.NOTE, dict.fromkeys(turn.creature for turn in unused), "held turn lost, unused")
    round = replace(round, held=frozenset())
    return end_expired_effects(bleed(round))


def following(closed: Round) -> Round:
    """The round after a closed one: new dice, the same weapons and targets."""
    rules = closed.next_rules or closed.rules
    same_procedure = rules.procedure == closed.rules.procedure and rules.die == closed.rules.die
    dice, kept, carried = Dice(), frozenset[int](), dict[int, int]()
    if same_procedure and closed.free:
        dice, kept, carried = closed.dice, closed.kept_dice, closed.carried
    elif same_procedure:
        carried = procedure_of(closed).carry(closed.dice)
        if procedure_for(rules).keeps_dice:
            dice, kept = (
                Dice(closed.dice.faces, closed.dice.totals),
                frozenset({*closed.dice.faces, *closed.dice.totals}),
            )
    lost = lost_spells(closed)
    lasting = frozenset(mark.id for mark in procedure_for(rules).marks if mark.lasting)

    def carried_over(row: Row) -> Row:
        members = tuple(_aged(_after_action(closed, row, each, lost), lasting) for each in row.members)
        listed = row.listed_dice if closed.free else row.listed_dice[1:]
        new = replace(row, members=members, listed_dice=listed)
        return row if new == row else new

    round = Round(
        rules, closed.sides, tuple(map(carried_over, closed.rows)),
        number=closed.number + (not closed.free), clock=closed.clock + 1, dice=dice, kept_dice=kept,
        carried=carried, next_id=closed.next_id, next_number=closed.next_number,
    )  # fmt: skip
    return take_listed_dice(replan(round))


def _after_action(closed: Round, row: Row, creature: Creature, lost: dict[int, str]) -> Creature:
    """Count the round towards the creature's rate or casting, and put away a spent spell or item."""
    who, action = closed.declared.get(creature.id), creature.action
    turns = [turn for _, turn in closed.turns_of(creature.id) if not turn.free]
    used = [turn for turn in turns if turn.action == action.label and turn.status is not Status.OUT]
    barred = lost.get(creature.id) == NO_SPELLS_IN_SURPRISE
    # With no turn of its own it was reloading or casting, unless it had spent the round on something else.
    kept_at_it = who is not None and (bool(used) or (not who.attacks and not turns and creature.in_fight))
    if who is None or not kept_at_it or barred:
        return replace(creature, run=None, flips=0) if creature.run or creature.flips else creature
    if action.kind in (Kind.SPELL, Kind.ITEM) and (used or creature.id in lost):
        return replace(creature, action=row.usual, again=row.usual.label == action.label, run=None)
    run = Run(action.label, closed.clock - who.nth + 1)
    return creature if run == creature.run and not creature.again else replace(creature, run=run, again=False)


def _aged(creature: Creature, lasting: frozenset[str]) -> Creature:
    if not creature.effects and not creature.marks:
        return creature
    effects = tuple(
        replace(each, left=each.left and each.left - 1, dormant=False) for each in creature.effects
    )
    return replace(creature, effects=effects, marks=creature.marks & lasting)
