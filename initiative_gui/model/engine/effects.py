"""Effects: what their names mean, how long they run, and which ones a spell offers."""

import re
from typing import NamedTuple

from ..state.action import ROUNDS_IN, Kind
from ..state.board import Status
from ..state.dice import Roller, read_throw
from ..state.names import names
from ..state.roster import HASTED, SLOWED, Effect
from ..state.round import Round

PUTS_OUT = ("asleep", "held", "paralysed", "stunned", "unconscious")
COMMON_EFFECTS = (*PUTS_OUT, "hasted", "slowed", "blessed", "blinded", "charmed", "invisible", "poisoned")
_SITUATIONS = {"hasted": HASTED, "slowed": SLOWED}
_OTHER_SPELLINGS = {
    "sleep": "asleep", "sleeping": "asleep", "paralyzed": "paralysed", "stun": "stunned",
    "haste": "hasted", "slow": "slowed", "hold person": "held", "hold monster": "held",
    "hold animal": "held", "hold undead": "held", "hold plant": "held",
}  # fmt: skip
_DURATION_TERM = re.compile(r"(\S+) (round|turn|hour|day)s?(?:/(?:([1-9][0-9]?) )?(level)s?)?")


def effect_name(text: str) -> str:
    name = " ".join(text.lower().split())
    return _OTHER_SPELLINGS.get(name, name)


def new_effect(text: str) -> Effect:
    name = effect_name(text)
    return Effect(name, puts_out=name in PUTS_OUT, situation=_SITUATIONS.get(name, ""))


def last_round(round: Round, effect: Effect) -> int | None:
    """The number of the last round that the effect covers. A free round counts, but has no number."""
    return None if effect.left is None else round.number + effect.left - 1 - bool(round.free)


def through(round: Round, effect: Effect) -> str:
    """`through round 7`"""
    if effect.left is None:
        return ""
    return (
        "through this round"
        if round.free and effect.left == 1
        else f"through round {last_round(round, effect)}"
    )


class Running(NamedTuple):
    effect: Effect
    who: tuple[int, ...]
    bearers: str


def running_effects(round: Round) -> list[Running]:
    """One line for each effect and length. A whole side goes by its name."""
    bearers: dict[tuple[str, int | None], tuple[Effect, list[int]]] = {}
    for row in round.rows:
        for creature in row.members:
            for effect in creature.effects if creature.is_present else ():
                bearers.setdefault((effect.name, effect.left), (effect, []))[1].append(creature.id)
    return [Running(effect, tuple(who), _side_or_names(round, who)) for effect, who in bearers.values()]


def _side_or_names(round: Round, who: list[int]) -> str:
    side = round.side_of(who[0])
    rows = round.rows_of(side.id)
    present = {member.id for row in rows for member in row.members if member.is_present}
    whole_side = len(rows) > 1 and len(present) > 1 and present == set(who)
    return side.name if whole_side else names(round, who)


def duration_in_rounds(duration: str, level: int, roll: Roller) -> int | None:
    """A spell's duration for a caster of that level; None if it is instant, permanent or special."""
    total = 0
    for term in duration.lower().split(" + "):
        match = _DURATION_TERM.fullmatch(term.strip())
        if not match:
            return None
        amount, unit, levels, per_level = match.groups()
        times = max(1, level // int(levels or 1)) if per_level else 1
        total += read_throw(amount).roll(roll) * ROUNDS_IN[unit] * times
    return total


class SpellDuration(NamedTuple):
    """A spell that has gone off, whose duration the GM may want to set running."""

    caster: int
    effect: str
    duration: str
    level: int | None
    targets: tuple[int, ...]

    def rounds(self, roll: Roller) -> int | None:
        if self.level is None and "level" in self.duration:
            return None
        return duration_in_rounds(self.duration, self.level or 1, roll)


def offers(round: Round) -> list[SpellDuration]:
    """For the spells of the current step."""
    found: dict[tuple[int, str], SpellDuration] = {}
    for turn in round.current_step.turns if round.current_step else ():
        if turn.kind is Kind.SPELL and turn.status in (Status.WAITING, Status.DONE):
            row, caster, _ = round.member(turn.creature)
            spell = caster.action
            if spell.label == turn.action and _DURATION_TERM.match(spell.duration.lower()):
                name = effect_name(re.sub(r"^Scroll of | \((priest|wizard)\)$", "", spell.name))
                hit_dice = re.match(r"[0-9]{1,2}\b", row.hd)
                level = max(row.levels, default=0) or (int(hit_dice[0]) if hit_dice else None)
                found.setdefault(
                    (row.id, name), SpellDuration(caster.id, name, spell.duration, level, turn.targets)
                )
    return list(found.values())
