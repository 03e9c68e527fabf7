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
from .session_store import Desk

Who = Sequence[int]
Enter = Callable[[Desk, Who, str], bool]

HIT_POINTS_HINT = "6 is damage, +4 is healing, =12 or 12/20 sets hit points"
NO_TARGET = "No target"
NO_END = "∞"
AMOUNTS = range(1, 21)  # on the pad of numbers


def change(desk: Desk, what: str, who: Who, edit: Callable[[Round], Round]) -> bool:
    return desk.change_round(f"{names(desk.round, who)}: {what}", edit)


def enter_action(desk: Desk, who: Who, text: str) -> bool:
    def declared(round: Round) -> Round:
        for row_id, members in round.by_row(who).items():
            row = round.row(row_id)
            action = desk.catalogue.read_action(text, (row.usual, *row.actions))
            round = actions.declare(round, members, action)
        return round

    return change(desk, text or "no action", who, declared)


def enter_targets(desk: Desk, who: Who, text: str) -> bool:
    def aimed(round: Round) -> Round:
        parts = [part for part in text.split(";") if part.strip() and text != NO_TARGET]
        targets = [row.id for part in parts for row in rows_named(round, part)]
        return actions.declare(round, who, None, targets)

    return change(desk, "target", who, aimed)


def types_totals(round: Round) -> bool:
    return TYPING.chosen_in(round.rules) == "totals"


def enter_die(desk: Desk, who: Who, text: str) -> bool:
    """A face (0 is 10), `=12` for a finished total, or nothing to clear it."""
    if text.startswith("="):
        return enter_total(desk, who, text)

    def rolled(round: Round) -> Round:
        return dice.set_die(round, who, (limits.whole_number(text, "A die") or 10) if text else None)

    return change(desk, "die", who, rolled)


def enter_total(desk: Desk, who: Who, text: str) -> bool:
    if not text.strip("= "):
        return enter_die(desk, who, "")
    total = text.removeprefix("=")
    return change(
        desk, "total", who, lambda round: dice.set_total(round, who, limits.whole_number(total, "A total"))
    )


def enter_speed(desk: Desk, who: Who, text: str) -> bool:
    """Blank goes back to the table's."""

    def adjusted(action: Action) -> Action:
        return with_table_speed(desk, action) if not text else with_speed(action, text)

    if not procedure_of(desk.round).uses_speeds:
        desk.refused.emit(f"{desk.round.rules.name} has no speeds. Give the side a bonus, or type a total.")
        return False
    return change(desk, "speed", who, lambda round: actions.adjust_action(round, who, adjusted))


def with_table_speed(desk: Desk, action: Action) -> Action:
    listed = desk.catalogue.read_action(action.label)
    return replace(action, speed=listed.speed, rounds=listed.rounds, overwritten=False)


def enter_wound(desk: Desk, who: Who, text: str) -> bool:
    """See HIT_POINTS_HINT."""
    text = text.replace("−", "-")
    if text.startswith("=") or "/" in text or "," in text:
        return enter_hit_points(desk, who, text.removeprefix("="))
    healing, amount = text.startswith("+"), text.lstrip("+-")

    def wounded(round: Round) -> Round:
        throw = read_throw(amount)
        points = max(1, throw.roll(desk.roll)) if throw.count else throw.plus
        return (hit_points.heal if healing else hit_points.damage)(round, who, points)

    what = "healing" if healing else "damage"
    return desk.change_round(f"{amount} {what} to {names(desk.round, who)}", wounded)


def enter_healing(desk: Desk, who: Who, text: str) -> bool:
    return enter_wound(desk, who, f"+{text}")


def enter_hit_points(desk: Desk, who: Who, text: str) -> bool:
    """`12`, `12/20`, one for each member (`5, 7, 3`), or dice to roll for each."""

    def figures(part: str) -> tuple[int | None, int | None]:
        if "d" in part.lower():
            rolled = roll_hit_points(part, desk.roll)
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

    return change(desk, "hit points", who, written)


def enter_length(effect: str, desk: Desk, who: Who, text: str) -> bool:
    def given(round: Round) -> Round:
        rounds = None if text in ("", NO_END) else read_throw(text).roll(desk.roll)
        return effects.give_effect(round, who, effect, rounds)

    return change(desk, effect, who, given)


def enter_effect(desk: Desk, who: Who, text: str) -> bool:
    """`webbed`, or with its rounds, `webbed 4`."""
    name, _, length = text.rpartition(" ")
    if name and length[0].isdigit():
        return enter_length(name, desk, who, length)
    return enter_length(text, desk, who, "")


def change_rows(desk: Desk, what: str, who: Who, edit: Callable[[Row], Row]) -> bool:
    return change(desk, what, who, lambda round: roster.change_rows(round, round.by_row(who), edit))


def enter_statistic(field: str, title: str) -> Enter:
    """For a figure on the character sheet, which may be left blank."""

    def enter(desk: Desk, who: Who, text: str) -> bool:
        def written(row: Row) -> Row:
            return replace(row, **{field: limits.whole_number(text, title) if text else None})

        return change_rows(desk, title, who, written)

    return enter


def enter_name(desk: Desk, who: Who, text: str) -> bool:
    return change_rows(desk, "name", who, lambda row: replace(row, name=text))


def enter_newcomers(desk: Desk, side: int, text: str) -> bool:
    """`Brand`, `8 orcs` or `2d4 goblins`. A character called Wolf does not come from the monster table."""
    match = re.fullmatch(r"\+?(\S+) +(.+)", text)
    amount, name = match.groups() if match and is_throw(match[1]) else ("1", text)

    def added(round: Round) -> Round:
        count = read_throw(amount).roll(desk.roll)
        if round.side(side).players and count == 1:
            recruit = Recruit(Row(name))
        else:
            recruit = typed_recruit(desk.catalogue, name, count, desk.roll, round.rows)
        return roster.add_rows(round, [replace(recruit, side=side)])

    return desk.change_round(f"Add {text}", added)
