"""What a half-typed entry may become."""

import re

from ..catalogue.monsters import search_monsters, spoken_name
from ..catalogue.tables import Catalogue, matches
from ..engine.effects import COMMON_EFFECTS
from ..state.round import Round
from ..state.value import Refused
from .entries import LONGEST_ENTRY, WORDS
from .who import read_who, split_off_who


def completions(text: str, round: Round, catalogue: Catalogue) -> list[str]:
    """Whole entries, the likeliest first."""
    if not text.strip() or len(text) > LONGEST_ENTRY:
        return []
    try:
        typed, endings = _endings(text, round, catalogue)
    except Refused:
        return []
    start = text[: len(text) - len(typed)]
    return [start + ending for ending in dict.fromkeys(endings) if ending.casefold() != typed.casefold()]


def _endings(text: str, round: Round, catalogue: Catalogue) -> tuple[str, list[str]]:
    """The part being typed, and what could stand in its place."""
    if adding := re.fullmatch(r"\+ *(?:[0-9][0-9d+]* +)?([^\W\d].*)", text):
        return adding[1], [spoken_name(monster) for monster in search_monsters(catalogue, adding[1])]
    who_text, declaring, action = text.partition(":")
    if ">" in action or not (declaring or " " in text.rpartition(",")[2].lstrip()):
        typed = re.split(r"[>,;]", text)[-1].lstrip()
        return typed, [row.name for row in round.rows if typed[:1].isalpha() and matches(typed, row.name)]
    if declaring:
        row = round.member(read_who(round, who_text.strip(), lambda _: True)[0]).row
        return action.lstrip(), [
            each.label for each in catalogue.suggest_actions(action, (row.usual, *row.actions))
        ]
    who_text, what = split_off_who(round, " ".join(text.split()))
    if not what or not text.endswith(what):
        return "", []
    who = (round.member(creature).creature for creature in read_who(round, who_text, lambda _: True))
    known = [f"-{effect.name}" for creature in who for effect in creature.effects]
    return what, [word for word in (*WORDS, *COMMON_EFFECTS, *known) if word.startswith(what.lower())]
