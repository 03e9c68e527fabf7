"""The current line's main action. It only writes an entry: nothing is applied before the GM has seen it."""

from collections import Counter
from collections.abc import Callable
from itertools import cycle

from msgspec import Struct

from ..catalogue.spell_effects import STONESKIN
from ..display.lines import Line, action_of
from ..edits.effects import effect_on
from ..engine.turn_numbers import Strike, hits_on, own_damage, strikes
from ..state.action import Action, SpellFacts
from ..state.board import plain
from ..state.dice import Roller, read_amount
from ..state.round import Member, Round
from ..state.value import Value, replace
from .casting import cast
from .request import BLANK, Request, WrittenEntry
from .who import spell_who

_MOST_SPELLED_OUT = 12  # hits on one target, or d20s shown; beyond it they are summed up
MAIN_ACTION_WORDS = ("attack", "cast", "use")  # typed alone


class MainAction(Struct, frozen=True):
    label: str
    write: Callable[[Roller], WrittenEntry]


def main_action(request: Request) -> MainAction | None:
    """None where there is nothing to roll or to set running."""
    if (line := request.line) is None:
        return None
    action = action_of(request.round, line)
    if action.is_attack:
        blows = strikes(line.row, action, line.turn.attack)
        if request.catalogue.combat.thac0_of(line.row) is None and not any(each.dice for each in blows):
            return None
        label = "Roll attacks" if len(blows) * len(line.who) > 1 else "Roll attack"
        return MainAction(
            label, lambda roll: replace(_roll_attacks(request, line, action, roll), turns=line.ids)
        )
    facts = action.spell or SpellFacts()
    lasts = action.is_spell and action.duration not in ("", "instant", "permanent")
    if own_damage(line.row, action) or facts.damage or facts.effect or lasts:
        return MainAction(
            "Cast" if action.is_spell else "Use",
            lambda roll: replace(cast(request, line, action, roll), turns=line.ids),
        )
    return None


class _Blow(Value, frozen=True):
    attacker: int
    target: Member | None
    face: int
    needed: int | None
    strike: Strike

    @property
    def hits(self) -> bool:
        return self.needed is not None and self.face >= self.needed


def _roll_attacks(request: Request, line: Line, action: Action, roll: Roller) -> WrittenEntry:
    """Several targets are dealt out in turn: an attacker's whole routine goes to one."""
    round, combat, blows = request.round, request.catalogue.combat, []
    present = round.creatures_targeted(line.turn.targets)
    targets: list[Member | None] = [
        *([each for each in present if not each.creature.defeated] or present)
    ] or [None]
    for attacker, target in zip(line.who, cycle(targets), strict=False):
        for strike in strikes(line.row, action, line.turn.attack, target.row.size if target else "M"):
            needed = hits_on(combat, line.row, strike.plus, target.row) if target else None
            blows.append(_Blow(attacker, target, roll(20), needed, strike))
    blows, stopped = _past_stoneskin(round, blows)
    charges = [(spell_who(round, [id]), f"-{STONESKIN}" + f" x{n}" * (n > 1)) for id, n in stopped.items()]
    stopping = f" Stoneskin stops {stopped.total()}, hit or miss." * bool(stopped)
    if not blows:
        return _written(charges, stopping.strip())
    if any(blow.needed is None for blow in blows):
        written = _undecided(request, line, blows, roll)
        more = "".join(f"; {who} {what}" for who, what in charges)
        return replace(written, rest=more, explanation=written.explanation + stopping)
    hits: dict[int, list[int | None]] = {}
    for blow in blows:
        if blow.hits and blow.target:
            hits.setdefault(blow.target.creature.id, []).append(_roll_damage(blow.strike, roll))
    count = sum(map(len, hits.values()))
    result = "no hit" if not count else "one hit" if count == 1 else f"{count} hits"
    explanation = f"{line.name} rolled {_rolls_and_needs(blows)}: {result}."
    if unknown := sum(amounts.count(None) for amounts in hits.values()):
        explanation += (
            " Type the damage." if unknown == count else f" The damage of {unknown} is not on record."
        )
    parts = [(spell_who(round, [victim]), _sum(amounts)) for victim, amounts in hits.items()]
    parts = [*(part for part in parts if part[1]), *charges] or parts[:1] or [("", "")]
    # A lone attacker at a group has hit one of them, and the GM may know better which.
    return replace(_written(parts, explanation + stopping), selects_who=len(line.who) == 1 < len(targets))


def _written(parts: list[tuple[str, str]], explanation: str) -> WrittenEntry:
    (who, first), *others = parts
    what = first + "".join(f"; {other} {its}" for other, its in others)
    amount, rest = ("", what) if first.startswith("-") else (what, "")
    return WrittenEntry(who, amount, rest, explanation)


def _past_stoneskin(round: Round, blows: list[_Blow]) -> tuple[list[_Blow], Counter[int]]:
    """The blows that come after its last charge, and the charges that each bearer loses."""
    passing, stopped = [], Counter[int]()
    for blow in blows:
        victim = blow.target.creature.id if blow.target else 0
        skin = effect_on(round, victim, STONESKIN) if blow.target else None
        if skin and stopped[victim] < (skin.count or 0):
            stopped[victim] += 1
        else:
            passing.append(blow)
    return passing, stopped


def _roll_damage(strike: Strike, roll: Roller) -> int | None:
    return max(1, read_amount(strike.dice).roll(roll)) if strike.dice else None


def _sum(amounts: list[int | None]) -> str:
    known = list(filter(None, amounts))
    return str(sum(known)) if len(known) > _MOST_SPELLED_OUT else "+".join(map(str, known))


def _faces(blows: list[_Blow]) -> str:
    """`**17** 3 **14**, 9 12 **20**`: each attacker's d20s, with the hits marked."""
    by_attacker: dict[int, list[str]] = {}
    for blow in blows[: _MOST_SPELLED_OUT * 2]:
        by_attacker.setdefault(blow.attacker, []).append(f"**{blow.face}**" if blow.hits else str(blow.face))
    between = ", " if len(blows) > len({blow.attacker for blow in blows}) else " "
    return between.join(map(" ".join, by_attacker.values())) + "…" * (len(blows) > _MOST_SPELLED_OUT * 2)


def _rolls_and_needs(blows: list[_Blow]) -> str:
    """`6 **17** against 15 (Pip); 16 against 17 (Brand)`, or without the names if all need the same."""
    by_need: dict[int | None, list[_Blow]] = {}
    for blow in blows:
        by_need.setdefault(blow.needed, []).append(blow)
    if len(by_need) == 1:
        return f"{_faces(blows)} against {blows[0].needed}"

    def targets(alike: list[_Blow]) -> str:
        return ", ".join(dict.fromkeys(blow.target.row.name for blow in alike if blow.target))

    return "; ".join(
        f"{_faces(alike)} against {needed} ({targets(alike)})" for needed, alike in by_need.items()
    )


def _undecided(request: Request, line: Line, blows: list[_Blow], roll: Roller) -> WrittenEntry:
    """Without a THAC0 and an AC the GM judges each d20, and types the damage of those that hit."""
    thac0, told = request.catalogue.combat.thac0_of(line.row), []
    choices = []
    for blow in blows[:_MOST_SPELLED_OUT]:
        armour = "" if thac0 is None else f"AC {plain(thac0 - blow.face - blow.strike.plus)}"
        reach = {1: "a miss", 20: "a hit"}.get(blow.face, armour)
        damage = _roll_damage(blow.strike, roll) if blow.face > 1 else None
        remark = ", ".join(filter(None, (reach, f"{damage} damage" if damage else "")))
        told.append(f"**{blow.face}** ({remark})" if remark else f"**{blow.face}**")
        choices += [(told[-1].replace("**", ""), damage)] if damage else []
    victims = {blow.target.creature.id for blow in blows if blow.target}
    who = spell_who(request.round, list(victims)) if len(victims) == 1 else ""
    more = "…" * (len(blows) > _MOST_SPELLED_OUT)
    explanation = f"{line.name} rolled {', '.join(told)}{more}. Type what hits."
    # With nobody aimed at, the blank keeps the entry open while the victim and the hits are picked.
    is_open = bool(choices) and not who
    return WrittenEntry(who, BLANK * is_open, "", explanation, selects_who=is_open, blows=tuple(choices))
