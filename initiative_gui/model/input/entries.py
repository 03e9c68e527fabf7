"""Reading an entry into what it will do."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..catalogue.monsters import find_monster, spoken_name, typed_recruit
from ..catalogue.tables import Catalogue, words
from ..display.log import hit_point_change
from ..edits import actions, effects, hit_points, order, roster
from ..engine.effects import effect_name
from ..state import limits
from ..state.action import Action, rounds_text
from ..state.dice import Roller, is_throw, read_throw
from ..state.names import names, plural, target_names
from ..state.roster import Creature, State
from ..state.round import Round
from ..state.value import Refused
from .who import read_who, split_off_who

LONGEST_ENTRY = 300

Change = Callable[[Round, list[int]], Round]


class ParsedEntry(NamedTuple):
    name: str  # for Undo
    preview: str
    carry_out: Callable[[Round, Roller], Round]


def _becomes(state: State) -> Change:
    return lambda round, who: hit_points.set_state(round, who, state)


WORDS: dict[str, tuple[str, Change]] = {
    "dead": ("dead", _becomes(State.DEAD)),
    "down": ("down", _becomes(State.DOWN)),
    "fled": ("fled", _becomes(State.FLED)),
    "up": ("up and in the fight", _becomes(State.UP)),
    "reserve": ("into reserve", _becomes(State.RESERVE)),
    "out": ("sitting out", _becomes(State.SITTING_OUT)),
    "bound": ("wounds bound", hit_points.bind),
    "hold": ("hold the turn", order.hold),
    "go": ("release the held turn", order.release),
    "now": ("act now", order.act_now),
    "keep": ("keep the spell", hit_points.keep_spell),
    "disrupt": ("lose the spell", hit_points.disrupt),
}


def _present(creature: Creature) -> bool:
    return creature.is_present


def _alive(creature: Creature) -> bool:
    return creature.state is not State.DEAD


def read_entry(text: str, round: Round, catalogue: Catalogue) -> ParsedEntry:
    """Raises `Refused`, with the reason, for an entry that means nothing or would change nothing."""
    limits.at_most(len(text), LONGEST_ENTRY, "characters in an entry")
    text = " ".join(text.replace("−", "-").split())
    if text.startswith("+"):
        return _adding(text[1:].strip(), round, catalogue)
    if ":" in text:
        return _declaring(text, round, catalogue)
    who_text, what = split_off_who(round, text)
    who = read_who(round, who_text, _alive if what.lower() == "up" else _present)
    if not what:
        raise Refused(
            f"{names(round, who)}: now the damage, +healing, an effect, a state, or : and an action."
        )
    if what.lower() in WORDS:
        wording, change = WORDS[what.lower()]
        return _tried(round, f"{names(round, who)}: {wording}", lambda round: change(round, who))
    if is_throw(what[1:] if what[0] in "+-" else what):
        return _wounding(round, who, what)
    if what.startswith("-"):
        name = f"{names(round, who)}: no longer {effect_name(what[1:])}"
        return _tried(round, name, lambda round: effects.end_effect(round, who, what[1:]))
    return _affecting(round, who, what)


def _tried(round: Round, name: str, change: Callable[[Round], Round], preview: str = "") -> ParsedEntry:
    if change(round) == round:
        raise Refused(f"{name}. That is so already.")
    return ParsedEntry(name, preview or name, lambda round, _: change(round))


def _wounding(round: Round, who: list[int], what: str) -> ParsedEntry:
    healing, throw, named = what.startswith("+"), read_throw(what.lstrip("+-")), names(round, who)
    change = hit_points.heal if healing else hit_points.damage
    preview = f"{named} {'heal' if healing else 'take'}{'s' * (len(who) == 1)} {throw}"
    if not throw.count:
        logged = change(round, who, throw.plus).log[len(round.log) :]
        preview += f": {outcome}" if (outcome := hit_point_change(logged[0])) else ""
        preview += "".join(f", {each.state}" for each in logged if each.state and len(who) == 1)
    name = f"{throw} {'healing' if healing else 'damage'} to {named}"
    return ParsedEntry(name, preview, lambda round, roll: change(round, who, max(1, throw.roll(roll))))


def _affecting(round: Round, who: list[int], what: str) -> ParsedEntry:
    match = re.fullmatch(
        r"([^\W\d_][^0-9]*?)(?: ([0-9][0-9d+-]*|d[0-9]+)(?: ?(?:r|rds?|rounds?))?)?", what, re.I
    )
    if not match:
        raise Refused(
            f"“{what[:40]}” is neither an amount, such as 6 or 2d6, nor an effect, such as asleep 15."
        )
    if match[1].lower() in WORDS:
        raise Refused(
            f"“{match[1]}” takes no number." + " For the effect, type “held”." * (match[1].lower() == "hold")
        )
    effect, throw = effect_name(match[1]), read_throw(match[2]) if match[2] else None
    name = f"{names(round, who)}: {effect}"
    if throw and throw.count:
        return ParsedEntry(
            name,
            f"{name} for {throw} rounds",
            lambda round, roll: effects.give_effect(round, who, effect, max(1, throw.roll(roll))),
        )
    rounds = throw.plus if throw else None
    preview = f"{name} for {rounds_text(rounds)}" if rounds else f"{name}, until it is ended"
    return _tried(round, name, lambda round: effects.give_effect(round, who, effect, rounds), preview)


def typed_action(text: str, round: Round, creature: int, catalogue: Catalogue) -> Action:
    """The action named in full, or else the one that the text is the start of, or else the text itself."""
    row = round.member(creature).row
    own = (row.usual, *row.actions)
    action = catalogue.read_action(text, own)
    if not words(text) or action != Action(" ".join(text.split())) or action in (*own, *catalogue.actions):
        return action
    return next(iter(catalogue.suggest_actions(text, own)), action)


def _declaring(text: str, round: Round, catalogue: Catalogue) -> ParsedEntry:
    who_text, _, rest = text.partition(":")
    action_text, aims, target_text = (part.strip() for part in rest.partition(">"))
    who = read_who(round, who_text.strip(), _present)
    if not action_text and not aims:
        raise Refused(f"{names(round, who)}: now an action, then perhaps > and a target.")
    parts = [part for part in re.split(r"[,;]", target_text) if part.strip()]
    targets = [row for part in parts for row in _target_rows(round, part.strip())] if aims else None
    chosen = [
        (members, typed_action(action_text, round, members[0], catalogue) if action_text else None)
        for members in round.by_row(who).values()
    ]

    def change(round: Round) -> Round:
        for members, action in chosen:
            round = actions.declare(round, members, action, targets)
        return round

    action = chosen[0][1] or round.member(who[0]).creature.action
    aimed = f" → {target_names(round, targets) or 'no target'}" if targets is not None else ""
    name = f"{names(round, who)}: {action.label}{aimed}"
    return _tried(round, name, change, f"{name} (a spell)" if action.is_spell else name)


def _target_rows(round: Round, text: str) -> list[int]:
    return [round.member(creature).row.id for creature in read_who(round, text, _present)]


def _adding(text: str, round: Round, catalogue: Catalogue) -> ParsedEntry:
    first, _, rest = text.partition(" ")
    throw, name = (read_throw(first), rest) if is_throw(first) else (read_throw("1"), text)
    if not name[:1].isalnum():
        raise Refused("Say what to add, as in “+8 orc” or “+2d4 goblin”.")
    limits.read_name(name)
    most = limits.within(throw.count * throw.faces + throw.plus, "The number to add", 1, 10**12)
    limits.at_most(len(round.members) + most, limits.CREATURES, "creatures")
    monster = find_monster(catalogue, name)
    called = spoken_name(monster) if monster else name[0].upper() + name[1:]
    title = f"Add {throw} {called if most == 1 else plural(called)}"
    source = f"HD {monster.hit_dice}, hit points rolled" if monster else "not in the monster table"

    def add(round: Round, roll: Roller) -> Round:
        recruit = typed_recruit(catalogue, name, max(1, throw.roll(roll)), roll, round.rows)
        return roster.add_rows(round, [recruit])

    return ParsedEntry(title, f"{title} ({source})", add)
