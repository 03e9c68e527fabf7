"""Each side's losses. Whether anyone breaks is the GM's call."""

from typing import NamedTuple

from ..state.roster import Row, Side, State
from ..state.round import Round
from ..state.value import replace


class Losses(NamedTuple):
    lost: int
    of: int

    @property
    def threshold(self) -> str:
        if not self.lost:
            return ""
        return "half" if self.lost * 2 >= self.of else "a quarter" if self.lost * 4 >= self.of else ""


def losses(round: Round, side: Side) -> Losses:
    """The down, dead and fled, out of all who are not in reserve."""
    fielded = [
        each for row in round.rows_of(side.id) for each in row.members if each.state is not State.RESERVE
    ]
    cleared = sum(each.cleared for each in round.sides if each.id == side.id)
    return Losses(sum(each.defeated for each in fielded) + cleared, len(fielded) + cleared)


def newly_reached(before: Round | None, now: Round, side: Side) -> str:
    """`a quarter` or `half`, if the side's losses have reached it since `before`."""
    order = ("", "a quarter", "half")
    threshold = losses(now, side).threshold
    earlier = losses(before, side).threshold if before else ""
    return threshold if order.index(threshold) > order.index(earlier) else ""


def thresholds_reached(before: Round | None, now: Round) -> list[str]:
    return [
        "{}: losses reach {} ({} of {})".format(side.name, reached, *losses(now, side))
        for side in now.sides
        if (reached := newly_reached(before, now, side))
    ]


class Defeated(NamedTuple):
    row: Row  # with only its defeated members
    xp: int


def defeated_foes(rounds: tuple[Round, ...]) -> list[Defeated]:
    """The foes who are down, dead or fled, with those that the GM has since cleared off the roster."""
    found: dict[int, Row] = {}
    for round in rounds:
        for row in (*round.removed, *(round.rows if round is rounds[-1] else ())):
            beaten = tuple(member for member in row.members if member.defeated or member.falling)
            if beaten and not round.side(row.side).players:
                found[row.id] = replace(
                    row, members=(*(found[row.id].members if row.id in found else ()), *beaten)
                )
    return [Defeated(row, (row.xp or 0) * len(row.members)) for row in found.values()]
