"""The entries that a spell, an item or a monster's touch writes."""

import re
from collections.abc import Iterator, Sequence

from ..catalogue.combat_tables import caster_level
from ..catalogue.spell_effects import (
    MOST_IMAGES,
    PARALYSIS_ROUNDS,
    STONESKIN,
    SUMMONED,
    TOUCHES,
    Touch,
    summons,
)
from ..display.lines import Line
from ..display.turn_card import spell_damage
from ..engine.spell_numbers import duration_in_rounds, is_timed, spell_effect
from ..engine.turn_numbers import Strike, own_damage, saves_needed
from ..state.action import Action, SpellFacts
from ..state.dice import Roller, is_amount, read_amount
from ..state.names import names, singular
from ..state.roster import Row
from ..state.round import Event
from ..state.value import replace
from .effect_verbs import FROM_NEXT_ROUND, effect_of_spell
from .hit_point_verbs import burn_word, heals
from .request import BLANK, Request, WrittenEntry
from .who import spell_who

_ALL_HIT_POINTS = "999"  # healing stops at the maximum


def cast(request: Request, line: Line, action: Action, roll: Roller) -> WrittenEntry:
    round, facts = request.round, action.spell or SpellFacts()
    if summons(action):
        return _summoning(line, action, roll)
    targets = [member.creature.id for member in round.creatures_targeted(line.turn.targets)]
    damage = spell_damage(line.row, action) if action.is_spell else own_damage(line.row, action)
    if not targets and facts.area == "caster" and not damage:
        targets = list(line.who)
    # With no target yet, it may be any of the caster's foes.
    victims = targets or [id for id, each in round.members.items() if each.row.side != line.side.id]
    if damage:
        written = _damage(replace(request, who=victims), line, action, damage)
    else:
        written = _effect(request, line, action, roll)
    written = replace(written, who=spell_who(round, targets), selects_who=True)
    if damage and action.is_breath:
        return _with_save(request, written, victims, "breath", halves=True)
    has_save = facts.save == "negates" or (facts.save == "half" and damage and not heals(action))
    if has_save:
        return _with_save(request, written, victims, "spell", facts.save == "half")
    foes = (row for row in replace(request, who=victims).rows if row.side != line.side.id)
    is_hostile = (
        action.is_spell and (damage or targets) and not heals(action) and " then " not in written.rest
    )
    if is_hostile and any(row.magic_resistance for row in foes):
        return replace(written, rest=f"{written.rest} mr".strip())
    return written


def _summoning(line: Line, action: Action, roll: Roller) -> WrittenEntry:
    rounds = duration_in_rounds(action.duration, caster_level(line.row), roll)
    advice = "Type what comes, as in “4 orc”."
    if not rounds and is_timed(action.duration):
        advice += f" Add the rounds at the end: it lasts {action.duration}."
    return WrittenEntry("+", BLANK, f"{line.side.name.lower()} {SUMMONED} {rounds or ''}".strip(), advice)


def _damage(request: Request, line: Line, action: Action, damage: str) -> WrittenEntry:
    dice = _ALL_HIT_POINTS if damage == "all" else Strike(damage.removeprefix("+")).dice
    is_known = "level" not in damage and is_amount(dice)
    amount, explanation = (dice, "") if is_known else (BLANK, f"It does {damage}; {line.name} has no level.")
    if heals(action):
        return WrittenEntry("", f"+{amount}", explanation=explanation)
    left, rest = spell_effect(action), burn_word(action, request.rows)
    if left.running and (rounds := left.gain(caster_level(line.row))):
        rest = f"acid then acid {left.running}/round {rounds} {FROM_NEXT_ROUND}"
    return WrittenEntry("", amount, rest, explanation or "Clear it on a miss." * left.aimed_as_fighter)


def _effect(request: Request, line: Line, action: Action, roll: Roller) -> WrittenEntry:
    level, left, name = caster_level(line.row), spell_effect(action), effect_of_spell(request, action).name
    rounds, explanation = str(duration_in_rounds(action.duration, level, roll) or ""), ""
    if not rounds and is_timed(action.duration):
        rounds, explanation = BLANK, f"It lasts {action.duration}; {line.name} has no level."
    if left.temp_hp and rounds != BLANK:
        return WrittenEntry("", left.temp_hp, f"{rounds} then {name} {rounds}", lead="temp")
    if left.temp_hp:
        name = f"temp {left.temp_hp}"
    if left.charges:
        count = read_amount(left.charges).roll(roll) + left.gain(level)
        name += f" x{count if name == STONESKIN else min(count, MOST_IMAGES)}"
        explanation = explanation or f"{line.name} has no level, so add its share to the count." * (not level)
    return WrittenEntry("", rounds, explanation=explanation, lead=name)


def _with_save(
    request: Request, written: WrittenEntry, victims: Sequence[int], danger: str, halves: bool
) -> WrittenEntry:
    """The players roll their own saves, so `save` is left out where it would be theirs alone."""
    round, combat = request.round, request.catalogue.combat
    written = replace(written, save=danger, save_halves=halves)
    if victims and all(round.side_of(each).players for each in victims):
        needs = saves_needed(round, victims, danger, combat)
        advice = "Add “half” and who made it." if halves else "Name only those who fail."
        told = (written.explanation, f"Saves needed: {needs}." * bool(needs), advice)
        return replace(written, explanation=" ".join(filter(None, told)))
    if all(saves_needed(round, members, danger, combat) for members in round.by_row(victims).values()):
        return replace(written, rest=f"{written.rest} {written.save_word}".strip())
    return written


def saves_after_hits(request: Request) -> Iterator[tuple[str, WrittenEntry]]:
    """For each victim of a paralysing, poisonous or petrifying hit in this step: a label and the entry."""
    round, due = request.round, dict[tuple[int, Touch], Row]()
    for entry in (each for each in round.log if round.started and each.at == round.place):
        if entry.event is Event.DAMAGE and entry.by and entry.by[0] in round.members:
            row = round.member(entry.by[0]).row
            special = re.sub(r"(immun|resist)[^;]*", "", row.special.lower())
            touches = (touch for start, touch in TOUCHES.items() if start in special)
            due |= {(victim, touch): row for touch in touches for victim in entry.who}
        elif entry.event in (Event.ROLL, Event.EFFECT):
            due = {
                (victim, touch): row
                for (victim, touch), row in due.items()
                if victim not in entry.who or not (touch.danger in entry.text or touch.effect in entry.text)
            }
    for (victim, touch), row in due.items():
        if victim in round.members and round.member(victim).creature.in_fight:
            rounds = (
                PARALYSIS_ROUNDS.get(singular(row.kind or row.name).lower(), BLANK) if touch.is_timed else ""
            )
            written = WrittenEntry(spell_who(round, [victim]), rounds, lead=touch.effect)
            label = f"{names(round, [victim])}: save against {touch.danger}"
            yield label, _with_save(request, written, [victim], touch.danger, halves=False)
