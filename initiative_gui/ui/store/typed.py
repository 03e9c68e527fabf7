"""What the GM types into a cell or a prompt, made into a named edit."""

import re
from collections.abc import Callable, Sequence

from ...model.catalogue.monsters import typed_recruit
from ...model.edits import actions, dice, effects, hit_points, roster
from ...model.engine.planning import procedure_of
from ...model.input.who import rows_named
from ...model.procedures.contract import TYPING
from ...model.state import limits
from ...model.state.action import Action, with_speed
from ...model.state.dice import is_throw, read_throw, roll_hit_points
from ...model.state.names import names
from ...model.state.recruit import Recruit
from ...model.state.roster import Row
from ...model.state.round import Round
from ...model.state.value import Refused, replace
from .session_store import SessionStore

Who = Sequence[int]
Enter = Callable[[SessionStore, Who, str], bool]

HIT_POINTS_HINT = "6 is damage, +4 is healing, =12 or 12/20 sets hit points"
NO_TARGET = "No target"
NO_END = "∞"
AMOUNTS = range(1, 21)  # on the pad of numbers


def change(store: SessionStore, what: str, who: Who, edit: Callable[[Round], Round]) -> bool:
    return store.change_round(f"{names(store.round, who)}: {what}", edit)


def enter_action(store: SessionStore, who: Who, text: str) -> bool:
    def declared(round: Round) -> Round:
        for row_id, members in round.by_row(who).items():
            row = round.row(row_id)
            action = store.catalogue.read_action(text, (row.usual, *row.actions))
            round = actions.declare(round, members, action)
        return round

    return change(store, text or "no action", who, declared)


def enter_targets(store: SessionStore, who: Who, text: str) -> bool:
    def aimed(round: Round) -> Round:
        parts = [part for part in text.split(";") if part.strip() and text != NO_TARGET]
        targets = [row.id for part in parts for row in rows_named(round, part)]
        return actions.declare(round, who, None, targets)

    return change(store, "target", who, aimed)


def types_totals(round: Round) -> bool:
    return TYPING.chosen_in(round.rules) == "totals"


def enter_die(store: SessionStore, who: Who, text: str) -> bool:
    """A face (0 is 10), `=12` for a finished total, or nothing to clear it."""
    if text.startswith("="):
        return enter_total(store, who, text)

    def rolled(round: Round) -> Round:
        return dice.set_die(round, who, (limits.whole_number(text, "A die") or 10) if text else None)

    return change(store, "die", who, rolled)


def enter_total(store: SessionStore, who: Who, text: str) -> bool:
    if not text.strip("= "):
        return enter_die(store, who, "")
    total = text.removeprefix("=")
    return change(
        store, "total", who, lambda round: dice.set_total(round, who, limits.whole_number(total, "A total"))
    )


def enter_speed(store: SessionStore, who: Who, text: str) -> bool:
    """Blank goes back to the table's."""

    def adjusted(action: Action) -> Action:
        return with_table_speed(store, action) if not text else with_speed(action, text)

    if not procedure_of(store.round).uses_speeds:
        store.refused.emit(f"{store.round.rules.name} has no speeds. Give the side a bonus, or type a total.")
        return False
    return change(store, "speed", who, lambda round: actions.adjust_action(round, who, adjusted))


def with_table_speed(store: SessionStore, action: Action) -> Action:
    listed = store.catalogue.read_action(action.label)
    return replace(action, speed=listed.speed, rounds=listed.rounds, overwritten=False)


def enter_wound(store: SessionStore, who: Who, text: str) -> bool:
    """See HIT_POINTS_HINT."""
    text = text.replace("−", "-")
    if text.startswith("=") or "/" in text or "," in text:
        return enter_hit_points(store, who, text.removeprefix("="))
    healing, amount = text.startswith("+"), text.lstrip("+-")

    def wounded(round: Round) -> Round:
        throw = read_throw(amount)
        points = max(1, throw.roll(store.roll)) if throw.count else throw.plus
        return (hit_points.heal if healing else hit_points.damage)(round, who, points)

    what = "healing" if healing else "damage"
    return store.change_round(f"{amount} {what} to {names(store.round, who)}", wounded)


def enter_healing(store: SessionStore, who: Who, text: str) -> bool:
    return enter_wound(store, who, f"+{text}")


def enter_hit_points(store: SessionStore, who: Who, text: str) -> bool:
    """`12`, `12/20`, one for each member (`5, 7, 3`), or dice to roll for each."""

    def figures(part: str) -> tuple[int | None, int | None]:
        if "d" in part.lower():
            rolled = roll_hit_points(part, store.roll)
            return rolled, rolled
        now, _, most = part.partition("/")
        return (
            limits.whole_number(now, "Hit points") if now.strip() else None,
            limits.whole_number(most, "Full hit points") if most.strip() else None,
        )

    def written(round: Round) -> Round:
        parts = text.split(",")
        if len(parts) not in (1, len(who)):
            raise Refused(f"That is {len(parts)} figures for {len(who)} creatures.")
        by_figures: dict[tuple[int | None, int | None], list[int]] = {}
        for index, creature in enumerate(who):
            by_figures.setdefault(figures(parts[index % len(parts)]), []).append(creature)
        for (now, most), creatures in by_figures.items():
            round = hit_points.set_hit_points(round, creatures, now, most)
        return round

    return change(store, "hit points", who, written)


def enter_length(effect: str, store: SessionStore, who: Who, text: str) -> bool:
    def given(round: Round) -> Round:
        rounds = None if text in ("", NO_END) else read_throw(text).roll(store.roll)
        return effects.give_effect(round, who, effect, rounds)

    return change(store, effect, who, given)


def enter_effect(store: SessionStore, who: Who, text: str) -> bool:
    """`webbed`, or with its rounds, `webbed 4`."""
    name, _, length = text.rpartition(" ")
    if name and length[0].isdigit():
        return enter_length(name, store, who, length)
    return enter_length(text, store, who, "")


def change_rows(store: SessionStore, what: str, who: Who, edit: Callable[[Row], Row]) -> bool:
    return change(store, what, who, lambda round: roster.change_rows(round, round.by_row(who), edit))


def enter_statistic(field: str, title: str) -> Enter:
    """For a figure on the character sheet, which may be left blank."""

    def enter(store: SessionStore, who: Who, text: str) -> bool:
        def written(row: Row) -> Row:
            return replace(row, **{field: limits.whole_number(text, title) if text else None})

        return change_rows(store, title, who, written)

    return enter


def enter_name(store: SessionStore, who: Who, text: str) -> bool:
    return change_rows(store, "name", who, lambda row: replace(row, name=text))


def enter_newcomers(store: SessionStore, side: int, text: str) -> bool:
    """`Brand`, `8 orcs` or `2d4 goblins`. A character called Wolf does not come from the monster table."""
    match = re.fullmatch(r"\+?(\S+) +(.+)", text)
    amount, name = match.groups() if match and is_throw(match[1]) else ("1", text)

    def added(round: Round) -> Round:
        count = read_throw(amount).roll(store.roll)
        if round.side(side).players and count == 1:
            recruit = Recruit(Row(name))
        else:
            recruit = typed_recruit(store.catalogue, name, count, store.roll, round.rows)
        return roster.add_rows(round, [replace(recruit, side=side)])

    return store.change_round(f"Add {text}", added)
