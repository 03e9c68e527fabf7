"""The routines that a damage text spells out, as in `1d3/1d3/1d6 or weapon`."""

import re

WEAPON = "weapon"


def alternatives(damage: str) -> list[str]:
    return [each.strip() for each in damage.split(" or ") if each.strip()]


def routine_of(damage: str) -> int:
    """The attacks in its first alternative: seven in `4d6/weapon x6`."""
    repeats = (re.search(r" x([0-9]{1,3})$", part.strip()) for part in damage.split(" or ")[0].split("/"))
    return sum(int(found[1]) if found else 1 for found in repeats)
