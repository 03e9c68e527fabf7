"""Reading effects, situations and marks."""

import re
from collections.abc import Iterator

from ..edits import actions, effects
from ..engine.effects import COMMON_EFFECTS, effect_name
from ..engine.planning import procedure_of
from ..state.action import rounds_text
from ..state.dice import read_throw
from ..state.value import Refused
from .request import ParsedEntry, Request, with_dice, without_dice
from .verb import MenuItem, Question

NO_END = "∞"
_HOW_LONG = Question("For how many rounds?", (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30, 60, NO_END))
_EFFECT = re.compile(r"([^\W\d_][^0-9]*?)(?: ([0-9][0-9d+-]*|d[0-9]+)(?: ?(?:r|rds?|rounds?))?)?", re.I)


def read_effect(request: Request, text: str) -> ParsedEntry:
    match, who = _EFFECT.fullmatch(text.removesuffix(NO_END).strip()), request.who
    if not match:
        raise Refused(
            f"“{text[:40]}” is neither an amount, such as 6 or 2d6, nor an effect, such as asleep 15."
        )
    effect, throw = effect_name(match[1]), read_throw(match[2]) if match[2] else None
    if throw and throw.count:
        name = f"{request.named}: {effect}"
        return with_dice(
            request,
            name,
            f"{name} for {throw} rounds",
            lambda round, roll: effects.give_effect(round, who, effect, max(1, throw.roll(roll))),
        )
    rounds = throw.plus if throw else None
    length = f" for {rounds_text(rounds)}" if rounds else ", until it is ended"
    return without_dice(
        request, effect, lambda round: effects.give_effect(round, who, effect, rounds), length
    )


def effect_items(_: Request) -> Iterator[MenuItem]:
    for name in COMMON_EFFECTS:
        yield MenuItem(name.capitalize(), name, question=_HOW_LONG)
    yield MenuItem("Another effect", question=Question("Its name, then perhaps its rounds: webbed 4"))


def complete_effect(_: Request, text: str) -> list[str]:
    return [name for name in COMMON_EFFECTS if name.startswith(text.lower())]


def read_ending(request: Request, text: str) -> ParsedEntry:
    what = f"no longer {effect_name(text)}"
    return without_dice(request, what, lambda round: effects.end_effect(round, request.who, text))


def _borne(request: Request) -> list[str]:
    return list(dict.fromkeys(effect.name for creature in request.creatures for effect in creature.effects))


def ending_items(request: Request) -> list[MenuItem]:
    return [MenuItem(f"No longer {name}", name) for name in _borne(request)]


def complete_ending(request: Request, text: str) -> list[str]:
    return [name for name in _borne(request) if name.startswith(text.lower())]


def read_situation(request: Request, text: str) -> ParsedEntry:
    """A minus before it ends it."""
    name, present = request.catalogue.read_situation(text), not text.startswith("-")
    what = "no longer " * (not present) + name.lower()
    return without_dice(request, what, lambda round: actions.set_situation(round, request.who, name, present))


def situation_items(request: Request) -> Iterator[MenuItem]:
    for name in request.catalogue.situations:
        has = all(name in creature.situations for creature in request.creatures)
        yield MenuItem(name, "-" * has + name.lower(), has)


def mark_named(request: Request, text: str) -> str:
    marks = procedure_of(request.round).marks
    return next((mark.id for mark in marks if mark.label.lower() == text.lower().removeprefix("-")), "")


def read_mark(request: Request, text: str) -> ParsedEntry:
    mark, present = mark_named(request, text), not text.startswith("-")
    what = "no longer " * (not present) + text.lower().removeprefix("-")
    return without_dice(request, what, lambda round: actions.set_mark(round, request.who, mark, present))


def mark_items(request: Request) -> Iterator[MenuItem]:
    for mark in procedure_of(request.round).marks:
        has = all(mark.id in creature.marks for creature in request.creatures)
        yield MenuItem(mark.label, "-" * has + mark.label.lower(), has)


def complete_mark(request: Request, text: str) -> list[str]:
    labels = (mark.label.lower() for mark in procedure_of(request.round).marks)
    return [label for label in labels if label.startswith(text.lower())]
