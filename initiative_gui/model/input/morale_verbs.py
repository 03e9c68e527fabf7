"""Reading a morale check, whose failures are written out for the GM to confirm."""

from collections.abc import Sequence
from functools import partial

from ..display.log import describe
from ..edits.checks import broken_since, roll_morale
from ..engine.morale import morale_is_due
from ..state import limits
from ..state.board import signed
from ..state.names import names
from ..state.round import Round
from ..state.value import replace
from .request import ParsedEntry, Request, WrittenEntry, with_dice
from .who import spell_who


def read_morale(request: Request, text: str) -> ParsedEntry:
    modifier = limits.whole_number(text or "0", "A modifier", -20, 20)
    name = f"{request.named}: morale check" + f" at {signed(modifier)}" * bool(modifier)
    members = map(request.round.member, request.who)
    unrated = [each.id for row, each, _ in members if row.morale is None and each.in_fight]
    skipped = f" No morale rating: {names(request.round, unrated)}." if unrated else ""
    entry = with_dice(
        request,
        name,
        f"{name}, 2d10 for each row" + f".{skipped}" * bool(skipped),
        lambda round, roll: roll_morale(round, request.who, modifier, roll),
    )
    return replace(entry, follow_up=partial(_flight, skipped))


def _flight(skipped: str, before: Round, after: Round) -> WrittenEntry:
    rolls = " ".join(describe(after, entry) for entry in after.log[len(before.log) :])
    broken = broken_since(before, after)
    return WrittenEntry(spell_who(after, broken), rest="fled" if broken else "", explanation=rolls + skipped)


def check_is_due(round: Round, who: Sequence[int]) -> bool:
    return any(morale_is_due(round, side) for side in {round.side_of(each) for each in who})
