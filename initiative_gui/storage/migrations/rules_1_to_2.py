"""Rules from format 1 to format 2, wherever they are stored: the lines of their tables go by codes."""

from .session_parts import Json, rename_field

_CODES = {
    "weapons": {"Percent of speed": "percent"},
    "score": {"Base": "base"},
    "segments": {"In a round": "per-round", "Big switch": "big-switch"},
    "catch-up": {"Bonus": "bonus"},
    "surprise": {"Die": "die", "Surprised up to": "up-to"},
}


def upgrade_rules(rules: Json) -> None:
    for table, numbers in rules["tables"].items():
        for old, new in _CODES.get(table, {}).items():
            rename_field(numbers, old, new)


def upgrade(document: Json) -> None:
    """A house rules file or the settings."""
    if document.get("rules"):
        upgrade_rules(document["rules"])
