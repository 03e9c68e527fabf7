"""All that can be done to the selected creatures: the menu of a row, a chip or a turn."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from ...model.edits import actions, dice, effects, hit_points, order, roster, surprise
from ...model.engine.effects import COMMON_EFFECTS
from ...model.engine.planning import procedure_of
from ...model.procedures.contract import RuleCommand
from ...model.state.board import Status
from ...model.state.names import names
from ...model.state.roster import State
from ...model.state.round import Round
from ...model.state.value import replace
from ..store import typed
from ..store.selection import Selection
from ..store.session_store import SessionStore
from ..toolkit.prompt import Prompt
from ..toolkit.widgets import menu_text

Change = Callable[[Round, list[int]], Round]

_STATES = {
    State.UP: "Up and in the fight",
    State.DOWN: "Down",
    State.DEAD: "Dead",
    State.FLED: "Fled",
    State.RESERVE: "In reserve",
    State.SITTING_OUT: "Sitting out",
}
_LENGTHS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30, 60, typed.NO_END)


class CreatureMenu:
    """Fills a menu for the selection as it is now. What cannot apply is left out."""

    def __init__(self, menu: QMenu, store: SessionStore, selection: Selection, window: QWidget) -> None:
        self._store, self._window, self._round = store, window, store.round
        self._menu = menu
        self._who, self._rows = selection.who, selection.rows
        if not self._who or store.looking_back is not None:
            menu.addAction("Select a row, a chip or a turn first").setEnabled(False)
            return
        self._members = [self._round.member(creature).creature for creature in self._who]
        self._named = names(self._round, self._who)
        menu.addAction(menu_text(self._named[:50])).setEnabled(False)
        for part in (self._wounds, self._declarations, self._order, self._roster):
            menu.addSeparator()
            part(menu)

    def _add(self, menu: QMenu, text: str, change: Change, checked: bool | None = None) -> None:
        store, who = self._store, self._who
        action = menu.addAction(menu_text(text))
        action.triggered.connect(
            lambda: typed.change(store, text.lower(), who, lambda round: change(round, who))
        )
        if checked is not None:
            action.setCheckable(True)
            action.setChecked(checked)

    def _ask(
        self, menu: QMenu, text: str, enter: typed.Enter, picks: Iterable[object] = (), hint: str = ""
    ) -> None:
        question, answer = f"{self._named}: {text.lower()}", partial(enter, self._store, self._who)
        window, top = self._window, self._menu

        def ask() -> None:
            Prompt(window, question, answer, picks=picks, hint=hint, at=window.mapFromGlobal(top.pos()))

        menu.addAction(menu_text(text) + "…", ask)

    def _wounds(self, menu: QMenu) -> None:
        for text, enter, hint in (
            ("Damage", typed.enter_wound, "A number, or dice such as 2d6"),
            ("Heal", typed.enter_healing, ""),
            ("Set hit points", typed.enter_hit_points, "12, 12/20, or dice to roll for each"),
        ):
            self._ask(menu, text, enter, typed.AMOUNTS, hint)
        if any(each.needs_binding for each in self._members):
            self._add(menu, "Bind wounds", hit_points.bind)
        self._effects(menu.addMenu("Effect"))
        self._states(menu.addMenu("State"))

    def _effects(self, menu: QMenu) -> None:
        for name in COMMON_EFFECTS:
            enter = partial(typed.enter_length, name)
            self._ask(menu, name.capitalize(), enter, _LENGTHS, "For how many rounds?")
        hint = "Its name, then perhaps its rounds: webbed 4"
        self._ask(menu, "Another effect", typed.enter_effect, hint=hint)
        menu.addSeparator()
        for name in dict.fromkeys(effect.name for member in self._members for effect in member.effects):
            self._add(menu, f"No longer {name}", partial(effects.end_effect, text=name))

    def _states(self, menu: QMenu) -> None:
        for state, text in _STATES.items():
            now = all((member.falling or member.state) is state for member in self._members)
            self._add(menu, text, partial(hit_points.set_state, state=state), now)

    def _declarations(self, menu: QMenu) -> None:
        round = self._round
        self._actions(menu.addMenu("Action"))
        self._targets(menu.addMenu("Target"))
        self._situations(menu.addMenu("Situation"))
        if any(dice.roller_of(round, creature) for creature in self._who):
            faces = range(1, round.rules.die + 1)
            self._ask(menu, "Die", typed.enter_die, faces, "Or =12 for a finished total")
        for mark in procedure_of(round).marks:
            has = all(mark.id in member.marks for member in self._members)
            self._add(menu, mark.label, partial(actions.set_mark, mark=mark.id, present=not has), has)

    def _actions(self, menu: QMenu) -> None:
        own = {each.label: each for row in self._rows for each in (row.usual, *row.actions) if each.label}
        for label, action in own.items():
            chosen = all(member.action.label == label for member in self._members)
            self._add(menu, label, partial(actions.declare, action=action), chosen)
        self._ask(menu, "Another action", typed.enter_action, hint="A weapon, a spell, an item or any text")
        if procedure_of(self._round).uses_speeds:
            self._ask(menu, "Overwrite its speed", typed.enter_speed, range(15), "Or a time: 2 rounds")
        if any(actions.has_fractional_rate(self._round, creature) for creature in self._who):
            self._add(menu, "Flip the round of the extra attack", actions.flip_extra_attack)

    def _targets(self, menu: QMenu) -> None:
        own_sides = {row.side for row in self._rows}
        for row in sorted(self._round.rows, key=lambda row: row.side in own_sides)[:40]:
            aimed = all(row.id in member.targets for member in self._members)
            others = [each for each in self._members[0].targets if each != row.id]
            targets = others if aimed else [*others, row.id]
            self._add(menu, row.name, partial(actions.declare, action=None, targets=targets), aimed)

    def _situations(self, menu: QMenu) -> None:
        for name in self._store.catalogue.situations:
            has = all(name in member.situations for member in self._members)
            self._add(menu, name, partial(actions.set_situation, situation=name, present=not has), has)

    def _order(self, menu: QMenu) -> None:
        round, commands = self._round, procedure_of(self._round).commands
        turns = [turn for creature in self._who for _, turn in round.turns_of(creature)]
        statuses = {turn.status for turn in turns}
        if Status.WAITING in statuses:
            self._add(menu, "Hold the turn", order.hold)
        if Status.HELD in statuses:
            self._add(menu, "Release the held turn", order.release)
        if round.started and (Status.WAITING in statuses or not turns):
            self._add(menu, "Act now", order.act_now)
        if moved := [turn.id for turn in turns if turn.moved and turn.status is not Status.DONE]:
            self._add(menu, "Put back in its place", lambda round, _: order.put_back(round, moved))
        if round.started and RuleCommand.FREE_ATTACK in commands:
            self._add(menu, "Free attack now", order.free_attack)
        if round.started and RuleCommand.OUT_OF_REACH in commands and Status.WAITING in statuses:
            self._add(menu, "Out of reach", order.out_of_reach)
        if set(self._who) & set(hit_points.lost_spells_to_keep(round)):
            self._add(menu, "Keep the spell", hit_points.keep_spell)
        elif any(member.action.is_spell for member in self._members):
            self._add(menu, "Disrupt the spell", hit_points.disrupt)
        if not round.started:
            self._add(menu, "Spring out, with a free round", surprise.spring_out)

    def _roster(self, menu: QMenu) -> None:
        rows = [row.id for row in self._rows]
        hidden = all(row.hidden for row in self._rows)

        def toggled(round: Round, _: list[int]) -> Round:
            return roster.change_rows(round, rows, lambda row: replace(row, hidden=not hidden))

        self._add(menu, "Hidden from the players", toggled, hidden)
        if len(self._who) < sum(len(row.members) for row in self._rows):
            self._add(menu, "Split off from the group", roster.split)
        else:
            self._add(menu, "Duplicate", lambda round, _: roster.duplicate_rows(round, rows))
            sides = menu.addMenu("Move to side")
            for side in self._round.sides:
                if any(row.side != side.id for row in self._rows):
                    self._add(sides, side.name, partial(_moved_to, side.id, rows))
        self._add(menu, "Remove", roster.remove)


def _moved_to(side: int, rows: list[int], round: Round, _: list[int]) -> Round:
    return roster.move_to_side(round, rows, side)
