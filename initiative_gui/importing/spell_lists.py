"""A caster's spells: `Spells (2/1): 1st—sleep, magic missile (x2); 2nd—web`."""

import re

from ..model.catalogue.combat_tables import class_levels
from ..model.catalogue.tables import Catalogue
from ..model.state.roster import Row
from ..model.state.value import Refused
from .labels import fields_in
from .notation import is_nothing, split_uses

_LIST = re.compile(r"(?:\bSpells?\b[^\n:.;]{0,40}|\bspells)[*_]*:(.{0,2000})", re.S)
_SPELL_LEVEL = re.compile(
    r"\b(?:\d(?:st|nd|rd|th)(?:[- ]level)?|(?:first|second|third|[a-z]{3,5}th)[- ]level|level \d|\d(?=:))"
    r"(?: spells?)?(?: ?\(\d+\))?[*_ ]*[-–—:)]*",
    re.I,
)
_END = re.compile(r"\n[-*_•> ]*(?:Equipment|Special|S[AD]\b)|\.\s+[A-Z](?![a-z]+[- ][Ll]evel|evel)")
_MOST_WORDS = 6


def spells_in(text: str, character_class: str, catalogue: Catalogue) -> tuple[list[str], list[str]]:
    """Each as the `actions` column takes it, and the names among them that no table has."""
    listed = _LIST.search(text)
    if not listed:
        return [], []
    groups = {group for group, _ in class_levels(Row("", character_class=character_class, level=1))}
    is_priest = "priest" in groups and "wizard" not in groups
    spells, unknown = [], []
    # A comma inside brackets parts nothing: `cure light wounds (x2, one cast)`.
    parts = re.findall(r"(?:[^,;|()]|\([^()]*\))+", _SPELL_LEVEL.sub("|", _END.split(listed[1])[0]))
    for part in parts:
        name, uses = split_uses(
            re.sub(r"^(?:and )", "", " ".join(re.sub(r"[*_•]", "", part).split()).strip(" .-–—:"))
        )
        if is_nothing(name) or not re.match(r"[^\W\d]{2}", name):
            continue
        spell = _spell_called(name, is_priest, catalogue)
        if not spell and (fields_in(part) or len(name.split()) > _MOST_WORDS):
            break  # the next statistic, or prose
        unknown += [name] * (not spell)
        written = spell or f"{name[0].upper()}{name[1:]} [kind: spell]"
        spells.append(
            f"{written} [uses: {uses}]" if not spell and uses else f"{written} x{uses}" if uses else written
        )
    return spells, unknown


def _spell_called(name: str, is_priest: bool, catalogue: Catalogue) -> str:
    for spelling in (f"{name} ({'priest' if is_priest else 'wizard'})", name):
        try:
            if (action := catalogue.find_action(spelling)) and action.is_spell:
                return action.label
        except Refused:
            return ""
    return ""
