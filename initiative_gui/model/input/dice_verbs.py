"""Reading initiative dice, finished totals and a side's modifier."""

from collections.abc import Sequence

from ..edits import dice, sides
from ..engine.planning import procedure_of
from ..state import limits
from ..state.board import signed
from ..state.round import Round
from ..state.value import Refused
from .request import ParsedEntry, Request, without_dice
from .verb import MenuItem, Question


def needs_die(round: Round, who: Sequence[int]) -> bool:
    return any(dice.roller_of(round, creature) for creature in who)


def read_die(request: Request, text: str) -> ParsedEntry:
    """A face (0 is 10), `=12` for a finished total, or a blank to clear it."""
    if text.startswith("="):
        return read_total(request, text)
    face, side = (limits.whole_number(text, "A die") or 10) if text else None, request.side

    def write(round: Round) -> Round:
        return dice.set_side_die(round, side, face) if side else dice.set_die(round, request.who, face)

    return without_dice(request, f"die {face}" if face else "no die", write)


def die_items(request: Request) -> list[MenuItem]:
    faces = range(1, request.round.rules.die + 1)
    return [MenuItem("Set the roll", question=Question("Or =12 for a finished total", faces))]


def read_total(request: Request, text: str) -> ParsedEntry:
    if not text.strip("= "):
        return read_die(request, "")
    total, side = limits.whole_number(text.removeprefix("="), "A total"), request.side

    def write(round: Round) -> Round:
        return dice.set_side_total(round, side, total) if side else dice.set_total(round, request.who, total)

    return without_dice(request, f"total {total}", write)


def side_modifier(round: Round, side: int) -> int:
    """The side's bonus, with the sign that it has in the sum."""
    return round.side(side).bonus * (1 if procedure_of(round).high_is_good else -1)


def read_modifier(request: Request, text: str) -> ParsedEntry:
    round, side = request.round, request.side
    if side is None:
        raise Refused(
            f"A modifier is a whole side’s, as in “{round.side(request.rows[0].side).name} modifier +1”."
        )
    modifier = limits.whole_number(text or "0", "A modifier", -99, 99)
    bonus = modifier if procedure_of(round).high_is_good else -modifier
    what = f"modifier {signed(modifier)}"
    return without_dice(
        request._replace(who=()), what, lambda round: sides.set_side_bonus(round, side, bonus)
    )
