"""The party's way from one fight into another.

Statistics, wounds and effects go with the creature. Declarations, flight and the reserve belong to a fight.
"""

from itertools import count

from ..engine.planning import replan
from ..state import limits
from ..state.roster import Creature, Row, State
from ..state.round import Member, Round
from ..state.value import replace
from .dangling_ids import drop_dangling_ids
from .roster import in_side_order, join, remove, split

_FALLEN = (State.DOWN, State.DEAD)


def with_party(round: Round, source: Round) -> Round:
    """Bring the party, as it is in `source`, into another fight."""
    party = source.players_side
    arriving = source.rows_of(party.id)
    ids = {member.id for row in arriving for member in row.members}
    # Every id is handed out in the fight that has the party, so this keeps them apart across the session.
    round = _with_room_for(replace(round, next_id=max(round.next_id, source.next_id)), arriving, ids)
    here, numbers = round.members, count(round.next_number)

    def arrived(row: Row, creature: Creature) -> Creature:
        if creature.id in here:
            return _returning(round, here[creature.id], row, creature)
        return Creature(
            creature.id, creature.number and next(numbers), creature.hp, creature.max_hp, creature.wounds,
            _condition(creature), bound=creature.bound, effects=creature.effects, action=row.usual,
        )  # fmt: skip

    listed = {row.id: row.listed_dice for row in round.rows}
    rows = [
        replace(
            row, members=tuple(arrived(row, each) for each in row.members), listed_dice=listed.get(row.id, ())
        )
        for row in arriving
    ]
    round = replace(
        round,
        sides=tuple(replace(side, name=party.name) if side.players else side for side in round.sides),
        rows=in_side_order(round, [*rows, *_without(round.rows, ids)]),
        removed=_without(round.removed, ids),
        departed=tuple(actor for actor in round.departed if actor.creature not in ids),
        next_number=next(numbers),
    )
    limits.at_most(len(round.members), limits.CREATURES, "creatures")
    regrouped = [
        member.id
        for row in rows
        for member in row.members
        if member.id in here and (here[member.id].row.id, here[member.id].row.side) != (row.id, row.side)
    ]
    return replan(join(drop_dangling_ids(round), sorted(ids - here.keys())), regrouped)


def _with_room_for(round: Round, arriving: list[Row], ids: set[int]) -> Round:
    """Whoever has left the party is removed. If Orc 3 has joined it, Orcs 1–2 get a row of their own."""
    party, rows = round.players_side.id, {row.id for row in arriving}
    if left := [id for id, each in round.members.items() if each.row.side == party and id not in ids]:
        round = remove(round, left)
    for row in [row for row in round.rows if row.id in rows and row.side != party]:
        staying = [member.id for member in row.members if member.id not in ids]
        if 0 < len(staying) < len(row.members):
            round = split(round, staying)
    return round


def _without(rows: tuple[Row, ...], creatures: set[int]) -> tuple[Row, ...]:
    left = ((row, tuple(member for member in row.members if member.id not in creatures)) for row in rows)
    return tuple(
        row if members == row.members else replace(row, members=members) for row, members in left if members
    )


def _condition(creature: Creature) -> State:
    state = creature.falling or creature.state
    return state if state in _FALLEN else State.UP


def _returning(round: Round, was: Member, row: Row, now: Creature) -> Creature:
    """A creature that this fight has already: as it was left here, but for what has befallen it since."""
    creature = replace(
        was.creature, hp=now.hp, max_hp=now.max_hp, wounds=now.wounds, bound=now.bound, effects=now.effects
    )
    if _condition(creature) is not _condition(now):
        creature = replace(creature, state=_condition(now), falling=None)
    undeclared = not round.started and creature.action == was.row.usual
    return replace(creature, action=row.usual) if undeclared else creature
