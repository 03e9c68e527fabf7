"""Who an entry is about: `br`, `orcs`, `7`, `1-5`, a side, or several with commas."""

import re
from collections.abc import Callable

from ..catalogue.tables import matches, words
from ..state.names import singular
from ..state.roster import Creature, Row
from ..state.round import Round
from ..state.value import Refused

_RANGE = re.compile(r"(?:(.*?\S) +)??([0-9]{1,9})(?: ?[-–] ?([0-9]{1,9}))?")


class Nobody(Refused):
    """The text names no one, as against naming too many."""


def _name(text: str) -> str:
    return " ".join(words(text))


def rows_named(round: Round, text: str) -> list[Row]:
    """By the whole name, else by its start, else by the start of a later word. A side counts as a name."""
    typed = _name(text)
    named = [(_name(row.name), row.name, [row]) for row in round.rows]
    sides = [(_name(side.name), side.name, round.rows_of(side.id)) for side in round.sides]
    tries: tuple[tuple[list[tuple[str, str, list[Row]]], Callable[[str], bool]], ...] = (
        (named, lambda name: name == typed),
        (sides, lambda name: name == typed),
        (named, lambda name: singular(name) == typed),
        (named, lambda name: name.startswith(typed)),
        (named, lambda name: f" {typed}" in name),
        (sides, lambda name: name.startswith(typed)),
    )
    if not typed:  # a name that is all signs
        tries = (([(row.name, row.name, [row]) for row in round.rows], lambda name: name == text.strip()),)
    for candidates, fits in tries:
        found = [(key, name, rows) for key, name, rows in candidates if rows and fits(key)]
        if len({key for key, _, _ in found}) > 1:
            choices = list(dict.fromkeys(name for _, name, _ in found))
            raise Refused(f"“{text.strip()}” could be {', '.join(choices[:-1][:8])} or {choices[-1]}.")
        if found:
            return [row for _, _, rows in found for row in rows]
    raise Nobody(f"Nobody is called “{text.strip()[:40]}”.")


def _is_a_name(round: Round, text: str) -> bool:
    return any(row.name.casefold() == text.casefold() for row in round.rows)


def _answers_to(round: Round, row: Row, text: str) -> bool:
    """Before a number, a name only has to fit: the number says which of several is meant."""
    return any(matches(text, name) for name in (row.name, singular(row.name), round.side(row.side).name))


def _numbered(rows: list[Row], low: int, high: int) -> list[Creature]:
    by_number = {each.number: each for row in rows for each in row.members if each.number is not None}
    for end in (low, high):
        if end not in by_number and (low == high or end > max(by_number, default=0) or low > high):
            raise Nobody(f"Nobody has the number {end}.")
    found = [creature for number, creature in sorted(by_number.items()) if low <= number <= high]
    if not found:
        raise Nobody(f"Nobody has a number from {low} to {high}.")
    return found


def _part(round: Round, text: str, wanted: Callable[[Creature], bool]) -> list[Creature]:
    match = _RANGE.fullmatch(text)
    if match and not (match[1] and _is_a_name(round, text)):
        rows = [row for row in round.rows if not match[1] or _answers_to(round, row, match[1])]
        found = _numbered(rows, int(match[2]), int(match[3] or match[2]))
    else:
        found = [member for row in rows_named(round, text) for member in row.members]
    # A fireball on "orcs" is not meant for those who are dead, or still in reserve.
    return [creature for creature in found if wanted(creature)] or found


def read_who(round: Round, text: str, wanted: Callable[[Creature], bool]) -> list[int]:
    parts = [text] if _is_a_name(round, text) else [part.strip() for part in text.split(",")]
    if not all(parts):
        raise Nobody("Say who: the start of a name, a number or a range.")
    return list(dict.fromkeys(creature.id for part in parts for creature in _part(round, part, wanted)))


def split_off_who(round: Round, text: str) -> tuple[str, str]:
    """Part an entry into who and what. The longest start that names someone is taken."""
    if _is_a_name(round, text):
        return text, ""
    tokens = text.split(" ")
    first_refusal: Refused = Nobody("Say who: the start of a name, a number or a range.")
    for length in range(max(1, len(tokens) - 1), 0, -1):
        who = " ".join(tokens[:length])
        if length > 1 and tokens[length - 1][0] in "+-" and not _is_a_name(round, who):
            continue  # names are matched without their signs, and `br + 4` must not lose its plus
        try:
            read_who(round, who, lambda _: True)
        except Nobody as nobody:
            if length == 1 or not tokens[length - 1].endswith(","):
                first_refusal = nobody
            if length > 1 and tokens[length - 2].endswith(","):
                raise
        else:
            return who, " ".join(tokens[length:])
    raise first_refusal
