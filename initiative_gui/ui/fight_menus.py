"""Menus that list what the session has: its fights, sides, reserves and options."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from ..model import limits
from ..model.edits import fights, hit_points, sides, surprise
from ..model.edits.rules import change_rules, chosen_rules
from ..model.names import members_name
from ..model.planning import procedure_of
from ..model.procedures import PROCEDURES, procedure_class
from ..model.procedures.contract import Command
from ..model.roster import State
from ..model.rules import Rules
from ..storage.tables import published_rules
from .creature_menu import CreatureMenu
from .desk import Desk
from .prompt import Prompt
from .selection import Selection
from .widgets import menu_text


def add_choice(menu: QMenu, text: str, chosen: bool, choose: Callable[[], object]) -> None:
    action = menu.addAction(menu_text(text))
    action.setCheckable(True)
    action.setChecked(chosen)
    action.triggered.connect(lambda: choose())


def fill_fights(menu: QMenu, desk: Desk) -> None:
    for fight in desk.session.fights:
        stage = "finished" if fight.finished else fight.round.label if fight.opening else "not begun"
        switch = partial(desk.apply, f"Go to {fight.name}", partial(fights.switch_fight, fight_id=fight.id))
        add_choice(menu, f"{fight.name}\t{stage}", fight.id == desk.session.current, switch)


def use_rules(desk: Desk, rules: Rules, name: str) -> None:
    desk.change_round(name, lambda round: change_rules(round, rules))


def offered_rules(desk: Desk) -> list[Rules]:
    """The fight's own rules stand in for those of the same name, since they have the GM's options."""
    known = (*map(published_rules, PROCEDURES), *desk.house_rules, chosen_rules(desk.shown))
    return list({rules.name: rules for rules in known}.values())


def fill_procedures(menu: QMenu, desk: Desk) -> None:
    for rules in offered_rules(desk):
        add_choice(
            menu, rules.name, rules == chosen_rules(desk.round), partial(use_rules, desk, rules, rules.name)
        )


def fill_options(menu: QMenu, desk: Desk) -> None:
    rules = chosen_rules(desk.round)
    for option in procedure_class(rules.procedure).options:
        # The changes that tables make belong to the workshop, until a house rule has made them.
        if rules.house or not option.house:
            menu.addSeparator()
            menu.addAction(option.label).setEnabled(False)
            for value, wording in option.choices.items():
                use = partial(
                    use_rules, desk, rules.with_option(option.id, value), f"{option.label}: {wording.lower()}"
                )
                add_choice(menu, wording, rules.options.get(option.id, option.default) == value, use)


def fill_ambush(menu: QMenu, desk: Desk) -> None:
    for side in desk.round.sides if Command.AMBUSH in procedure_of(desk.round).commands else ():
        ambush = partial(desk.change_round, "Ambush", partial(surprise.ambush, side=side.id))
        menu.addAction(menu_text(f"Ambush by {side.name}"), ambush).setEnabled(not desk.round.started)


def fill_reserves(menu: QMenu, desk: Desk, side: int | None = None) -> None:
    groups = [
        (members_name(row.name, waiting), [member.id for member in waiting])
        for row in desk.round.rows
        if side in (None, row.side)
        and (waiting := [each for each in row.members if each.state is State.RESERVE])
    ]
    everyone = (
        [("All of them", [creature for _, who in groups for creature in who])] if len(groups) > 1 else []
    )
    for name, who in groups + everyone:
        bring_in = partial(hit_points.set_state, who=who, state=State.UP)
        menu.addAction(menu_text(name), partial(desk.change_round, f"Bring in {name}", bring_in))
    if not groups:
        menu.addAction("Nobody is in reserve").setEnabled(False)


def fill_side(menu: QMenu, desk: Desk, side_id: int, window: QWidget) -> None:
    side = desk.round.side(side_id)

    def renamed(text: str) -> bool:
        return desk.change_round("Rename side", lambda round: sides.rename_side(round, side_id, text))

    def given_bonus(text: str) -> bool:
        return desk.change_round(
            f"{side.name}: bonus",
            lambda round: sides.set_side_bonus(round, side_id, limits.whole_number(text or "0", "A bonus")),
        )

    def ask_bonus() -> None:
        hint = "Positive is always faster"
        Prompt(
            window, f"{side.name}: bonus", given_bonus, text=str(side.bonus), hint=hint, picks=range(-4, 6)
        )

    everyone = Selection(desk, menu)
    everyone.pick(
        tuple(each.id for row in desk.round.rows_of(side_id) for each in row.members if each.is_present)
    )
    if everyone.who:
        CreatureMenu(menu.addMenu("The whole side"), desk, everyone, window)
    menu.addAction("Rename…", lambda: Prompt(window, "The side’s name", renamed, text=side.name))
    menu.addAction("Bonus…", ask_bonus)
    if not side.players:
        menu.addAction(
            "Remove the side",
            partial(desk.change_round, "Remove side", partial(sides.remove_side, side=side_id)),
        )


def fill_sides(menu: QMenu, desk: Desk, window: QWidget) -> None:
    for side in desk.round.sides:
        fill_side(menu.addMenu(menu_text(side.name)), desk, side.id, window)
