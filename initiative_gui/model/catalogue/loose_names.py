"""What GMs type in place of the tables' names. Case, punctuation and a plural count for nothing."""

from collections.abc import Mapping
from functools import lru_cache

from ..state.names import singular
from .words import words

# The creature's own attack: any, one in melee, one at range.
ATTACK = ("attack", "att", "atk", "fight", "hit", "strike", "weapon")
MELEE = (
    "melee", "melee attack", "stab", "slash", "swing", "chop", "hack", "smash",
    "thrust",
)  # fmt: skip
MISSILE = (
    "shoot", "shot", "fire", "loose", "missile", "missile attack", "ranged", "ranged attack", "throw",
)  # fmt: skip

# These mean themselves, though the name of a spell starts so or has them in it.
EVERYDAY = (
    "acid", "aim", "back", "ball", "bar", "bind", "blade", "block", "break", "call", "cast", "change",
    "chase", "climb", "close", "come", "cover", "crush", "dead", "defend", "delay", "dig", "disarm", "dive",
    "do", "dodge", "door", "drag", "drain", "draw", "drop", "duck", "fall", "find", "flank", "follow",
    "free", "gaze", "get", "give", "go", "grab", "grapple", "guard", "help", "hide", "item", "jump", "keep",
    "lay", "leap", "lift", "load", "lock", "look", "mount", "net", "no", "none", "oil", "open", "out",
    "pass", "pick", "poison", "pray", "protect", "pull", "push", "read", "ready", "reload", "rest", "ride",
    "rock", "rope", "run", "search", "sheathe", "shout", "sing", "sit", "sneak", "speak", "spell", "spit",
    "stand", "stay", "steal", "step", "stone", "stop", "stun", "swap", "switch", "take", "talk", "touch",
    "trap", "trip", "use", "wait", "walk", "watch", "water",
)  # fmt: skip

# Single words, wherever they stand.
SPELLINGS = {
    "colour": "color", "comp": "composite", "grey": "gray", "hvy": "heavy", "lt": "light",
    "xbow": "crossbow",
}  # fmt: skip

# Names that are no weapon's in the table, with the likeliest one. Importing looks for these in running text.
WEAPONS = {
    "arrow": "Short bow", "axe": "Battle axe", "bow": "Short bow", "composite bow": "Composite short bow",
    "crossbow": "Light crossbow", "cudgel": "Club", "cutlass": "Scimitar", "flail": "Footman's flail",
    "great sword": "Two-handed sword", "2 h sword": "Two-handed sword",
    "2 handed sword": "Two-handed sword", "bastard sword": "Bastard sword (one-handed)",
    "hammer": "Warhammer", "hatchet": "Hand axe", "pick": "Footman's pick", "pike": "Awl pike",
    "sabre": "Scimitar", "saber": "Scimitar", "staff": "Quarterstaff", "sword": "Long sword",
    "throwing axe": "Hand axe (thrown)",
}  # fmt: skip

# What may stand before one of those. Any other word may be a slip, as in `shrot sword`.
ADJECTIVES = (
    "bronze", "cursed", "dwarven", "elven", "enchanted", "flaming", "holy", "iron", "magic", "magical", "old",
    "poisoned", "rusty", "silver", "silvered", "steel", "stone", "vorpal", "wooden",
)  # fmt: skip

# Short names that count only when they are all that was typed.
ACTIONS = {
    "1h bastard sword": "Bastard sword (one-handed)", "2h bastard sword": "Bastard sword (two-handed)",
    "2h": "Two-handed sword", "2hs": "Two-handed sword", "two hander": "Two-handed sword",
    "claymore": "Two-handed sword", "ax": "Battle axe", "battle ax": "Battle axe", "bolt": "Light crossbow",
    "quarrel": "Light crossbow", "x bow": "Light crossbow", "ls": "Long sword", "ss": "Short sword",
    "breathe": "Breath weapon", "drink": "Potion", "quaff": "Potion", "ccw": "Cure Critical Wounds",
    "charm": "Charm Person", "clw": "Cure Light Wounds", "csw": "Cure Serious Wounds",
    "cure": "Cure Light Wounds", "cure wounds": "Cure Light Wounds", "dispel": "Dispel Magic",
    "fb": "Fireball", "healing": "Cure Light Wounds", "hold": "Hold Person", "mm": "Magic Missile",
    "silence": "Silence, 15' Radius", "great axe": "Battle axe",
}  # fmt: skip

# The kind whose figures a typed newcomer takes. It keeps the name that was typed.
MONSTERS = {
    "ant": "Giant ant", "ape": "Carnivorous ape", "archer": "Soldier", "bear": "Brown bear",
    "beetle": "Fire beetle", "boar": "Wild boar", "brigand": "Bandit", "buccaneer": "Pirate",
    "cat": "Domestic cat", "centipede": "Giant centipede", "city guard": "Soldier", "city watch": "Soldier",
    "commoner": "Peasant", "crab": "Giant crab", "dark elf": "Drow", "dire rat": "Giant rat",
    "dog": "Wild dog", "dwarf": "Hill dwarf", "frog": "Giant frog", "giant": "Hill giant",
    "giant snake": "Giant constrictor snake", "gob": "Goblin", "gobbo": "Goblin", "griffin": "Griffon",
    "guard": "Soldier", "guardsman": "Soldier", "hawk": "Large hawk", "highwayman": "Bandit",
    "hob": "Hobgoblin", "hobgob": "Hobgoblin", "horse": "Riding horse", "illithid": "Mind flayer",
    "lizardfolk": "Lizard man", "man at arms": "Soldier", "men at arms": "Soldier", "merc": "Mercenary",
    "outlaw": "Bandit", "robber": "Bandit", "scorpion": "Large scorpion", "skelly": "Skeleton",
    "snake": "Poisonous snake", "specter": "Spectre", "spider": "Large spider", "toad": "Giant toad",
    "town guard": "Soldier", "town watch": "Soldier", "trog": "Troglodyte", "villager": "Peasant",
    "war horse": "Medium war horse", "warg": "Worg", "watchman": "Soldier",
}  # fmt: skip


def respelled(text: str) -> str:
    """`heavy crossbow +1` for `hvy xbow +1`."""
    return " ".join(SPELLINGS.get(loose_key(word), word) for word in text.split())


@lru_cache(maxsize=4096)
def loose_key(text: str) -> str:
    return "".join(word if len(word) < 4 else singular(word) for word in words(text))


def look_up(names: Mapping[str, str], text: str) -> str | None:
    wanted = loose_key(text)
    return next((full for name, full in names.items() if loose_key(name) == wanted), None)
