"""A stat block as the finders give it: where it stands, and the text under each of its labels."""

from typing import NamedTuple

Values = list[tuple[str, str]]
"""Each label's field, and its text."""

VITAL = frozenset({"ac", "hd", "hp"})
TELLING = VITAL | {"thac0", "attacks", "damage", "move", "morale"}
WORDY = frozenset({"special", "resistance", "saves", "spells", "other"})
"""Fields whose labels any words may follow, and that may come twice in a block."""


class BlockColumn(NamedTuple):
    """One creature of a block."""

    values: Values
    header: str = ""  # the words above it, where creatures stand side by side
    unsplit: frozenset[str] = frozenset()  # fields, or "name", that could not be told from a neighbour's


class Block(NamedTuple):
    start: int  # its first label or header row, or the bracket that holds it
    end: int
    columns: list[BlockColumn]
    stacked: bool = False  # a label to a line, as in a monster manual


def is_block(fields: set[str]) -> bool:
    return bool(fields & VITAL) and len(fields & TELLING) > 1
