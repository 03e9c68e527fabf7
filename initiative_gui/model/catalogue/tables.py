"""The weapons, spells, items and monsters that can be named, and finding them as people write them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property, lru_cache

from ..state import limits
from ..state.action import NATURAL, NO_ACTION, TURN_UNDEAD, Action, Kind, read_rate, read_size, read_time
from ..state.names import singular
from ..state.value import Refused, Value, replace
from .combat_tables import CombatTables
from .effects import EffectTable

PLAIN_ACTIONS = ("Move", "Charge", "Parry", "Withdraw", "Flee")
THROWN = " (thrown)"

_PLUS = re.compile(
    r"^([+-]) ?([0-9]{1,2}) ?(?!-|h\b|hand)(?=[^\W\d])|[ ,]*\(?([+-]) ?([0-9]{1,2})\)?(?= \(|$)", re.I
)
_SCROLL = re.compile(r"scroll(?: of |: ?| )\(?(.+?)\)?|(.+?),? \(?scroll\)?", re.I)
_OTHER_NAMES = {
    "bastardsword": "Bastard sword (one-handed)",
    "breath": "Breath weapon",
    "turn": "Turn undead",
}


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


class Item(Value, frozen=True):
    name: str
    speed: int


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


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    """The words of a name, whatever its case, accents and punctuation."""
    bare = unicodedata.normalize("NFKD", text.casefold().replace("&", " and "))
    return tuple(re.findall(r"[^\W_]+", re.sub(r"['’‘`\u0300-\u036f]", "", bare)))


def _key(text: str) -> str:
    joined = "".join(words(text))
    return re.sub(r"(2|two)(handed|hand|h)(?=sword|bastard|$)", "twohanded", joined).replace(
        "1handed", "onehanded"
    )


def matches(typed: str, name: str) -> bool:
    """Whether each typed word starts some word of the name, or all of them run together start the name."""
    wanted, own = words(typed), words(name)
    return "".join(own).startswith("".join(wanted)) or all(
        any(w.startswith(each) for w in own) for each in wanted
    )


def _weapon_actions(weapon: Weapon) -> list[Action]:
    action = Action(weapon.name, Kind.WEAPON, weapon.speed, base=weapon.name)
    shot = replace(action, missile=True, rate=str(read_rate(weapon.rate_of_fire or "1")))
    if weapon.kind == "missile":
        return [shot]
    return [action, replace(shot, name=weapon.name + THROWN)] if "thrown" in weapon.kind else [action]


def _spell_action(spell: Spell, marked: bool) -> Action:
    speed, rounds = (None, 0) if spell.casting_time == "special" else read_time(spell.casting_time)
    name = f"{spell.name} ({spell.caster})" if marked else spell.name
    return Action(name, Kind.SPELL, speed, rounds, duration=spell.duration, base=spell.name)


class Catalogue:
    def __init__(
        self,
        weapons: Iterable[Weapon],
        spells: Iterable[Spell],
        items: Iterable[Item],
        monsters: Iterable[Monster],
        situations: Iterable[str],
        effects: EffectTable,
        combat: CombatTables,
    ) -> None:
        self.effects, self.combat = effects, combat
        self.weapons, self.items, self.situations = tuple(weapons), tuple(items), tuple(situations)
        self._spells, self._monsters = spells, monsters  # the long tables are read when first wanted

    @cached_property
    def spells(self) -> tuple[Spell, ...]:
        return tuple(self._spells)

    @cached_property
    def monsters(self) -> tuple[Monster, ...]:
        return tuple(self._monsters)

    @cached_property
    def _spell_actions(self) -> list[tuple[Spell, Action]]:
        """A spell that both casters have is the wizard's unless it is marked."""
        taken = {spell.name for spell in self.spells if spell.caster == "wizard"}
        marked = (s.name in PLAIN_ACTIONS or (s.caster != "wizard" and s.name in taken) for s in self.spells)
        return [(spell, _spell_action(spell, mark)) for spell, mark in zip(self.spells, marked, strict=True)]

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        """In the order in which a dropdown offers them."""
        return (
            NATURAL,
            *(action for weapon in self.weapons for action in _weapon_actions(weapon)),
            *sorted((action for _, action in self._spell_actions), key=lambda action: action.name),
            *(Action(item.name, Kind.ITEM, item.speed, base=item.name) for item in self.items),
            TURN_UNDEAD,
            *map(Action, PLAIN_ACTIONS),
        )

    @cached_property
    def _by_key(self) -> dict[str, Action]:
        found = {_key(f"{spell.name} {spell.caster}"): action for spell, action in self._spell_actions}
        found |= {_key(action.name): action for action in self.actions}
        for action in self.actions:
            if action.missile and not action.name.endswith(THROWN):
                found.setdefault(_key(action.name + THROWN), action)
        found["naturalattack"] = NATURAL
        return {key: found[_key(name)] for key, name in _OTHER_NAMES.items() if _key(name) in found} | found

    def _named(self, text: str) -> Action | None:
        noun, _, adjective = text.partition(",")
        first, _, rest = text.partition(" ")
        spellings = [text, f"{adjective} {noun}", f"{rest} {first}" if first.lower() == "thrown" else text]
        if found := next(
            (self._by_key[key] for each in spellings if (key := _key(each)) in self._by_key), None
        ):
            return found
        one = self._by_key.get(_key(singular(text)))
        return one if one and one.kind in (Kind.WEAPON, Kind.ITEM) else None

    def find_action(self, text: str) -> Action | None:
        """The action named in full: `longsword +2`, `Sword, long`, `Natural (L)`, `Scroll of Fly`."""
        text = " ".join(text.replace("−", "-").split())
        if len(text) > limits.NAME_LENGTH:
            return None
        if (plus := _PLUS.search(text)) and (weapon := self._named(_PLUS.sub("", text, count=1))):
            bonus = int("".join(part or "" for part in plus.groups()))
            return replace(weapon, plus=bonus) if weapon.kind is Kind.WEAPON else weapon
        if found := self._named(text):
            return found
        if natural := re.fullmatch(r"natural(?: attack)?[ ,]*\(?([a-z]+)\)?", text, re.I):
            return replace(NATURAL, size=read_size(natural[1]))
        if (scroll := _SCROLL.fullmatch(text)) and (
            spell := self.find_action(_closed(scroll[1] or scroll[2]))
        ):
            return replace(spell, name=f"Scroll of {spell.name}") if spell.is_spell else None
        # A Wand of Fire is as fast as any wand.
        item = self._named(text.lower().partition(" of ")[0])
        return replace(item, name=text) if item and item.kind is Kind.ITEM else None

    def read_action(self, text: str, own: Iterable[Action] = ()) -> Action:
        """The creature's own action of that name, the tables', or plain text. Quotes force plain text."""
        if not text.strip():
            return NO_ACTION
        name = limits.read_name(text, "An action")
        if len(name) > 2 and name[0] in '"“' and name[-1] in '"”':
            return Action(name[1:-1])
        known = {action.label.casefold(): action for action in own}
        found = known.get(name.casefold()) or self.find_action(name) or Action(name)
        return known.get(found.label.casefold(), found)

    def suggest_actions(self, text: str, own: Iterable[Action] = ()) -> list[Action]:
        """What a half-typed action may be: an exact match, the creature's own, then the tables'."""
        own = [action for action in own if action != NO_ACTION]
        plus = _PLUS.search(text)
        typed = _PLUS.sub("", text, count=1)
        candidates = [action for action in self.actions if matches(typed, action.name)]
        if start := _key(typed):  # in a fight, "magic mi" is Magic Missile and not the hour-long Magic Mirror
            candidates.sort(key=lambda action: (not _key(action.name).startswith(start), bool(action.rounds)))
        if plus:
            bonus = int("".join(part or "" for part in plus.groups()))
            candidates = [replace(action, plus=bonus) for action in candidates if action.kind is Kind.WEAPON]
        try:
            exact = self.find_action(text) if text.strip() else None
        except Refused:
            exact = None
        mine = {action.label: action for action in own}
        ordered = [
            *([exact] if exact else []),
            *(each for each in own if matches(text, each.label)),
            *candidates,
        ]
        return list({action.label: mine.get(action.label, action) for action in ordered}.values())

    def read_situation(self, text: str) -> str:
        """`Wading or slippery` for that, `wading` or `slippery`."""
        wanted = words(text)
        found = [name for name in self.situations if wanted and all(matches(word, name) for word in wanted)]
        if len(found) != 1:
            raise Refused(f"“{text.strip()[:40]}” is not a situation. They are {', '.join(self.situations)}.")
        return found[0]

    def read_situations(self, text: str) -> tuple[str, ...]:
        """Several, parted by commas or semicolons."""
        names = (name for name in re.split("[,;]", text) if name.strip())
        return tuple(dict.fromkeys(map(self.read_situation, names)))


def _closed(text: str) -> str:
    return text + ")" if text.count("(") > text.count(")") else text
