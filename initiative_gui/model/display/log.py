"""Reading the log."""

from ..state.board import plain
from ..state.names import names
from ..state.round import Entry, Event, Round
from ..state.session import Fight
from ..state.value import Refused


def find_entry(fight: Fight, entry_id: int) -> tuple[Round, Entry]:
    for round in reversed(fight.rounds):
        for entry in round.log:
            if entry.id == entry_id:
                return round, entry
    raise Refused("That entry is no longer in the log.")


def corrected_amounts(fight: Fight) -> dict[int, int]:
    return {entry.corrects: entry.amount for round in fight.rounds for entry in round.log if entry.corrects}


def amount_now(fight: Fight, entry: Entry) -> int:
    return corrected_amounts(fight).get(entry.id, entry.amount)


def hit_point_change(entry: Entry) -> str:
    """`14 → 10`, where it is the same for everyone in the entry."""
    changes = set(entry.hp)
    before, after = changes.pop() if len(changes) == 1 else (None, None)
    return "" if before is None or after is None else f"{plain(before)} → {plain(after)}"


def describe(round: Round, entry: Entry) -> str:
    """The entry as a sentence. `round` is the one in whose log it stands."""
    who, one = names(round, entry.who), len(entry.who) == 1
    s = "s" if one else ""
    change = f" ({change})" if (change := hit_point_change(entry)) else ""
    match entry.event:
        case Event.DAMAGE:
            return f"{who} take{s} {entry.amount}{change}."
        case Event.HEALING:
            return f"{who} heal{s} {entry.amount}{change}."
        case Event.BLEEDING:
            return f"{who} bleed{s} {entry.amount}{change}."
        case Event.CORRECTION:
            return f"Corrected: {entry.text} to {who} is now {entry.amount}{change}."
        case Event.SPELL_KEPT:
            return f"{who} keep{s} the spell, by the GM’s ruling."
        case Event.SPELL_DISRUPTED:
            return f"{who} lose{s} {entry.text}."
        case Event.STATE if entry.text == "fled":
            return f"{who} {'has' if one else 'have'} fled."
        case Event.STATE | Event.EFFECT:
            return (
                f"{who} {'is' if one else 'are'} {'in reserve' if entry.text == 'reserve' else entry.text}."
            )
        case Event.RULING:
            return f"{who}: {entry.text}, by the GM’s ruling."
        case Event.NOTE:
            return f"{who}: {entry.text}." if who else f"{entry.text}."
