"""What a creature does with its round, and how long that takes."""

import re
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from . import limits
from .value import Refused, Value, replace

SIZES = {"T": "Tiny", "S": "Small", "M": "Medium", "L": "Large", "H": "Huge", "G": "Gargantuan"}
ROUNDS_IN = {"round": 1, "turn": 10, "hour": 60, "day": 1440}
SLOWEST = 999


class Kind(StrEnum):
    WEAPON = "weapon"
    NATURAL = "natural"
    SPELL = "spell"
    ITEM = "item"
    TURNING = "turning"
    OTHER = "other"


class Action(Value, frozen=True, cache_hash=True):
    """A full copy of the table's figures, so that a session never depends on a table again."""

    name: str = ""
    kind: Kind = Kind.OTHER
    speed: int | None = None  # None is no speed, which is not speed 0
    rounds: int = 0  # the casting time of a long action
    overwritten: bool = False  # the GM gave the speed, so neither plus nor size changes it
    plus: int = 0
    missile: bool = False
    rate: str = ""  # blank: the creature's own in melee, otherwise 1
    routine: int = 1
    size: str = ""  # of a natural attack; blank: the creature's
    segments: int | None = None  # a Bhakashal modifier given outright
    duration: str = ""
    note: str = ""
    base: str = ""  # its plain name in the tables: `Long sword` for a `Long sword +1 (cursed)`

    @property
    def label(self) -> str:
        """The action as the GM would type it."""
        if self.plus:
            return f"{self.name} {self.plus:+}"
        return f"{self.name} ({self.size})" if self.size else self.name

    @property
    def speed_less_plus(self) -> int | None:
        """A magic plus makes it faster, down to 0, unless the GM gave the speed."""
        return self.speed if self.speed is None or self.overwritten else max(0, self.speed - self.plus)

    @property
    def is_attack(self) -> bool:
        return self.kind in (Kind.WEAPON, Kind.NATURAL)

    @property
    def is_spell(self) -> bool:
        return self.kind is Kind.SPELL

    @property
    def lacks_casting_time(self) -> bool:
        return self.is_spell and self.speed is None and not self.rounds


NO_ACTION = Action()
NATURAL = Action("Natural", Kind.NATURAL, base="Natural")
TURN_UNDEAD = Action("Turn undead", Kind.TURNING, base="Turn undead")


def read_time(text: str) -> tuple[int | None, int]:
    """A speed (`4`) or a long time (`2 rounds`, `1 turn`), as (speed, rounds)."""
    match = re.fullmatch(r"([0-9]{1,9}) ?(r|rds?|rounds?|t|turns?|h|hrs?|hours?)\.?", text.strip().lower())
    if match:
        unit = next(rounds for name, rounds in ROUNDS_IN.items() if name[0] == match[2][0])
        return None, limits.within(int(match[1]) * unit, "A casting time in rounds", 1)
    if re.search(r"[^\W\d]", text):
        raise Refused(f"A speed is a number, or a time such as “2 rounds”, not “{text.strip()[:40]}”.")
    return limits.whole_number(text, "A speed", 0, SLOWEST), 0


def with_speed(action: Action, text: str) -> Action:
    speed, rounds = read_time(text)
    return replace(action, speed=speed, rounds=rounds, overwritten=True)


def rounds_text(rounds: int) -> str:
    return "1 round" if rounds == 1 else f"{rounds} rounds"


def read_size(text: str) -> str:
    """The letter for a size given as a letter or a word."""
    for letter, word in SIZES.items():
        if text.strip().lower() in (letter.lower(), word.lower()):
            return letter
    raise Refused(f"A size is T, S, M, L, H or G, not “{text.strip()[:40]}”.")


def check_action(action: Action) -> None:
    limits.within(action.routine, "The attacks in a routine", 1, limits.ATTACKS)
    limits.within(action.speed or 0, "A speed", 0, SLOWEST)
    limits.within(action.rounds, "A casting time in rounds", 0)
    limits.within(action.segments or 0, "A modifier in segments", -99, 99)
    read_rate(action.rate or "1")


@lru_cache(maxsize=256)
def read_rate(text: str) -> Fraction:
    """Attacks a round: `2`, `3/2`, `1/2`."""
    match = re.fullmatch(r"([0-9]{1,9})(?: ?/ ?([0-9]{1,3}))?", text.strip())
    if not match or not int(match[1]) or not int(match[2] or 1):
        raise Refused(f"A rate is attacks over rounds, such as 2 or 3/2, not “{text.strip()[:40]}”.")
    rate = Fraction(int(match[1]), int(match[2] or 1))
    if rate > limits.ATTACKS:
        raise Refused(f"The limit is {limits.ATTACKS} attacks a round; this would be {rate}.")
    return rate
