"""Menus that list what the session has: its fights, sides, reserves and options."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from ...model.edits import fights, hit_points, sides, surprise
from ...model.edits.rules import change_rules, chosen_rules
from ...model.engine.planning import procedure_of
from ...model.procedures import PROCEDURES, procedure_class
from ...model.procedures.contract import RuleCommand
from ...model.state import limits
from ...model.state.names import members_name
from ...model.state.roster import State
from ...model.state.rules import Rules
from ...storage.tables import published_rules
from ..store.selection import Selection
from ..store.session_store import SessionStore
from ..toolkit.prompt import Prompt
from ..toolkit.widgets import menu_text
from .creature_menu import CreatureMenu


def _add_choice(menu: QMenu, text: str, chosen: bool, choose: Callable[[], object]) -> None:
    action = menu.addAction(menu_text(text))
    action.setCheckable(True)
    action.setChecked(chosen)
    action.triggered.connect(lambda: choose())


def fill_fights(menu: QMenu, store: SessionStore) -> None:
    for fight in store.session.fights:
        stage = "finished" if fight.finished else fight.round.label if fight.opening else "not begun"
        switch = partial(store.apply, f"Go to {fight.name}", partial(fights.switch_fight, fight_id=fight.id))
        _add_choice(menu, f"{fight.name}\t{stage}", fight.id == store.session.current, switch)


def use_rules(store: SessionStore, rules: Rules, name: str = "") -> None:
    store.change_round(name or rules.name, lambda round: change_rules(round, rules))


def offered_rules(store: SessionStore) -> list[Rules]:
    """The fight's own rules stand in for those of the same name, since they have the GM's options."""
    known = (*map(published_rules, PROCEDURES), *store.house_rules, chosen_rules(store.shown))
    return list({rules.name: rules for rules in known}.values())


def fill_procedures(menu: QMenu, store: SessionStore) -> None:
    for rules in offered_rules(store):
        chosen = rules == chosen_rules(store.round)
        _add_choice(menu, rules.name, chosen, partial(use_rules, store, rules))


def fill_options(menu: QMenu, store: SessionStore) -> None:
    rules = chosen_rules(store.round)
    for option in procedure_class(rules.procedure).options:
        # The changes that tables make belong to the workshop, until a house rule has made them.
        if rules.house or not option.house:
            menu.addSeparator()
            menu.addAction(option.label).setEnabled(False)
            for value, wording in option.choices.items():
                name = f"{option.label}: {wording.lower()}"
                use = partial(use_rules, store, rules.with_option(option.id, value), name)
                _add_choice(menu, wording, option.chosen_in(rules) == value, use)


def fill_ambush(menu: QMenu, store: SessionStore) -> None:
    if RuleCommand.AMBUSH not in procedure_of(store.round).commands:
        return
    for side in store.round.sides:
        ambush = partial(store.change_round, "Ambush", partial(surprise.ambush, side=side.id))
        menu.addAction(menu_text(f"Ambush by {side.name}"), ambush).setEnabled(not store.round.started)


def fill_reserves(menu: QMenu, store: SessionStore, side: int | None = None) -> None:
    groups = []
    for row in store.round.rows:
        waiting = [member for member in row.members if member.state is State.RESERVE]
        if waiting and side in (None, row.side):
            groups.append((members_name(row.name, waiting), [member.id for member in waiting]))
    if len(groups) > 1:
        groups.append(("All of them", [creature for _, who in groups for creature in who]))
    for name, who in groups:
        bring_in = partial(hit_points.set_state, who=who, state=State.UP)
        menu.addAction(menu_text(name), partial(store.change_round, f"Bring in {name}", bring_in))
    if not groups:
        menu.addAction("Nobody is in reserve").setEnabled(False)


def fill_side(menu: QMenu, store: SessionStore, side_id: int, window: QWidget) -> None:
    side = store.round.side(side_id)

    def renamed(text: str) -> bool:
        return store.change_round("Rename side", lambda round: sides.rename_side(round, side_id, text))

    def given_bonus(text: str) -> bool:
        return store.change_round(
            f"{side.name}: bonus",
            lambda round: sides.set_side_bonus(round, side_id, limits.whole_number(text or "0", "A bonus")),
        )

    def ask_bonus() -> None:
        question, hint = f"{side.name}: bonus", "Positive is always faster"
        Prompt(window, question, given_bonus, text=str(side.bonus), hint=hint, picks=range(-4, 6))

    everyone, rows = Selection(store, menu), store.round.rows_of(side_id)
    everyone.pick(tuple(each.id for row in rows for each in row.members if each.is_present))
    if everyone.who:
        CreatureMenu(menu.addMenu("The whole side"), store, everyone, window)
    menu.addAction("Rename…", lambda: Prompt(window, "The side’s name", renamed, text=side.name))
    menu.addAction("Bonus…", ask_bonus)
    if not side.players:
        removed = partial(sides.remove_side, side=side_id)
        menu.addAction("Remove the side", partial(store.change_round, "Remove side", removed))


def fill_sides(menu: QMenu, store: SessionStore, window: QWidget) -> None:
    for side in store.round.sides:
        fill_side(menu.addMenu(menu_text(side.name)), store, side.id, window)
