"""A line of each table, and the actions that it gives."""

import re

from ..state.action import Action, Kind, SpellFacts, read_rate, read_time
from ..state.value import Value, replace

THROWN = " (thrown)"


class Weapon(Value, frozen=True):
    name: str
    speed: int
    size: str = "M"
    kind: str = "melee"  # melee, missile or melee/thrown
    rate_of_fire: str = ""
    damage_sm: str = ""
    damage_l: str = ""


class Spell(Value, frozen=True):
    name: str
    caster: str  # wizard or priest
    level: int
    casting_time: str
    duration: str = ""
    components: str = ""
    range: str = ""
    area: str = ""
    save: str = ""
    damage: str = ""
    effect: str = ""
    rare: bool = False  # not in the Player's Handbook, so offered after those that are


class Item(Value, frozen=True):
    name: str
    speed: int
    consumed: bool = True


class Monster(Value, frozen=True):
    name: str
    size: str = "M"
    ac: int | None = None
    hit_dice: str = ""
    thac0: int | None = None
    attacks: int = 1
    damage: str = ""
    morale: int | None = None
    move: str = ""
    xp: int | None = None
    also_named: str = ""
    weapons: str = ""  # parted by semicolons, the usual one first
    armed_damage: str = ""  # with the usual weapon, whose own dice are `weapon`
    initiative: str = ""  # added to a 2e total, or `last`
    magic_resistance: int | None = None
    regenerates: int | None = None
    like_troll: bool = False
    special: str = ""

    @property
    def weapon_names(self) -> list[str]:
        return [name.strip() for name in re.split("[;,]", self.weapons) if name.strip()]


def weapon_actions(weapon: Weapon) -> list[Action]:
    small, large = weapon.damage_sm, weapon.damage_l
    dice = (small or large, large or small) if small or large else None
    action = Action(weapon.name, Kind.WEAPON, weapon.speed, base=weapon.name, weapon_damage=dice)
    shot = replace(action, missile=True, rate=str(read_rate(weapon.rate_of_fire or "1")))
    if weapon.kind == "missile":
        return [shot]
    return [action, replace(shot, name=weapon.name + THROWN)] if "thrown" in weapon.kind else [action]


def spell_action(spell: Spell, marked: bool) -> Action:
    speed, rounds = (None, 0) if spell.casting_time == "special" else read_time(spell.casting_time)
    name = f"{spell.name} ({spell.caster})" if marked else spell.name
    facts = SpellFacts(spell.range, spell.area, spell.save, spell.damage, spell.effect)
    return Action(name, Kind.SPELL, speed, rounds, duration=spell.duration, base=spell.name, spell=facts)


def item_action(item: Item) -> Action:
    return Action(item.name, Kind.ITEM, item.speed, base=item.name, consumed=item.consumed)
