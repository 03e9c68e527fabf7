"""A row that is about to join a fight, from an import, the monster table or a typed name."""

from collections.abc import Iterable

from .roster import Row, State
from .session import FOES, PARTY
from .value import Value

HitPoints = tuple[int | None, int | None]
"""Now, and at most."""


class Recruit(Value, frozen=True):
    row: Row  # its name and statistics; ids and members are made when it is added
    side: str | int = ""  # a name or an id; blank is the first side of foes
    count: int = 1
    hit_points: tuple[HitPoints, ...] = ()  # one for all, or one for each
    situations: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()  # names of rows
    state: State = State.UP
    numbered: bool = False  # give it a miniature's number even if it comes alone


def is_party_name(name: str) -> bool:
    return name.casefold() in ("party", "players", "pcs")


def sides_for(side_names: Iterable[str]) -> tuple[str, ...]:
    """The sides of a new fight, the players' first: the one so named, or else the first that is not Foes."""
    spelled: dict[str, str] = {}
    for name in side_names:
        spelled.setdefault(PARTY if is_party_name(name) else (name or FOES).casefold(), name or FOES)
    fallback = next((key for key in spelled if key != FOES.casefold()), PARTY)
    players = spelled.pop(PARTY if PARTY in spelled else fallback, PARTY)
    return (players, *(spelled.values() or [FOES]))
