"""Reading newcomers, names, statistics and changes of side."""

from collections.abc import Callable, Iterator

from ..catalogue.monsters import find_monster, spoken_name, typed_recruit
from ..edits import roster
from ..state import limits
from ..state.dice import Roller, is_throw, read_throw
from ..state.names import plural
from ..state.recruit import Recruit
from ..state.roster import Row
from ..state.round import Round
from ..state.statistics import Statistic
from ..state.value import Refused, replace
from .request import ParsedEntry, Request, without_dice
from .verb import MenuItem
from .who import read_side


def read_newcomers(request: Request, text: str) -> ParsedEntry:
    """`Brand`, `8 orcs` or `2d4 goblins`, for the request's side or else the first side of foes."""
    round, catalogue, side = request.round, request.catalogue, request.side
    first, _, rest = text.removeprefix("+").strip().partition(" ")
    throw, name = (
        (read_throw(first), rest) if is_throw(first) else (read_throw("1"), f"{first} {rest}".strip())
    )
    if not name[:1].isalnum():
        raise Refused("Say what to add, as in “+8 orc” or “+2d4 goblin”.")
    name = limits.read_name(name)
    most = limits.within(throw.count * throw.faces + throw.plus, "The number to add", 1, 10**12)
    limits.at_most(len(round.members) + most, limits.CREATURES, "creatures")
    # A character called Wolf does not come from the monster table.
    is_character = side is not None and round.side(side).players and most == 1
    monster = None if is_character else find_monster(catalogue, name)
    called = spoken_name(monster) if monster else name[0].upper() + name[1:]
    title = f"Add {throw} {called if most == 1 else plural(called)}"
    source = f"HD {monster.hit_dice}, hit points rolled" if monster else "not in the monster table"

    def add(round: Round, roll: Roller) -> Round:
        count = max(1, throw.roll(roll))
        recruit = (
            Recruit(Row(name)) if is_character else typed_recruit(catalogue, name, count, roll, round.rows)
        )
        return roster.add_rows(round, [replace(recruit, side=side or "")])

    return ParsedEntry(title, f"{title} ({source})", add)


def _change_rows(request: Request, what: str, change: Callable[[Row], Row]) -> ParsedEntry:
    return without_dice(
        request, what, lambda round: roster.change_rows(round, round.by_row(request.who), change)
    )


def read_name(request: Request, text: str) -> ParsedEntry:
    return _change_rows(request, f"named {text}", lambda row: replace(row, name=text))


def read_statistic(statistic: Statistic, request: Request, text: str) -> ParsedEntry:
    return _change_rows(request, f"{statistic.title} {text}".strip(), lambda row: statistic.write(row, text))


def read_new_side(request: Request, text: str) -> ParsedEntry:
    side = read_side(request.round, text)
    return without_dice(
        request, f"to {side.name}", lambda round: roster.move_to_side(round, request.who, side.id)
    )


def side_items(request: Request) -> Iterator[MenuItem]:
    for side in request.round.sides:
        if any(row.side != side.id for row in request.rows):
            yield MenuItem(side.name, side.name)
