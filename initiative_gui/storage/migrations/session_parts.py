"""Walks through a session file's raw JSON, for the steps that upgrade it.

Each yields the file's own dicts, to be changed in place. A field at its default is absent from them,
and so is a whole object at its default, such as a blank action.
"""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]


def _present(holder: Json, *fields: str) -> Iterator[Json]:
    return (holder[field] for field in fields if holder.get(field) is not None)


def fights(document: Json) -> Iterator[Json]:
    yield from document["session"]["fights"]


def rounds_of(fight: Json) -> Iterator[Json]:
    """The opening, the finished rounds, then the current one."""
    yield from _present(fight, "opening")
    yield from fight.get("past", ())
    yield fight["round"]


def rounds(document: Json) -> Iterator[Json]:
    for fight in fights(document):
        yield from rounds_of(fight)


def rounds_in_full(document: Json) -> Iterator[tuple[Json, Json, list[Json]]]:
    """Each round with its rules and rows, including those that it shares with the round before."""
    for fight in fights(document):
        in_force: Json = {}
        by_id: dict[int, Json] = {}
        for round in rounds_of(fight):
            in_force = round["rules"] or in_force
            roster = [by_id[row] if isinstance(row, int) else row for row in round.get("rows", ())]
            by_id = {row["id"]: row for row in roster}
            yield round, in_force, roster


def rules(document: Json) -> Iterator[Json]:
    for round in rounds(document):
        yield from _present(round, "rules", "next_rules")


def sides(document: Json) -> Iterator[Json]:
    for round in rounds(document):
        yield from round["sides"]


def rows(document: Json) -> Iterator[Json]:
    """Removed ones too. A row that several rounds share comes once."""
    for round in rounds(document):
        yield from (row for row in round.get("rows", ()) if not isinstance(row, int))
        yield from round.get("removed", ())


def creatures(document: Json) -> Iterator[Json]:
    for row in rows(document):
        yield from row.get("members", ())


def effects(document: Json) -> Iterator[Json]:
    for creature in creatures(document):
        yield from creature.get("effects", ())


def declarations(document: Json) -> Iterator[Json]:
    for round in rounds(document):
        yield from round.get("declared", {}).values()
        yield from round.get("departed", ())


def actions(document: Json) -> Iterator[Json]:
    for row in rows(document):
        yield from _present(row, "usual")
        yield from row.get("actions", ())
    for creature in creatures(document):
        yield from _present(creature, "action")
    for declaration in declarations(document):
        yield from _present(declaration, "action", "rolled_with")
        yield from (foe["action"] for foe in declaration.get("foes", ()))


def turns(document: Json) -> Iterator[Json]:
    for round in rounds(document):
        for step in round.get("steps", ()):
            yield from step["turns"]


def log_entries(document: Json) -> Iterator[Json]:
    for round in rounds(document):
        yield from round.get("log", ())


def rename_field(holder: Json, old: str, new: str) -> None:
    if old in holder:
        holder[new] = holder.pop(old)
