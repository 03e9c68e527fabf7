"""Adding, changing and removing sides."""

from ..engine.planning import replan
from ..state import limits
from ..state.roster import Side
from ..state.round import Round
from ..state.value import Refused, replace
from .dangling_ids import drop_dangling_ids


def _unused_name(round: Round, text: str, but: int = 0) -> str:
    name = limits.read_name(text, "A side’s name")
    if any(side.name.casefold() == name.casefold() and side.id != but for side in round.sides):
        raise Refused(f"There is already a side called “{name}”.")
    return name


def _with_side(round: Round, changed: Side) -> Round:
    return replace(round, sides=tuple(changed if side.id == changed.id else side for side in round.sides))


def add_side(round: Round, name: str) -> Round:
    limits.at_most(len(round.sides) + 1, limits.SIDES, "sides")
    side = Side(round.next_id, _unused_name(round, name))
    return replace(round, sides=(*round.sides, side), next_id=round.next_id + 1)


def rename_side(round: Round, side: int, name: str) -> Round:
    return _with_side(round, replace(round.side(side), name=_unused_name(round, name, but=side)))


def set_side_bonus(round: Round, side: int, bonus: int) -> Round:
    round = _with_side(round, replace(round.side(side), bonus=limits.within(bonus, "A bonus", -99, 99)))
    # Those who were removed in this round still count towards their side's total.
    departed = tuple(
        replace(actor, side_bonus=bonus) if actor.side == side else actor for actor in round.departed
    )
    members = [member.id for row in round.rows_of(side) for member in row.members]
    return replan(replace(round, departed=departed), members)


def remove_side(round: Round, side: int) -> Round:
    if round.side(side).players or len(round.sides) <= 2:
        raise Refused("A fight needs the players’ side and at least one other.")
    if round.rows_of(side):
        raise Refused("Move or remove the side’s creatures first.")
    leaving = {member.id for row in round.removed if row.side == side for member in row.members}
    named = {turn.creature for _, turn in round.turns()}.union(*(entry.who for entry in round.log))
    if leaving & named or any(actor.side == side for actor in round.departed):
        raise Refused("This round’s record still names that side. Remove it in the next round.")
    removed = tuple(row for row in round.removed if row.side != side)
    sides = tuple(each for each in round.sides if each.id != side)
    return drop_dangling_ids(replace(round, sides=sides, removed=removed))
