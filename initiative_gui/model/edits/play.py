"""The main button: starting a round, stepping through it, and going on to the next."""

from enum import Enum

from ..engine.disruption import BARRED_BY_SURPRISE, LostSpell, lost_spells
from ..engine.morale import thresholds_reached
from ..engine.planning import procedure_of, replan
from ..engine.turn_status import move_place
from ..state.action import Kind
from ..state.board import AFTER_EVERYTHING, Loss, Slot, Status, Step
from ..state.declaration import Dice
from ..state.dice import Roller
from ..state.roster import Creature, Row, Run
from ..state.round import Event, Round
from ..state.session import Session
from ..state.value import Refused, replace
from .dangling_ids import drop_dangling_ids
from .dice import first_dice, has_blank_dice, roll_blank_dice, take_listed_dice
from .effects import end_expired_effects
from .hit_points import bleed
from .rules import change_rules

_NOBODY_ACTS = Step(Slot((-1,), "Nobody acts", short="–"), ())


class Move(Enum):
    """What the main button does next."""

    ROLL_AND_START = "Roll and start"
    START = "Start"
    ROLL = "Roll blank dice"
    NEXT = "Next"
    END = "End {round}"

    def wording(self, round_word: str) -> str:
        return self.value.format(round=round_word.lower())


def next_move(round: Round) -> Move:
    if not round.started:
        return Move.ROLL_AND_START if has_blank_dice(round) or not (round.steps or round.free) else Move.START
    if has_blank_dice(round):
        return Move.ROLL
    return Move.NEXT if round.next_step else Move.END


def advance(session: Session, roll: Roller) -> Session:
    """Do whatever `next_move` says."""
    round = session.round
    match next_move(round):
        case Move.ROLL_AND_START | Move.START:
            return start_round(session, roll)
        case Move.ROLL:
            return session.with_round(roll_blank_dice(round, roll))
        case Move.NEXT if step := round.next_step:
            return session.with_round(move_place(round, step.rank))
    return end_round(session)


def start_round(session: Session, roll: Roller) -> Session:
    round = session.round
    if not round.rows and not round.standings:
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
    fight = session.with_round(next_round(closing)).fight
    # Only the outcomes are kept; what was needed to replan goes.
    record = replace(closing, declared={}, departed=(), moves={}, held=frozenset(), next_rules=None)
    return session.with_fight(replace(fight, past=(*fight.past, record))).within_limits()


def close(round: Round) -> Round:
    while step := round.next_step:
        round = move_place(round, step.rank)
    round = move_place(round, AFTER_EVERYTHING)
    if unused := [turn for _, turn in round.turns() if turn.status is Status.HELD]:
        round = round.with_turns(
            [turn.id for turn in unused],
            lambda turn: replace(turn, status=Status.LOST, loss=Loss.HELD_TOO_LONG, final=True),
        ).logged(Event.NOTE, dict.fromkeys(turn.creature for turn in unused), "held turn lost, unused")
    round = replace(round, held=frozenset())
    return end_expired_effects(bleed(round))


def next_round(closed: Round) -> Round:
    """The round after a closed one: new dice, the same weapons and targets."""
    dice, kept, carried = Dice(), frozenset[int](), dict[int, int]()
    if closed.free:  # it used no dice, so any that were typed are still to come
        dice, kept, carried = closed.dice, closed.kept_dice, closed.carried
    else:
        carried = procedure_of(closed).carry(closed.dice)
        if procedure_of(closed).keeps_dice:
            dice = Dice(first_dice(closed))
            kept = frozenset(dice.faces)
    lost = lost_spells(closed)
    lasting = frozenset(mark.id for mark in procedure_of(closed).marks if mark.lasting)

    def carried_over(row: Row) -> Row:
        members = tuple(_aged(_after_action(closed, row, each, lost), lasting) for each in row.members)
        listed = row.listed_dice if closed.free else row.listed_dice[1:]
        new = replace(row, members=members, listed_dice=listed)
        return row if new == row else new

    round = Round(
        closed.rules, closed.sides, tuple(map(carried_over, closed.rows)),
        number=closed.number + (not closed.free), clock=closed.clock + 1, dice=dice, kept_dice=kept,
        carried=carried, next_id=closed.next_id, next_number=closed.next_number,
    )  # fmt: skip
    round = drop_dangling_ids(round)
    return change_rules(round, closed.next_rules) if closed.next_rules else take_listed_dice(replan(round))


def _after_action(closed: Round, row: Row, creature: Creature, lost: dict[int, LostSpell]) -> Creature:
    """Count the round towards the creature's rate or casting, and put away a spent spell or item."""
    actor, action = closed.declared.get(creature.id), creature.action
    reason = lost.get(creature.id) if actor and actor.action.label == action.label else None
    turns = [turn for _, turn in closed.planned_turns(creature.id)]
    used = any(turn.action == action.label and turn.status is not Status.OUT for turn in turns)
    barred = reason == BARRED_BY_SURPRISE
    if action.kind in (Kind.SPELL, Kind.ITEM) and (used or reason) and not barred:
        return replace(creature, action=row.usual, again=row.usual.label == action.label, run=None)
    # With no turn it was reloading or casting, if that is still its action and it stayed in the fight.
    busy = (
        actor and not actor.attacks and not turns and actor.action.name == action.name and creature.in_fight
    )
    if actor is None or barred or not (used or busy):
        return replace(creature, run=None, flips=0) if creature.run or creature.flips else creature
    run = Run(action.label, closed.clock - actor.nth + 1)
    return creature if run == creature.run and not creature.again else replace(creature, run=run, again=False)


def _aged(creature: Creature, lasting: frozenset[str]) -> Creature:
    if not creature.effects and not creature.marks:
        return creature
    effects = tuple(
        replace(each, left=each.left and each.left - 1, dormant=False) for each in creature.effects
    )
    return replace(creature, effects=effects, marks=creature.marks & lasting)
