"""The current line's main action. It only writes an entry: nothing is applied before the GM has seen it."""

import re
from collections.abc import Callable
from itertools import cycle
from typing import NamedTuple

from ..catalogue.combat_tables import caster_level
from ..display.lines import Line, action_of
from ..display.turn_card import spell_damage
from ..engine.spell_numbers import duration_in_rounds, is_timed
from ..engine.turn_numbers import Strike, hits_on, own_damage, strikes
from ..state.action import Action, SpellFacts
from ..state.board import plain
from ..state.dice import Roller, is_amount, read_amount
from ..state.roster import Row
from ..state.round import Member
from .effect_verbs import effect_of_spell
from .hit_point_verbs import heals
from .request import Request, WrittenEntry
from .who import spell_who

_MOST_SPELLED_OUT = 12  # hits on one target, or d20s shown; beyond it they are summed up
_ALL_HIT_POINTS = "999"  # healing stops at the maximum
_BURNS = re.compile(r"acid|fire|flam|burning|incendiary|meteor", re.I)


class MainAction(NamedTuple):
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
        return MainAction(label, lambda roll: _roll_attacks(request, line, action, roll))
    facts = action.spell or SpellFacts()
    lasts = action.is_spell and action.duration not in ("", "instant", "permanent")
    if own_damage(line.row, action) or facts.damage or facts.effect or lasts:
        return MainAction(
            "Cast" if action.is_spell else "Use", lambda roll: _cast(request, line, action, roll)
        )
    return None


class _Blow(NamedTuple):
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
    if any(blow.needed is None for blow in blows):
        return _undecided(request, line, blows, roll)
    hits: dict[int, list[int | None]] = {}
    for blow in blows:
        if blow.hits and blow.target:
            hits.setdefault(blow.target.creature.id, []).append(_roll_damage(blow.strike, roll))
    count = sum(map(len, hits.values()))
    against = " or ".join(map(str, sorted({blow.needed or 0 for blow in blows})))
    result = "no hit" if not count else "one hit" if count == 1 else f"{count} hits"
    explanation = f"{line.name} rolled {_faces(blows)} against {against}: {result}."
    if unknown := sum(amounts.count(None) for amounts in hits.values()):
        explanation += (
            " Type the damage." if unknown == count else f" The damage of {unknown} is not on record."
        )
    parts = [(spell_who(round, [victim]), _sum(amounts)) for victim, amounts in hits.items()]
    (who, amount), *others = [part for part in parts if part[1]] or parts[:1] or [("", "")]
    more = "".join(f"; {other} {its}" for other, its in others)
    # A lone attacker at a group has hit one of them, and the GM may know better which.
    return WrittenEntry(who, amount + more, "", explanation, selects_who=len(line.who) == 1 < len(targets))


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


def _undecided(request: Request, line: Line, blows: list[_Blow], roll: Roller) -> WrittenEntry:
    """Without a THAC0 and an AC the GM judges each d20, and types the damage of those that hit."""
    thac0, told = request.catalogue.combat.thac0_of(line.row), []
    for blow in blows[:_MOST_SPELLED_OUT]:
        armour = "" if thac0 is None else f"AC {plain(thac0 - blow.face - blow.strike.plus)}"
        reach = {1: "a miss", 20: "a hit"}.get(blow.face, armour)
        damage = _roll_damage(blow.strike, roll) if blow.face > 1 else None
        remark = ", ".join(filter(None, (reach, f"{damage} damage" if damage else "")))
        told.append(f"**{blow.face}** ({remark})" if remark else f"**{blow.face}**")
    victims = {blow.target.creature.id for blow in blows if blow.target}
    who = spell_who(request.round, list(victims)) if len(victims) == 1 else ""
    more = "…" * (len(blows) > _MOST_SPELLED_OUT)
    return WrittenEntry(who, explanation=f"{line.name} rolled {', '.join(told)}{more}. Type what hits.")


def _cast(request: Request, line: Line, action: Action, roll: Roller) -> WrittenEntry:
    round, facts, level = request.round, action.spell or SpellFacts(), caster_level(line.row)
    targets = [member.creature.id for member in round.creatures_targeted(line.turn.targets)]
    damage = spell_damage(line.row, action) if action.is_spell else own_damage(line.row, action)
    if not targets and facts.area == "caster" and not damage:
        targets = list(line.who)
    # With no target yet, it may be any of the caster's foes.
    victims = [round.member(each).row for each in targets] or [
        row for row in round.rows if row.side != line.side.id
    ]
    can_save = all(request.catalogue.combat.saves_of(row).spell for row in victims)
    who, explanation = spell_who(round, targets), ""
    if damage:
        dice = _ALL_HIT_POINTS if damage == "all" else Strike(damage.removeprefix("+")).dice
        dice = dice if "level" not in damage and is_amount(dice) else ""
        explanation = (
            "" if dice else f"It does {damage}. Give {line.name} a level in Details, or type the amount."
        )
        words = (_burn_word(action, victims), "save" * (facts.save == "half" and can_save))
        amount, rest = ("+" + dice, "") if heals(action) else (dice, " ".join(filter(None, words)))
        return WrittenEntry(who, amount, rest, explanation, selects_who=True)
    rounds = duration_in_rounds(action.duration, level, roll)
    if rounds is None and is_timed(action.duration):
        explanation = f"It lasts {action.duration}. Give {line.name} a level in Details, or type the rounds."
    effect = (
        effect_of_spell(request, action).name,
        str(rounds or ""),
        "save" * (facts.save == "negates" and can_save),
    )
    return WrittenEntry(who, "", " ".join(filter(None, effect)), explanation, selects_who=True)


def _burn_word(action: Action, victims: list[Row]) -> str:
    """Only where a troll is there to mind."""
    found = _BURNS.search(action.name) if any(row.like_troll for row in victims) else None
    return "" if not found else "acid" if found[0].lower() == "acid" else "fire"
