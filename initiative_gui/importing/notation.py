"""How things are written inside a roster's cell. Importing reads it and exporting writes it."""

import csv
import re
from collections.abc import Container

from ..model.catalogue.tables import Catalogue
from ..model.state import limits
from ..model.state.action import Action, Kind, read_rate, read_time, rounds_text, with_speed
from ..model.state.value import Refused, replace
from .weapon_names import loose_weapon

NOTHING = "–"
YES = ("yes", "y", "true", "x", "1")

_FORMULA = re.compile(r"'*\s*[=+\-@]")
_DETAIL = re.compile(r"\[(kind|plus|speed|base speed|missile|rate|routine|segments|lasts|note): ", re.I)


def escape_formula(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not re.fullmatch(r"-[0-9]+", text) else text


def unescape_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def is_nothing(text: str) -> bool:
    return text.strip().lower() in ("", "-", "--", NOTHING, "—", "n/a", "nil", "none", "null", "?")


def read_list(text: str) -> list[str]:
    limits.at_most(len(text), limits.NOTES_LENGTH, "characters in a cell")
    parts = next(csv.reader([" ".join(text.split())], delimiter=";", skipinitialspace=True), [])
    return [part.strip() for part in parts if part.strip()]


def list_text(parts: list[str]) -> str:
    quoted = ('"' + part.replace('"', '""') + '"' if re.search('[;"]', part) else part for part in parts)
    return "; ".join(quoted)


def read_yes(text: str) -> bool:
    answer = text.strip().lower()
    if answer not in (*YES, "no", "n", "false", "0"):
        raise Refused(f"This is yes or no, not “{text[:40]}”.")
    return answer in YES


def time_text(action: Action) -> str:
    return rounds_text(action.rounds) if action.rounds else "" if action.speed is None else str(action.speed)


def read_action(text: str, catalogue: Catalogue) -> Action:
    """An action, and in square brackets whatever the tables would not give: `Long bow [rate: 3]`."""
    name, *rest = _DETAIL.split(text)
    action = catalogue.read_action(name)
    for detail, value in zip(rest[::2], rest[1::2], strict=True):
        action = _with_detail(action, name.strip(), detail.lower(), value.strip().removesuffix("]"))
    return action


def _with_detail(action: Action, name: str, detail: str, value: str) -> Action:
    match detail:
        case "kind" if value in tuple(Kind):
            return Action(name, Kind(value))
        case "kind":
            raise Refused(f"An action’s kind is one of {', '.join(Kind)}, not “{value[:40]}”.")
        case "plus":
            return replace(action, plus=limits.whole_number(value, "A plus", -99, 99))
        case "speed":
            return with_speed(action, value)
        case "base speed":
            speed, rounds = read_time(value) if value else (None, 0)
            return replace(action, speed=speed, rounds=rounds)
        case "missile":
            return replace(action, missile=read_yes(value))
        case "rate":
            return replace(action, rate=value and str(read_rate(value)))
        case "routine":
            return replace(action, routine=limits.whole_number(value, "A routine", 1, limits.ATTACKS))
        case "segments":
            return replace(action, segments=limits.whole_number(value, "A modifier in segments", -99, 99))
        case "lasts":
            return replace(action, duration=value)
        case _:
            return replace(action, note=value)


def _details(action: Action) -> dict[str, str]:
    return {
        "plus": str(action.plus),
        "speed" if action.overwritten else "base speed": time_text(action),
        "missile": "yes" if action.missile else "no",
        "rate": action.rate,
        "routine": str(action.routine),
        "segments": "" if action.segments is None else str(action.segments),
        "lasts": action.duration,
        "note": action.note,
    }


def action_text(action: Action, catalogue: Catalogue, but: Container[str] = ()) -> str:
    """What `read_action` reads as this very action, `but` for details that have a column of their own."""
    text = action.label
    try:
        listed = catalogue.read_action(text)
    except Refused:
        listed = Action()
    mistakable = text and (is_nothing(text) or loose_weapon(text, catalogue))
    if mistakable or (listed.name, listed.kind) != (action.name, action.kind):
        text, listed = f"{action.name} [kind: {action.kind}]", Action(action.name, action.kind)
    given = _details(listed)
    changed = (pair for pair in _details(action).items() if pair[0] not in but and pair not in given.items())
    return text + "".join(f" [{detail}: {value}]" for detail, value in changed)
