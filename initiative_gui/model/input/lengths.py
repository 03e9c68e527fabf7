"""Reading how long something lasts: `4`, `1d4 rounds`, `1 turn`, `2 hours`."""

import re

from ..engine.planning import procedure_of
from ..state.action import ROUNDS_IN
from ..state.dice import AMOUNT, Amount, Roller, read_amount
from ..state.round import Round
from ..state.value import Refused, Value

NO_END = "∞"
LENGTH = rf"(?:for )?({AMOUNT}) ?(r|rds?|rounds?|t|turns?|h|hrs?|hours?|days?)?\.?"


class Length(Value, frozen=True):
    amount: Amount | None = None  # None has no end
    unit: str = "round"
    rounds_in_unit: int = 1

    def roll(self, roll: Roller) -> int | None:
        if self.amount is None:
            return None
        return max(int(self.amount.has_dice), self.amount.roll(roll)) * self.rounds_in_unit

    def __str__(self) -> str:
        return f"{self.amount} {self.unit}{'s' * (str(self.amount) != '1')}"

    @property
    def wording(self) -> str:
        return f" for {self}" if self.amount else ", until it is ended"


def read_length(round: Round, text: str) -> Length:
    """In a game that calls its round a turn, a turn is one round."""
    return parse_length(text, procedure_of(round).round_word.lower())


def parse_length(text: str, own: str = "round") -> Length:
    if text in ("", NO_END):
        return Length()
    if not (match := re.fullmatch(LENGTH, text, re.I)):
        raise Refused(f"“{text[:40]}” is not a length such as 4, 1d4 rounds, 1 turn or 2 hours.")
    unit = next((name for name in ROUNDS_IN if name[0] == (match[2] or own)[0].lower()), own)
    return Length(read_amount(match[1]), unit, 1 if unit == own else ROUNDS_IN[unit])
