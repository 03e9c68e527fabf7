"""Who an entry is about: `br`, `orcs`, `7`, `1-5`, `foes wolf`, a side, or several with commas."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..catalogue.tables import matches, words
from ..state.names import number_ranges, singular
from ..state.roster import Creature, Row, Side
from ..state.round import Round
from ..state.value import Refused

_RANGE = re.compile(r"(?:(.*?\S) +)??([0-9]{1,9})(?: ?[-–] ?([0-9]{1,9}))?")
_NTH = re.compile(r"(.*?) ?#([1-9][0-9]{0,3})")
_SAY_WHO = "Say who: the start of a name, a number or a range."


class Nobody(Refused):
    """The text names no one, as against naming too many."""


class _Named(NamedTuple):
    rows: list[Row]
    side: Side | None = None  # if it was a side's name


def is_present(creature: Creature) -> bool:
    return creature.is_present


def _key(text: str) -> str:
    """A name that is all signs stays as it is."""
    return " ".join(words(text)) or text.strip()


def _is_a_name(round: Round, text: str) -> bool:
    return any(row.name.casefold() == text.casefold() for row in round.rows)


def _ambiguous(text: str, names: list[str]) -> Refused:
    choices = list(dict.fromkeys(names))
    return Refused(f"“{text.strip()}” could be {', '.join(choices[:-1][:8])} or {choices[-1]}.")


def _find(round: Round, rows: Sequence[Row], sides: Sequence[Side], text: str) -> _Named | None:
    """By the whole name, else by its start, else by the start of a later word."""
    typed = _key(text)
    tries: tuple[tuple[bool, Callable[[str], bool]], ...] = (
        (False, lambda name: name == typed),
        (True, lambda name: name == typed),
        (False, lambda name: singular(name) == typed),
        (False, lambda name: name.startswith(typed)),
        (False, lambda name: f" {typed}" in name),
        (True, lambda name: name.startswith(typed)),
    )
    for of_sides, fits in tries if typed else ():
        if not of_sides and (found := [row for row in rows if fits(_key(row.name))]):
            return _Named(_of_one_name(round, found, text))
        if of_sides and (named := [side for side in sides if fits(_key(side.name))]):
            if len(named) > 1:
                raise _ambiguous(text, [side.name for side in named])
            return _Named(round.rows_of(named[0].id), named[0])
    return None


def _of_one_name(round: Round, rows: list[Row], text: str) -> list[Row]:
    if len({singular(_key(row.name)) for row in rows}) > 1:
        raise _ambiguous(text, [row.name for row in rows])
    return rows


def _named(round: Round, text: str) -> _Named:
    if not _is_a_name(round, text) and (nth := _NTH.fullmatch(text)):
        rows = _find(round, round.rows, (), nth[1])
        if rows and int(nth[2]) <= len(rows.rows):
            return _Named([rows.rows[int(nth[2]) - 1]])
    elif found := _find(round, round.rows, round.sides, text):
        return found
    raise Nobody(f"Nobody is called “{text.strip()[:40]}”.")


def read_side(round: Round, text: str) -> Side:
    found = _find(round, (), round.sides, text.removeprefix("the ")) or _find(round, (), round.sides, text)
    if not found or not found.side:
        raise Refused(
            f"No side is called “{text[:40]}”. There are {', '.join(side.name for side in round.sides)}."
        )
    return found.side


def side_named(round: Round, text: str) -> int | None:
    """The side, if the text means a whole one."""
    try:
        side = None if _range_in(round, text) or "," in text else _named(round, text).side
    except Refused:
        return None
    return side.id if side else None


def _answers_to(round: Round, row: Row, text: str) -> bool:
    """Before a number, a name only has to fit: the number says which of several is meant."""
    return any(matches(text, name) for name in (row.name, singular(row.name), round.side(row.side).name))


def _range_in(round: Round, text: str) -> re.Match[str] | None:
    match = _RANGE.fullmatch(text)
    return None if match and match[1] and _is_a_name(round, text) else match


def _numbered(round: Round, match: re.Match[str]) -> list[Creature]:
    rows = (row for row in round.rows if not match[1] or _answers_to(round, row, match[1]))
    low, high = int(match[2]), int(match[3] or match[2])
    by_number = {each.number: each for row in rows for each in row.members if each.number is not None}
    for end in (low, high):
        if end not in by_number and (low == high or end > max(by_number, default=0) or low > high):
            raise Nobody(f"Nobody has the number {end}.")
    found = [creature for number, creature in sorted(by_number.items()) if low <= number <= high]
    if not found:
        raise Nobody(f"Nobody has a number from {low} to {high}.")
    return found


def _parts(round: Round, text: str) -> list[str]:
    parts = [text] if _is_a_name(round, text) else [part.strip() for part in text.split(",")]
    if not all(parts):
        raise Nobody(_SAY_WHO)
    return parts


def _creatures(round: Round, text: str, wanted: Callable[[Creature], bool]) -> list[Creature]:
    if match := _range_in(round, text):
        found = _numbered(round, match)
    else:
        found = [member for row in _named(round, text).rows for member in row.members]
    # A fireball on "orcs" is not meant for those who are dead, or still in reserve.
    return [creature for creature in found if wanted(creature)] or found


def read_who(round: Round, text: str, wanted: Callable[[Creature], bool]) -> list[int]:
    found = (creature.id for part in _parts(round, text) for creature in _creatures(round, part, wanted))
    return list(dict.fromkeys(found))


def read_targets(round: Round, text: str) -> list[int]:
    return [round.member(creature).row.id for creature in read_who(round, text, is_present)]


def split_off_who(round: Round, text: str) -> tuple[str, str]:
    """Part an entry into who and what. The longest start that names someone is taken."""
    if _is_a_name(round, text):
        return text, ""
    tokens = text.split(" ")
    first_refusal: Refused = Nobody(_SAY_WHO)
    for length in range(max(1, len(tokens) - 1), 0, -1):
        who = " ".join(tokens[:length])
        if length > 1 and tokens[length - 1][0] in "+-=" and not _is_a_name(round, who):
            continue  # names are matched without their signs, and `br + 4` must not lose its plus
        try:
            read_who(round, who, is_present)
        except Nobody as nobody:
            if length == 1 or not tokens[length - 1].endswith(","):
                first_refusal = nobody
            if length > 1 and tokens[length - 2].endswith(","):
                raise
        else:
            return who, " ".join(tokens[length:])
    raise first_refusal


def spell_row(round: Round, row: Row) -> str:
    """Text that names this row and no other. The second of two Guards is `Guard #2`."""
    name = _key(row.name) if re.search(r"[:;>,#]|^[+-]", row.name) else row.name
    alike = [each.id for each in round.rows if _key(each.name) == _key(name)]
    return f"{name} #{alike.index(row.id) + 1}" if len(alike) > 1 or name.isdigit() else name


def spell_who(round: Round, who: Sequence[int]) -> str:
    """Text that `read_who` reads as just these creatures."""
    parts, numbers = [], []
    for row_id, members in round.by_row(who).items():
        row = round.row(row_id)
        whole = {member.id for member in row.members if member.is_present} == set(members)
        if not row.is_group or (whole and len(members) > 1 and "#" not in spell_row(round, row)):
            parts.append(spell_row(round, row))
        else:
            numbers += [round.member(each).creature.number or 0 for each in members]
    return ", ".join([*parts, *filter(None, [number_ranges(numbers).replace("–", "-")])])
