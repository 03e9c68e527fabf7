"""What the current card says about a line, so that its turn can be resolved without the book."""

from typing import NamedTuple

from ..catalogue.combat_tables import CombatTables, caster_level, class_levels
from ..engine.effects import effect_label
from ..engine.make_declarations import situations_of
from ..engine.spell_numbers import duration_text, measure_text, spell_dice, spell_effect
from ..engine.turn_numbers import damage_text, hits_on, own_damage, saves_needed
from ..engine.uses import uses_left
from ..state.action import Action, SpellFacts
from ..state.board import plain
from ..state.names import names
from ..state.roster import Row
from ..state.round import Member, Round
from ..state.value import Value, replace
from .lines import Line, action_of

_SAVES = {"none": "no save", "negates": "save negates", "half": "save for half", "special": "save: special"}
_TARGETS_NOTED = 3


class Figure(NamedTuple):
    """`Hits on` `14`. Either part may be blank."""

    label: str
    value: str = ""

    def __str__(self) -> str:
        return f"{self.label} {self.value}".strip()


class TurnCard(Value, frozen=True):
    figures: tuple[Figure, ...] = ()
    notes: tuple[str, ...] = ()  # the action's own, special abilities, and effects on it and its targets
    hits_on: int | None = None
    damage: str = ""


def turn_card(round: Round, line: Line, combat: CombatTables) -> TurnCard:
    """Empty for a fight of bare names."""
    row, action = line.row, action_of(round, line)
    targets = round.creatures_targeted(line.turn.targets)
    rows = list({member.row.id: member.row for member in targets}.values())
    needed, damage, figures = None, own_damage(row, action), list[Figure]()
    if action.is_attack:
        needs = {hits_on(combat, row, action.plus, target) for target in rows}
        needed = needs.pop() if len(needs) == 1 else None
        sizes = dict.fromkeys(
            damage_text(row, action, line.turn.attack, each.size) for each in rows or [Row("")]
        )
        damage = " or ".join(sizes)
        if needed is not None:
            figures.append(Figure("Hits on", str(needed)))
        elif (thac0 := combat.thac0_of(row)) is not None:
            figures.append(Figure("THAC0", plain(thac0) + f", {action.plus:+} to hit" * bool(action.plus)))
        figures += [Figure("" if figures else "Damage", damage.replace("/", " / "))] if damage else []
    elif action.is_spell:
        damage = spell_damage(row, action)
        if spell_effect(action).aimed_as_fighter and (level := caster_level(row)):
            figures.append(_as_a_fighter(combat, row, level, rows))
        figures += _spell_figures(row, action, damage)
    elif damage:
        figures += [Figure("", damage), *[Figure(_SAVES["half"])] * action.is_breath]
    if (left := uses_left(round, row, round.member(line.who[0]).creature, action)) is not None:
        figures.append(Figure(f"{left or 'none'} left"))
    note = action.note[:1].upper() + action.note[1:]
    saves = ""
    if action.spell and action.spell.save in ("half", "negates"):
        saves = saves_needed(round, (each.creature.id for each in targets), "spell", combat)
    elif action.is_breath:
        saves = saves_needed(round, (each.creature.id for each in targets), "breath", combat)
    has_rolls = saves or any(each.label in ("Hits on", "THAC0") for each in figures)
    has_effects = any(each.creature.effects_in_force for each in (*targets, *map(round.member, line.who)))
    notes = (
        note,
        _backstab_reminder(row) if action.is_backstab else "",
        spell_effect(action).remark,
        saves and f"Saves needed: {saves}",
        special_text(row),
        _effects_on(round, line),
        *_about_targets(round, action, targets),
        "Effects are not counted in these numbers" if has_rolls and has_effects else "",
    )
    return TurnCard(tuple(figures), tuple(filter(None, notes)), needed, damage)


def _backstab_reminder(row: Row) -> str:
    level = max((level for group, level in class_levels(row) if group == "rogue"), default=0)
    times = f"×{min(5, 2 + (level - 1) // 4)}" if level else "×2 to ×5 by thief level"
    return f"Backstab: +4 to hit and damage {times}, not counted in these numbers"


def _as_a_fighter(combat: CombatTables, caster: Row, level: int, targets: list[Row]) -> Figure:
    fighter = replace(caster, character_class="Fighter", level=level, hd="", thac0=None)
    needed = hits_on(combat, fighter, 0, targets[0]) if len(targets) == 1 else None
    return Figure("Hits on", str(needed)) if needed else Figure("THAC0", plain(combat.thac0_of(fighter) or 0))


def spell_damage(row: Row, action: Action) -> str:
    """Its own dice, or the table's for the caster's level. Without a level, as the table has them."""
    formula = (action.spell or SpellFacts()).damage
    return action.damage or spell_dice(formula, caster_level(row)) or formula.removeprefix("heal ")


def _spell_figures(row: Row, action: Action, damage: str) -> list[Figure]:
    facts, level = action.spell or SpellFacts(), caster_level(row)
    figures = [Figure("Heals" if facts.damage.startswith("heal") else "", damage)] if damage else []
    is_explained = bool(spell_effect(action).running or spell_effect(action).charges)  # by its remark
    has_save = facts.save in _SAVES and not (is_explained and facts.save == "special")
    figures += [Figure(_SAVES[facts.save])] if has_save else []
    measures = (("range", measure_text(facts.range, level)), ("area", measure_text(facts.area, level)))
    lasts = "" if action.duration == "instant" else duration_text(action.duration, level)
    lasts = "" if is_explained and lasts == "special" else lasts
    return figures + [Figure(label, text) for label, text in (*measures, ("lasts", lasts)) if text]


def special_text(row: Row) -> str:
    regenerates = f"regenerates {row.regenerates}" if row.regenerates else ""
    resistance = f"magic resistance {row.magic_resistance}%" if row.magic_resistance else ""
    text = "; ".join(filter(None, (regenerates, row.special, resistance)))
    return text[:1].upper() + text[1:]


def _conditions(member: Member) -> list[str]:
    creature = member.creature
    labels = (*map(effect_label, creature.effects_in_force), *map(str.lower, situations_of(creature)))
    return list(dict.fromkeys(labels))


def _effects_on(round: Round, line: Line) -> str:
    first, *others = (_conditions(round.member(each)) for each in line.who)
    shared = [label for label in first if all(label in each for each in others)]
    return f"{line.name}: {', '.join(shared)}" if shared else ""


def _about_targets(round: Round, action: Action, targets: list[Member]) -> list[str]:
    """Their effects, and what of their own bears on the blow or the spell."""
    alike: dict[str, list[int]] = {}
    for member in targets:
        row, notes = member.row, _conditions(member)
        if action.is_spell and row.magic_resistance:
            notes.append(f"magic resistance {row.magic_resistance}%")
        notes += [part.strip() for part in row.special.split(";") if action.is_attack and "to hit" in part]
        if notes:
            alike.setdefault(", ".join(notes), []).append(member.creature.id)
    return [f"{names(round, who)}: {text}" for text, who in list(alike.items())[:_TARGETS_NOTED]]
