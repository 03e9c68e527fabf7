"""From drafts to rows in a fight."""

import os
import re
from pathlib import Path

from ..model.catalogue.tables import Catalogue
from ..model.edits.actions import declare
from ..model.edits.roster import add_rows
from ..model.state import limits
from ..model.state.action import NO_ACTION
from ..model.state.dice import Roller
from ..model.state.recruit import is_party_name, sides_for
from ..model.state.round import Round
from ..model.state.rules import Rules
from ..model.state.session import FOES, PARTY, Session, new_session
from ..model.state.value import Refused, replace
from .cells import Checked, check
from .draft import Draft, Reading
from .notation import is_nothing
from .sources import read_file

PLAYERS_SIDE = "players' side"
NEEDED = "A table needs rows under a header with a “name” column, and a stat block needs AC, HD or hp."


def side_name(draft: Draft, column: str = "side") -> str:
    return "" if is_nothing(draft[column]) else " ".join(draft[column].split())[: limits.NAME_LENGTH]


def _players_named(drafts: list[Draft]) -> str:
    return next(filter(None, (side_name(draft, PLAYERS_SIDE) for draft in drafts)), "")


def _is_player(draft: Draft) -> bool:
    """By the roster's own word, whatever the players' side is called in the fight that it joins."""
    return side_name(draft).casefold() == side_name(draft, PLAYERS_SIDE).casefold() != ""


def sides_of(drafts: list[Draft]) -> tuple[str, ...]:
    """The sides of a fight made of these, the players' first."""
    players = _players_named(drafts)
    if not players:
        return sides_for(map(side_name, drafts))
    spelled: dict[str, str] = {}
    for name in (players, *(side_name(draft) or FOES for draft in drafts)):
        spelled.setdefault(name.casefold(), name)
    others = list(spelled.values())[1:] or ["Others" if FOES.casefold() in spelled else FOES]
    return (players, *others)


def check_all(
    drafts: list[Draft], catalogue: Catalogue, players: str, round: Round | None = None
) -> list[Checked]:
    """`players` names the players' side. `round`, if there is one, has the die and other rows to aim at."""
    limits.at_most(len(drafts), limits.CREATURES, "creatures")
    sides = map(side_name, drafts)
    rows = [
        check(
            draft,
            catalogue,
            side.casefold() == players.casefold() or is_party_name(side) or _is_player(draft),
        )
        for draft, side in zip(drafts, sides, strict=True)
    ]
    limits.at_most(sum(each.recruit.count for each in rows), limits.CREATURES, "creatures")
    known = {
        row.name.casefold() for row in (*(each.recruit.row for each in rows), *(round.rows if round else ()))
    }
    return [_among(each, known, round) for each in rows]


def _among(checked: Checked, names: set[str], round: Round | None) -> Checked:
    recruit, faults = checked.recruit, dict(checked.faults)
    targets: list[str] = []
    for target in recruit.targets:
        parts = [target] if target.casefold() in names else [part.strip() for part in target.split(",")]
        if not all(part.casefold() in names for part in parts):
            faults["target"] = f"There is no row called “{target[:40]}” to be its target."
        targets += parts
    if round and (face := max(recruit.row.listed_dice, default=0)) > round.rules.die:
        faults["die"] = f"A d{round.rules.die} cannot show {face}."
    return checked._replace(recruit=replace(recruit, targets=tuple(targets)), faults=faults)


def warnings_of(reading: Reading, rows: list[Checked]) -> list[str]:
    remarks = (each.says(remark) for each in rows for remark in (each.doubts | each.faults).values())
    sides = (each.says(why) for each in rows if (why := each.draft.guessed.get("side")))
    return [*remarks, *sides, *map(str, reading.unread)]


def read_roster(path: Path, catalogue: Catalogue, roll: Roller) -> Reading:
    """A file that has at least one creature."""
    reading = read_file(path, catalogue, roll)
    if not reading.drafts:
        fault = next((str(line) for line in reading.unread if line.fault), "")
        raise Refused(f"{path.name} has no creatures. {fault or NEEDED}")
    return reading


def session_from_roster(
    path: Path, rules: Rules, catalogue: Catalogue, roll: Roller, strict: bool = False
) -> tuple[Session, list[str]]:
    """A new session and the warnings. If `strict`, a cell or row that cannot be read is refused instead."""
    reading = read_roster(path, catalogue, roll)
    sides = sides_of(reading.drafts)
    limits.at_most(len(sides), limits.SIDES, "sides")
    session = new_session(rules, _fight_name(path), sides)
    rows = check_all(reading.drafts, catalogue, sides[0], session.round)
    faults = [each.says(fault) for each in rows for fault in each.faults.values()]
    faults += [str(line) for line in reading.unread if line.fault]
    if strict and faults:
        raise Refused(faults[0])
    return session.with_round(add_to_fight(session.round, rows)), warnings_of(reading, rows)


def add_to_fight(round: Round, rows: list[Checked]) -> Round:
    def side(each: Checked) -> str | int:
        return round.players_side.id if _is_player(each.draft) else each.recruit.side or FOES

    after = add_rows(round, [replace(each.recruit, side=side(each)) for each in rows])
    added = sorted((row for row in after.rows if row.id >= round.next_id), key=lambda row: row.id)
    for row, each in zip(added, rows, strict=True):
        if each.declared != NO_ACTION:
            after = declare(after, [member.id for member in row.members], each.declared)
    return after


def _fight_name(path: Path) -> str:
    stem = os.fsencode(path.stem).decode(errors="replace")  # stray bytes in it could not be saved
    name = re.sub(r"[-_\s]+", " ", stem).strip()[: limits.NAME_LENGTH] or "Fight 1"
    return name[0].upper() + name[1:]


def with_sides_of(round: Round, drafts: list[Draft]) -> Round:
    """A fight with nobody in it yet takes the sides of a roster that has several, or names the players'."""
    names = list(map(side_name, drafts))
    untouched = not round.rows and tuple(side.name for side in round.sides) == (PARTY, FOES)
    several = all(names) and len({name.casefold() for name in names}) > 1
    if not untouched or not (several or _players_named(drafts)):
        return round
    renamed = zip(round.sides, sides_of(drafts), strict=False)
    return replace(round, sides=tuple(replace(side, name=name) for side, name in renamed))
