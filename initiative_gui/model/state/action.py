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


class Timing(StrEnum):
    """Out of the order: before, or after, all other first actions."""

    FIRST = "first"
    LAST = "last"


class SpellFacts(Value, frozen=True):
    """What resolving a spell needs, as the table writes it: before it is worked out for a level."""

    range: str = ""
    area: str = ""
    save: str = ""  # none, negates, half or special
    damage: str = ""  # `1d6/level max 10`, `heal 1d8`
    effect: str = ""  # the state that it leaves


class OffHand(Value, frozen=True):
    """A second weapon, which makes one more attack in the first turn only."""

    weapon_damage: tuple[str, str] | None = None
    plus: int = 0


class Action(Value, frozen=True, cache_hash=True):
    """A full copy of the table's figures, so that a session never depends on a table again."""

    name: str = ""
    kind: Kind = Kind.OTHER
    speed: int | None = None  # None is no speed, which is not speed 0
    rounds: int = 0  # the casting time of a long action
    overwritten: bool = False  # the GM gave the speed, so neither plus nor size changes it
    plus: int = 0
    missile: bool = False
    rate: str = ""  # blank: the creature's own, but for a missile
    routine: int = 1
    size: str = ""  # of a natural attack; blank: the creature's
    segments: int | None = None  # a Bhakashal modifier given outright
    duration: str = ""
    note: str = ""
    base: str = ""  # its plain name in the tables: `Long sword` for a `Long sword +1 (cursed)`
    plus_in_name: bool = False  # as in `Long sword +1, +3 vs. undead`
    timing: Timing | None = None
    charge: bool = False  # it is a charge with this weapon
    off_hand: OffHand | None = None
    damage: str = ""  # its own, a part for each attack of its routine: `1d6/1d6/weapon`
    weapon_damage: tuple[str, str] | None = None  # the table's: against up to man-sized, and larger
    spell: SpellFacts | None = None
    uses: int | None = None  # on a row's own list: how often each member can use it
    consumed: bool = False  # its uses are charges, which no rest gives back

    @property
    def label(self) -> str:
        """The action as the GM would type it."""
        if self.plus and not self.plus_in_name:
            label = f"{self.name} {self.plus:+}"
        elif self.size:
            label = f"{self.name}, {self.size}" if self.charge else f"{self.name} ({self.size})"
        else:
            label = self.name
        return f"Charge ({label})" if self.charge else label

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
    def is_breath(self) -> bool:
        return self.kind is Kind.ITEM and "breath" in self.name.lower().split()

    @property
    def is_backstab(self) -> bool:
        return self.name.lower().startswith("backstab")

    @property
    def is_manoeuvre(self) -> bool:
        """An attack for one round, after which the creature goes back to its weapon."""
        return self.charge or self.is_backstab

    @property
    def is_spent_by_use(self) -> bool:
        """Whether the creature needs another action after it."""
        return self.is_manoeuvre or self.kind in (Kind.SPELL, Kind.ITEM)

    @property
    def lacks_casting_time(self) -> bool:
        return self.is_spell and self.speed is None and not self.rounds


NO_ACTION = Action()
NATURAL = Action("Natural", Kind.NATURAL, base="Natural")
TURN_UNDEAD = Action("Turn undead", Kind.TURNING, base="Turn undead")


@lru_cache(maxsize=256)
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


def length_text(rounds: int) -> str:
    """In the largest unit that fits exactly: `3 turns`, `2 hours`, `14 rounds`."""
    unit = max((unit for unit, each in ROUNDS_IN.items() if not rounds % each), key=ROUNDS_IN.__getitem__)
    count = rounds // ROUNDS_IN[unit]
    return f"{count} {unit}{'s' * (count != 1)}"


def read_size(text: str) -> str:
    """The letter for a size given as a letter or a word."""
    for letter, word in SIZES.items():
        if text.strip().lower() in (letter.lower(), word.lower()):
            return letter
    raise Refused(f"A size is T, S, M, L, H or G, not “{text.strip()[:40]}”.")


@lru_cache(maxsize=4096)  # every round of a file lists the same actions again
def check_action(action: Action) -> None:
    limits.within(action.routine, "The attacks in a routine", 1, limits.ATTACKS)
    limits.within(action.speed or 0, "A speed", 0, SLOWEST)
    limits.within(action.rounds, "A casting time in rounds", 0)
    limits.within(action.segments or 0, "A modifier in segments", -99, 99)
    limits.within(action.uses or 0, "The uses", 0, limits.USES)
    limits.at_most(len(action.damage), limits.NAME_LENGTH, "characters of damage")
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
