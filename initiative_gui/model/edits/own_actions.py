"""Editing a row's own short list of weapons and spells."""

from ..state.action import NO_ACTION, Action
from ..state.roster import Row
from ..state.round import Round
from ..state.value import replace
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
    return _with_list(round, row, own_actions(round.row(row)), action)
