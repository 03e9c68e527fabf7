"""Editing a row's own short list of weapons and spells."""

from collections.abc import Iterable

from ..engine.uses import full_uses, spent_so_far, with_spent
from ..state import limits
from ..state.action import NO_ACTION, Action
from ..state.roster import Creature, Row
from ..state.round import Round
from ..state.value import Refused, replace
from .actions import declare
from .roster import change_rows


def own_actions(row: Row) -> list[Action]:
    """The usual one first."""
    listed = {action.label: action for action in (*row.actions, row.usual) if action != NO_ACTION}
    return sorted(listed.values(), key=lambda action: action != row.usual)


def _with_list(round: Round, row: int, actions: list[Action], usual: Action) -> Round:
    others = tuple({action.label: action for action in actions if action.label != usual.label}.values())
    return change_rows(round, [row], lambda each: replace(each, usual=usual, actions=others))


def replace_own_action(round: Round, row_id: int, old: Action | None, new: Action | None) -> Round:
    """Add (no `old`), change or remove (no `new`). Whoever has the old one declared gets the new one."""
    row = round.row(row_id)
    listed = [*own_actions(row), *([None] if old is None else [])]
    actions = [action for each in listed if (action := new if each == old else each)]
    usual = row.usual if row.usual not in (old, NO_ACTION) else next(iter(actions), NO_ACTION)
    round = _with_list(round, row_id, actions, usual)
    using = [member.id for member in row.members if member.action.label == (old or NO_ACTION).label]
    return declare(round, using, new) if new and using else round


def make_usual(round: Round, row: int, action: Action) -> Round:
    """The row's damage is its usual action's, so it goes with the action that it was written for."""
    old = round.row(row)
    listed = [
        replace(each, damage=each.damage or old.damage) if each == old.usual else each
        for each in own_actions(old)
    ]
    if action.label == old.usual.label:
        return round
    round = change_rows(_with_list(round, row, listed, action), [row], lambda each: replace(each, damage=""))
    using = [member.id for member in old.members if member.action.label == old.usual.label]
    return declare(round, using, listed[0]) if using and old.damage else round


def add_own_actions(round: Round, row_id: int, added: Iterable[Action]) -> Round:
    """A spell with no number has one use, and uses of the same action add up."""
    row = round.row(row_id)
    listed = {action.label: action for action in own_actions(row)}
    for action in added:
        uses, known = action.uses or (1 if action.is_spell else None), listed.get(action.label)
        total = ((known and known.uses) or 0) + uses if uses else known and known.uses
        listed[action.label] = replace(known or action, uses=total)
    first_weapon = next((each for each in listed.values() if each.is_attack), NO_ACTION)
    usual = listed.get(row.usual.label, first_weapon)
    round = _with_list(round, row_id, list(listed.values()), usual)
    idle = [member.id for member in row.members if member.action == NO_ACTION]
    return declare(round, idle, usual) if idle and usual != NO_ACTION and not round.started else round


def set_uses_left(round: Round, who: Iterable[int], action: Action, left: int) -> Round:
    """For a spell that was cast outside a fight, or a wand that was recharged."""

    def changed(creature: Creature) -> Creature:
        row = round.member(creature.id).row
        if (full := full_uses(row).get(action.label)) is None:
            raise Refused(f"{row.name} does not count the uses of {action.label}.")
        spent = full - limits.within(left, "The uses left", 0, full)
        return with_spent(round, creature, spent_so_far(round, row, creature) | {action.label: spent})

    return round.with_creatures(who, changed)
