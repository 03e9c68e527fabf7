"""A caster's spells in a stat block: `Spells (2/1): 1st—sleep, magic missile (x2); 2nd—web`."""

import re
from itertools import takewhile

from ..model.catalogue.action_lists import match_action_list
from ..model.catalogue.resolver import Fit
from ..model.catalogue.tables import Catalogue
from ..model.state.action import Action, Kind
from ..model.state.value import Refused
from .labels import fields_in
from .notation import caster, is_nothing

_LIST = re.compile(r"(?:\bSpells?\b[^\n:.;]{0,40}|\bspells)[*_]*:(.{0,2000})", re.S)
_END = re.compile(r"\n[-*_•> ]*(?:Equipment|Special|S[AD]\b)|\.\s+[A-Z](?![a-z]+[- ][Ll]evel|evel)")
_MOST_WORDS = 6


def spells_in(text: str, character_class: str, catalogue: Catalogue) -> tuple[list[Action], list[str]]:
    """The spells, and the names of those that the tables do not have in full."""
    listed = _LIST.search(text)
    if not listed:
        return [], []
    unwrapped = re.sub(r"\n(?=[a-z])", " ", re.sub(r"[*_]", "", _END.split(listed[1])[0]))
    # The next statistic ends the list.
    parts = takewhile(lambda part: not fields_in(part) - {"spells"}, re.split(r"[;|\n]", unwrapped))
    try:
        meanings = match_action_list(catalogue, "\n".join(parts), caster(character_class))
    except Refused:
        return [], ["all of them"]
    spells, doubtful = [], []
    for action, fit in meanings:
        if is_nothing(action.name) or not action.name[0].isalpha() or len(action.name.split()) > _MOST_WORDS:
            continue
        if not action.is_spell:
            name = action.name[0].upper() + action.name[1:]
            action, fit = Action(name, Kind.SPELL, uses=action.uses or 1), Fit.UNKNOWN
        spells.append(action)
        doubtful += [action.name] * (fit in (Fit.GUESSED, Fit.UNKNOWN))
    return spells, doubtful
