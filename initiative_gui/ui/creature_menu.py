"""All that can be done to the selected creatures: the menu of a row, a chip or a turn."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from ..model.board import Status
from ..model.dice import read_throw
from ..model.edits import declare, dice, effects, hit_points, order, roster, surprise
from ..model.effects import COMMON_EFFECTS
from ..model.names import names
from ..model.planning import procedure_of
from ..model.procedures.contract import Command
from ..model.roster import State
from ..model.round import Round
from ..model.value import replace
from . import typed
from .desk import Desk
from .prompt import Prompt
from .selection import Selection
from .widgets import menu_text

Change = Callable[[Round, list[int]], Round]

_STATES = {
    State.UP: "Up and in the fight",
    State.DOWN: "Down",
    State.DEAD: "Dead",
    State.FLED: "Fled",
    State.RESERVE: "In reserve",
    State.SITTING_OUT: "Sitting out",
}
_LENGTHS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30, 60)


class CreatureMenu:
    """Fills a menu for the selection as it is now. What cannot apply is left out."""

    def __init__(self, menu: QMenu, desk: Desk, selection: Selection, window: QWidget) -> None:
        self._desk, self._window, self._round = desk, window, desk.round
        self._menu = menu
        self._who, self._rows, self._turns = selection.who, selection.rows, selection.turns
        if not self._who or desk.looking_back is not None:
            menu.addAction("Select a row, a chip or a turn first").setEnabled(False)
            return
        self._members = [self._round.member(creature).creature for creature in self._who]
        self._named = names(self._round, self._who)
        menu.addAction(menu_text(self._named[:50])).setEnabled(False)
        for part in (self._wounds, self._declarations, self._order, self._roster):
            menu.addSeparator()
            part(menu)

    def _add(self, menu: QMenu, text: str, change: Change, checked: bool | None = None) -> None:
        desk, who = self._desk, self._who
        action = menu.addAction(menu_text(text))
        action.triggered.connect(
            lambda: typed.change(desk, text.lower(), who, lambda round: change(round, who))
        )
        if checked is not None:
            action.setCheckable(True)
            action.setChecked(checked)

    def _ask(
        self, menu: QMenu, text: str, enter: typed.Enter, picks: tuple[object, ...] = (), hint: str = ""
    ) -> None:
        question, answer = f"{self._named}: {text.lower()}", partial(enter, self._desk, self._who)
        window, top = self._window, self._menu
        menu.addAction(
            menu_text(text) + "…",
            lambda: Prompt(
                window, question, answer, picks=picks, hint=hint, at=window.mapFromGlobal(top.pos())
            ),
        )

    def _wounds(self, menu: QMenu) -> None:
        amounts = tuple(range(1, 21))
        self._ask(menu, "Damage", typed.enter_wound, amounts, "A number, or dice such as 2d6")
        self._ask(menu, "Heal", lambda desk, who, text: typed.enter_wound(desk, who, f"+{text}"), amounts)
        self._ask(
            menu, "Set hit points", typed.enter_hit_points, amounts, "12, 12/20, or dice to roll for each"
        )
        if any(State.DOWN in (each.state, each.falling) and not each.bound for each in self._members):
            self._add(menu, "Bind wounds", hit_points.bind)
        giving = menu.addMenu("Effect")
        for name in COMMON_EFFECTS:
            self._ask(
                giving,
                name.capitalize(),
                partial(_enter_length, name),
                (*_LENGTHS, "∞"),
                "For how many rounds?",
            )
        self._ask(giving, "Another effect", _enter_effect, hint="Its name, then perhaps its rounds: webbed 4")
        giving.addSeparator()
        for name in dict.fromkeys(effect.name for member in self._members for effect in member.effects):
            self._add(giving, f"No longer {name}", partial(effects.end_effect, text=name))
        states = menu.addMenu("State")
        for state, text in _STATES.items():
            now = all((member.falling or member.state) is state for member in self._members)
            self._add(states, text, partial(hit_points.set_state, state=state), now)

    def _declarations(self, menu: QMenu) -> None:
        round, members, procedure = self._round, self._members, procedure_of(self._round)
        actions = menu.addMenu("Action")
        own = {each.label: each for row in self._rows for each in (row.usual, *row.actions) if each.label}
        for label, action in own.items():
            chosen = all(member.action.label == label for member in members)
            self._add(actions, label, partial(declare.declare, action=action), chosen)
        self._ask(
            actions, "Another action", typed.enter_action, hint="A weapon, a spell, an item or any text"
        )
        if procedure.uses_speeds:
            self._ask(
                actions, "Overwrite its speed", typed.enter_speed, tuple(range(15)), "Or a time: 2 rounds"
            )
        if any(declare.has_fractional_rate(round, creature) for creature in self._who):
            self._add(actions, "Flip the round of the extra attack", declare.flip_extra_attack)
        targets = menu.addMenu("Target")
        own_sides = {row.side for row in self._rows}
        for row in sorted(round.rows, key=lambda row: row.side in own_sides)[:40]:
            aimed = all(row.id in member.targets for member in members)
            new = [each for each in members[0].targets if each != row.id] + [row.id] * (not aimed)
            self._add(targets, row.name, partial(declare.declare, action=None, targets=new), aimed)
        situations = menu.addMenu("Situation")
        for name in self._desk.catalogue.situations:
            has = all(name in member.situations for member in members)
            self._add(situations, name, partial(declare.set_situation, situation=name, present=not has), has)
        if any(dice.roller_of(round, creature) for creature in self._who):
            self._ask(
                menu,
                "Die",
                typed.enter_die,
                tuple(range(1, round.rules.die + 1)),
                "Or =12 for a finished total",
            )
        for mark in procedure.marks:
            has = all(mark.id in member.marks for member in members)
            self._add(menu, mark.label, partial(declare.set_mark, mark=mark.id, present=not has), has)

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
        if round.started and Command.FREE_ATTACK in commands:
            self._add(menu, "Free attack now", order.free_attack)
        if round.started and Command.OUT_OF_REACH in commands and Status.WAITING in statuses:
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


def _enter_length(effect: str, desk: Desk, who: typed.Who, text: str) -> bool:
    def given(round: Round) -> Round:
        rounds = None if text in ("", "∞") else read_throw(text).roll(desk.roll)
        return effects.give_effect(round, who, effect, rounds)

    return typed.change(desk, effect, who, given)


def _enter_effect(desk: Desk, who: typed.Who, text: str) -> bool:
    name, _, length = text.rpartition(" ")
    return (
        _enter_length(name, desk, who, length)
        if name and length[0].isdigit()
        else _enter_length(text, desk, who, "")
    )
