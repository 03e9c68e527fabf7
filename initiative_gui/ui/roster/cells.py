"""What each cell of a creature's row says."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from ...model.display.flags import Flag, flags
from ...model.edits.dice import lacks_die, roller_of
from ...model.engine.make_declarations import DeclarationMaker, with_size
from ...model.engine.planning import procedure_of
from ...model.engine.turn_status import acts_now
from ...model.state.action import Action, Kind, rounds_text
from ...model.state.board import Sum, plain, signed
from ...model.state.declaration import Declaration
from ...model.state.names import row_name, target_names
from ...model.state.roster import Creature, Row
from ...model.state.round import Round
from ...model.state.value import replace
from .columns import Column, figure_columns


class Cell(NamedTuple):
    text: str = ""
    tip: str = ""
    typed: str = ""  # what an editor starts with
    boxed: bool = False  # a die
    wanted: bool = False  # a die that is still blank
    various: bool = False  # the members differ
    fullness: float | None = None  # of the hit point bar
    flags: tuple[Flag, ...] = ()


def _span(numbers: Iterable[int], write: Callable[[int], str] = plain) -> str:
    found = set(numbers)
    if len(found) < 2:
        return "".join(map(write, found))
    return f"{write(min(found))}–{plain(max(found))}"


def _lines(texts: Iterable[str]) -> str:
    return "\n".join([text for text in dict.fromkeys(texts) if text][:12])


def _face(rolled: Sum) -> int:
    return rolled.against or rolled.total - rolled.modifier


def declaring_instead(round: Round, row: Row, creature: Creature, action: Action) -> Declaration:
    return DeclarationMaker(round).declare(row, replace(creature, action=action))


def chance_cell(round: Round, creature: int, action: Action | None = None) -> Cell:
    from ...model.odds.at_table import percent, row_chance  # not needed for the first paint

    chance = row_chance(round, creature, action)
    return Cell(percent(chance.share), chance.detail) if chance else Cell()


class RowCells:
    """Works a cell out when it is first asked for, so that rows out of view cost nothing."""

    def __init__(self, round: Round, row: Row) -> None:
        self.round, self.row = round, row
        self._cells: dict[Column, Cell] = {}

    def __getitem__(self, column: Column) -> Cell:
        if column not in self._cells:
            self._cells[column] = _MAKERS[column](self, column)
        return self._cells[column]

    @cached_property
    def active(self) -> list[Creature]:
        """The members that the row speaks for: those in the fight, if there are any."""
        return [member for member in self.row.members if member.in_fight] or list(self.row.members)

    @cached_property
    def _unlike(self) -> list[Creature]:
        """One of each kind of active member, as far as their actions and numbers go."""
        declared = self.round.declared
        kinds = {
            (m.action, m.targets, m.id in declared and replace(declared[m.id], creature=0)): m
            for m in self.active
        }
        return list(kinds.values())

    @cached_property
    def is_out(self) -> bool:
        return not self.active[0].in_fight

    @cached_property
    def acts_now(self) -> bool:
        return any(acts_now(self.round, member.id) for member in self.row.members)

    @cached_property
    def other_scores(self) -> str:
        """Where a weapon decides a score, the score with each of the row's other weapons."""
        round, row, member = self.round, self.row, self.row.members[0]
        scores = []
        for action in (row.usual, *row.actions):
            if action.is_attack and action.label != member.action.label:
                score = procedure_of(round).figures(declaring_instead(round, row, member, action))[-1]
                scores.append(f"{action.label} {plain(score.total)}")
        return "   ".join(scores)

    def _name(self, _: Column) -> Cell:
        public = f"The players know it as {self.row.public_name}" if self.row.public_name else ""
        name = row_name(self.row)
        return Cell(name, _lines((name, public, self.row.notes[:600])), self.row.name)

    def _action(self, _: Column) -> Cell:
        actions = list(dict.fromkeys(member.action for member in self._unlike))
        if len({action.label for action in actions}) > 1:
            return Cell("various", _lines(action.label for action in actions), various=True)
        action = actions[0]
        declared = (self.round.declared.get(member.id) for member in self._unlike)
        attacks = {actor.attacks for actor in declared if actor and actor.action.name == action.name}
        times = f"×{_span(attacks)}" if max(attacks, default=0) > 1 else ""
        label = with_size(action, self.row.size).label
        routine = f"A routine of {action.routine}" if action.routine > 1 else ""
        damage = f"Damage {self.row.damage}" if self.row.damage and action.kind is Kind.NATURAL else ""
        return Cell(f"{label}  {times}".strip(), _lines((label, routine, damage, action.note)), action.label)

    def _target(self, _: Column) -> Cell:
        targets = [target for member in self._unlike for target in member.targets]
        text = target_names(self.round, targets)
        one_by_one = dict.fromkeys(target_names(self.round, [each]) for each in targets)
        return Cell(text, text, "; ".join(one_by_one))

    def _die(self, _: Column) -> Cell:
        round = self.round
        if round.closed:
            sums = (turn.sum for member in self.row.members for _, turn in round.turns_of(member.id))
            return Cell(_span(face for each in sums if (face := _face(each))))
        rolling = [(round.declared[m.id], roller) for m in self.active if (roller := roller_of(round, m.id))]
        if not rolling:
            return Cell()
        owner = procedure_of(round).total_owner
        faces = [round.dice.faces[roller] for _, roller in rolling if roller in round.dice.faces]
        totals = [round.dice.totals[owner(who)] for who, _ in rolling if owner(who) in round.dice.totals]
        announced = totals and (procedure_of(round).total_replaces_die or not faces)
        text = f"={_span(totals)}" if announced else _span(faces)
        wanted = len(faces) < len(rolling) and any(lacks_die(round, who) for who, _ in rolling)
        tip = f"Type the d{round.rules.die} (0 is 10), or =12 for a finished total"
        return Cell(text, tip, "" if "–" in text else text, boxed=True, wanted=wanted)

    def _figure(self, column: Column) -> Cell:
        round, side = self.round, self.round.side(self.row.side)
        procedure, columns = procedure_of(round), list(figure_columns(round, side))
        if column not in columns or round.free:
            return Cell()
        is_score = procedure.figure_is_score(side.players)
        declared = [round.declared[member.id] for member in self._unlike if member.id in round.declared]
        if declared and all(actor.casting_rounds for actor in declared) and not is_score:
            return Cell(
                "long", rounds_text(declared[0].casting_rounds), rounds_text(declared[0].casting_rounds)
            )
        sums: list[Sum] = [procedure.figures(actor)[columns.index(column)] for actor in declared]
        if round.closed and column is Column.FIGURE:
            sums = [
                turn.sum for m in self.row.members for _, turn in round.turns_of(m.id)[:1] if turn.sum.terms
            ]
        text = _span((each.modifier for each in sums), plain if is_score else signed)
        action = self.active[0].action
        typed = str(action.speed or "") if action.overwritten else ""
        return Cell(text, _lines(each.in_full for each in sums), typed)

    def _acts(self, _: Column) -> Cell:
        firsts = [found for member in self.active if (found := self.round.first_turn(member.id))]
        slots = sorted({step.rank: step.slot for step, _ in firsts}.items())
        badges = list(dict.fromkeys(slot.badge for _, slot in slots))
        text = f"{badges[0]}–{badges[-1]}" if len(badges) > 1 else "".join(badges)
        return Cell(text, _lines(each.in_full for each in dict.fromkeys(turn.sum for _, turn in firsts)))

    def _chance(self, _: Column) -> Cell:
        return Cell() if self.is_out or self.round.closed else chance_cell(self.round, self.active[0].id)

    def _hit_points(self, _: Column) -> Cell:
        members = self.row.members
        if self.row.is_group:
            return Cell(f"{sum(member.in_fight for member in members)} of {len(members)} up")
        one = members[0]
        if one.hp is None:
            return Cell(f"{one.wounds} taken" if one.wounds else "")
        fullness = min(1, max(0, one.hp) / max(1, one.max_hp or one.hp))
        return Cell(f"{plain(one.hp)}/{one.max_hp}", fullness=fullness)

    def _statistic(self, column: Column) -> Cell:
        value = self.row.ac if column is Column.AC else self.row.thac0
        return Cell() if value is None else Cell(plain(value), typed=str(value))

    def _state(self, _: Column) -> Cell:
        """For a group, what holds for all its active members; the chips tell the rest."""
        each_ones = (flags(self.round, self.row, member) for member in self.active)
        first = next(each_ones)
        counts = Counter(flag.text for each in (first, *each_ones) for flag in set(each))
        shared = tuple(flag for flag in first if counts[flag.text] == len(self.active))
        tip = _lines(f"{flag.text}: {flag.detail}" if flag.detail else flag.text for flag in shared)
        return Cell(", ".join(flag.text for flag in shared), tip, flags=shared)


_MAKERS: dict[Column, Callable[[RowCells, Column], Cell]] = {
    Column.NAME: RowCells._name,
    Column.ACTION: RowCells._action,
    Column.TARGET: RowCells._target,
    Column.DIE: RowCells._die,
    Column.FIRST_FIGURE: RowCells._figure,
    Column.FIGURE: RowCells._figure,
    Column.ACTS: RowCells._acts,
    Column.CHANCE: RowCells._chance,
    Column.HP: RowCells._hit_points,
    Column.AC: RowCells._statistic,
    Column.THAC0: RowCells._statistic,
    Column.STATE: RowCells._state,
}
