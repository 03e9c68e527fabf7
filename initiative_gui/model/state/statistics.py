"""A creature's statistics, each described once, for import, export, Details, paper and the command line."""

from collections.abc import Callable
from typing import Any, NamedTuple

from . import limits
from .action import read_rate, read_size
from .roster import Row
from .value import replace

_BLANK_ROW = Row("")


class Statistic(NamedTuple):
    attribute: str  # of `Row`
    column: str  # its header in a roster file
    title: str
    parse: Callable[[str, str], Any]  # the text, never blank, and the title for a refusal
    spell: Callable[[Any], str] = str
    tip: str = ""
    shown_to_players: bool = False  # of their own party; a foe's are all secret

    def read(self, text: str) -> Any:
        return self.parse(text.strip(), self.title) if text.strip() else self.of(_BLANK_ROW)

    def of(self, row: Row) -> Any:
        return getattr(row, self.attribute)

    def is_given(self, row: Row) -> bool:
        return bool(self.of(row) != self.of(_BLANK_ROW))

    def text(self, row: Row) -> str:
        """As `read` takes it back."""
        return "" if (value := self.of(row)) is None else self.spell(value)

    def write(self, row: Row, text: str) -> Row:
        return replace(row, **{self.attribute: self.read(text)})


def _number(low: int = -limits.NUMBER, high: int = limits.NUMBER) -> Callable[[str, str], int]:
    return lambda text, title: limits.whole_number(text, title, low, high)


def _rate(text: str, _: str) -> str:
    return str(read_rate(text))


def _size(text: str, _: str) -> str:
    return read_size(text)


STATISTICS = {
    each.attribute: each
    for each in (
        Statistic("level", "level", "Level", _number(0)),
        Statistic("hd", "hd", "Hit Dice", limits.read_name),
        Statistic("ac", "ac", "AC", _number(), shown_to_players=True),
        Statistic("thac0", "thac0", "THAC0", _number(), shown_to_players=True),
        Statistic("dex", "dex", "Dexterity", _number(1)),
        Statistic("move", "move", "Move", limits.read_name),
        Statistic("size", "size", "Size", _size, tip="T, S, M, L, H or G"),
        Statistic("rate", "melee rate", "Attacks a round", _rate, tip="In melee: 1, 3/2, 2…"),
        Statistic("damage", "damage", "Damage", limits.read_name),
        Statistic("morale", "morale", "Morale", _number()),
        Statistic("xp", "xp", "XP", _number(0)),
        Statistic("bonus", "bonus", "Initiative bonus", _number(-99, 99), tip="Positive is always faster"),
        Statistic(
            "public_name",
            "public name",
            "Name for the players",
            limits.read_name,
            tip="Such as “Robed figure”",
        ),
    )
}
