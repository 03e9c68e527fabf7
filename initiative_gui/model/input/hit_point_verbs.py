"""Reading damage, healing and written-in hit points."""

from ..display.log import hit_point_change
from ..edits import hit_points
from ..state import limits
from ..state.dice import Roller, is_throw, read_throw, roll_hit_points
from ..state.recruit import HitPoints
from ..state.round import Round
from ..state.value import Refused
from .request import ParsedEntry, Request, with_dice


def is_amount(_: Request, text: str) -> bool:
    return is_throw(text.removeprefix("-"))


def read_damage(request: Request, text: str) -> ParsedEntry:
    return _read_amount(request, text.removeprefix("-"), healing=False)


def read_healing(request: Request, text: str) -> ParsedEntry:
    return _read_amount(request, text, healing=True)


def _read_amount(request: Request, text: str, healing: bool) -> ParsedEntry:
    round, who, throw = request.round, request.who, read_throw(text)
    change = hit_points.heal if healing else hit_points.damage
    preview = f"{request.named} {'heal' if healing else 'take'}{'s' * (len(who) == 1)} {throw}"
    if not throw.count:
        logged = change(round, who, throw.plus).log[len(round.log) :]
        preview += f": {outcome}" if (outcome := hit_point_change(logged[0])) else ""
        preview += "".join(f", {each.state}" for each in logged if each.state and len(who) == 1)
    name = f"{throw} {'healing' if healing else 'damage'} to {request.named}"
    return ParsedEntry(name, preview, lambda round, roll: change(round, who, max(1, throw.roll(roll))))


def read_hit_points(request: Request, text: str) -> ParsedEntry:
    """`12`, `12/20`, one for each member (`5, 7, 3`), or dice to roll for each."""
    parts, who = text.split(","), request.who
    if len(parts) not in (1, len(who)):
        raise Refused(f"That is {len(parts)} figures for {len(who)} creatures.")

    def write(round: Round, roll: Roller) -> Round:
        by_figures: dict[HitPoints, list[int]] = {}
        for index, creature in enumerate(who):
            by_figures.setdefault(_figures(parts[index % len(parts)], roll), []).append(creature)
        for (now, most), creatures in by_figures.items():
            round = hit_points.set_hit_points(round, creatures, now, most)
        return round

    name = f"{request.named}: hit points"
    return with_dice(request, name, f"{name} {text}", write)


def _figures(text: str, roll: Roller) -> HitPoints:
    if "d" in text.lower():
        rolled = roll_hit_points(text, roll)
        return rolled, rolled
    now, _, most = text.partition("/")
    return (
        limits.whole_number(now, "Hit points") if now.strip() else None,
        limits.whole_number(most, "Full hit points") if most.strip() else None,
    )
