"""Declaring: actions, targets, situations and marks, before the roll or after it."""

from collections.abc import Callable, Iterable

from ..action import NO_ACTION, Action, Kind
from ..attacks import rate_of
from ..board import Status
from ..declaring import situations_of
from ..planning import procedure_of, replan
from ..roster import Creature, Row
from ..round import Event, Round
from ..value import Refused, replace

_OWN_LIST_LENGTH = 12


def declare(
    round: Round, who: Iterable[int], action: Action | None, targets: Iterable[int] | None = None
) -> Round:
    """Set the action, the targets or both; None leaves one as it is."""
    chosen = list(who)
    aimed = None if targets is None else tuple(round.row(target).id for target in dict.fromkeys(targets))
    switching = [
        each for each in chosen if action and round.member(each).creature.action.label != action.label
    ]
    procedure = procedure_of(round)

    def declared(creature: Creature) -> Creature:
        if aimed is not None:
            creature = replace(creature, targets=aimed)
        if action is None:
            return creature
        if creature.action.label == action.label:
            return replace(creature, action=action, again=False)
        marks = creature.marks
        if round.started:
            marks |= procedure.marks_on_change(creature.action, action)
        return replace(creature, action=action, again=False, flips=0, marks=marks)

    after = round.with_creatures(chosen, declared)
    if action:
        after = after.with_rows(
            {round.member(each).row.id for each in chosen}, lambda row: _knowing(row, action)
        )
    if round.started and action and switching:
        # A lost turn is used up: another action does not win it back.
        lost = [
            turn.id for each in switching for _, turn in round.turns_of(each) if turn.status is Status.LOST
        ]
        after = replace(
            after.with_turns(lost, lambda turn: replace(turn, final=True)), held=round.held - set(lost)
        )
        event = Event.NOTE if procedure.allows_changes else Event.RULING
        after = after.logged(event, switching, f"action changed to {action.label or 'none'}")
    return after if after == round else replan(after, chosen)


def _knowing(row: Row, action: Action) -> Row:
    """A row remembers the weapons and spells that it has used. Its first weapon becomes its usual action."""
    if row.usual.label == action.label or (row.usual == NO_ACTION and action.is_attack):
        return replace(row, usual=action)
    if any(own.label == action.label for own in row.actions):
        return replace(
            row, actions=tuple(action if own.label == action.label else own for own in row.actions)
        )
    if action.kind is Kind.OTHER or len(row.actions) >= _OWN_LIST_LENGTH:
        return row
    return replace(row, actions=(*row.actions, action))


def adjust_action(round: Round, who: Iterable[int], adjust: Callable[[Action], Action]) -> Round:
    """Change something about each creature's declared action, such as its speed."""
    by_action: dict[Action, list[int]] = {}
    for creature in who:
        by_action.setdefault(round.member(creature).creature.action, []).append(creature)
    for action, creatures in by_action.items():
        round = declare(round, creatures, adjust(action))
    return round


def _redeclared(
    round: Round, who: Iterable[int], change: Callable[[Creature], Creature], ruling: str
) -> Round:
    chosen = list(who)
    after = round.with_creatures(chosen, change)
    if after == round:
        return round
    return replan(after.logged(Event.NOTE, chosen, ruling) if round.started else after, chosen)


def set_situation(round: Round, who: Iterable[int], situation: str, present: bool) -> Round:
    def changed(creature: Creature) -> Creature:
        if (situation in creature.situations) == present:
            return creature
        others = tuple(name for name in creature.situations if name != situation)
        return replace(creature, situations=(*others, situation) if present else others)

    return _redeclared(round, who, changed, ("" if present else "no longer ") + situation.lower())


def set_mark(round: Round, who: Iterable[int], mark: str, present: bool) -> Round:
    def changed(creature: Creature) -> Creature:
        return replace(creature, marks=creature.marks | {mark} if present else creature.marks - {mark})

    label = next((each.label for each in procedure_of(round).marks if each.id == mark), None)
    if label is None:
        raise Refused(f"{round.rules.name} has no use for “{mark}”.")
    return _redeclared(round, who, changed, label.lower() + ("" if present else " withdrawn"))


def has_fractional_rate(round: Round, creature: int) -> bool:
    row, member, _ = round.member(creature)
    return rate_of(member.action, row.rate, situations_of(member)).denominator > 1


def flip_extra_attack(round: Round, who: Iterable[int]) -> Round:
    """Shift which round of a fractional rate has the extra attack."""
    chosen = [creature for creature in who if has_fractional_rate(round, creature)]
    if not chosen:
        raise Refused("Only a rate such as 3/2 or 1/2 has a round to flip.")
    return _redeclared(
        round, chosen, lambda each: replace(each, flips=each.flips + 1), "extra attack flipped"
    )
