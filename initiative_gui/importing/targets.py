"""Targets in a roster: a row by its name, and one of a group as `Orc 3`, the third orc of the roster.

A roster does not keep the miniatures' numbers, so it counts by position.
"""

import re
from collections.abc import Iterable, Sequence

from ..model.state.names import singular
from ..model.state.roster import Creature, Row
from ..model.state.round import Round

_MEMBER = re.compile(r"(.+?) #?([0-9]{1,5})")


def group_key(name: str) -> str:
    return singular(name).casefold()


def member_names(listed: Iterable[tuple[Row, Creature]], rows: Iterable[Row]) -> dict[int, str]:
    """By id, for creatures in the order in which the roster lists them."""
    taken = {row.name.casefold() for row in rows}
    counts: dict[str, int] = {}
    names = {}
    for row, member in listed:
        names[member.id] = row.name
        if row.is_group:
            position = counts[group_key(row.name)] = counts.get(group_key(row.name), 0) + 1
            name = f"{singular(row.name)} {position}"
            names[member.id] = f"{singular(row.name)} #{position}" if name.casefold() in taken else name
    return names


def group_and_number(target: str) -> tuple[str, int]:
    match = _MEMBER.fullmatch(target)
    return (group_key(match[1]), int(match[2])) if match else ("", 0)


def numbered_in(round: Round, target: str) -> list[int]:
    """A creature that is in the fight already goes by the number that it has."""
    wanted = group_and_number(target)
    return [
        each.id for row, each, _ in round.members.values() if (group_key(row.name), each.number) == wanted
    ]


def target_ids(before: Round, added: Sequence[Row], target: str) -> list[int]:
    if rows := [row.id for row in (*before.rows, *added) if row.name.casefold() == target.casefold()]:
        return rows
    group, number = group_and_number(target)
    members = [
        each.id for row in added if row.is_group and group_key(row.name) == group for each in row.members
    ]
    return members[number - 1 : number] if members else numbered_in(before, target)
