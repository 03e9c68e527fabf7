"""Who is in the players' sight, and what can be told of each of them.

Rows, foes and their turns are built afresh from the fields that are public: a new field is secret by default.
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from itertools import compress

from ..model.display.lines import is_on_board
from ..model.engine.planning import procedure_of
from ..model.procedures.contract import LONG_PASS
from ..model.state.action import Kind
from ..model.state.board import Slot, Status, Step, Sum, Turn
from ..model.state.roster import UNTOLD_NUMBER, Creature, Effect, Row, Side, State
from ..model.state.round import Entry, Round
from ..model.state.session import FOES
from ..model.state.statistics import STATISTICS
from ..model.state.value import replace

UNKNOWN_COUNT = "?"
_OFF_THE_FIELD = (State.RESERVE, State.SITTING_OUT)
# A foe's action that is in no table has only the GM's words for it, which may tell its magic.
_UNNAMED_ACTIONS = {
    Kind.WEAPON: "A weapon",
    Kind.NATURAL: "Natural",
    Kind.SPELL: "A spell",
    Kind.ITEM: "An item",
}
_PARTYS_STATISTICS = tuple(each for each in STATISTICS.values() if each.shown_to_players)
_PLAIN_TO_SEE = (State.DOWN, State.DEAD, State.FLED)


class StepTime(Enum):
    """Where a step stands, as it seems to the players."""

    OVER = auto()
    NOW = auto()
    REOPENED = auto()  # the last in sight, which seems to go on while a hidden creature has a later turn
    AHEAD = auto()


class Sight:
    """`latest` has the rows in which creatures last stood, if that was in a later round."""

    def __init__(self, round: Round, latest: Mapping[int, Row]) -> None:
        self._round, self._latest = round, latest
        self._party = round.players_side.id
        self._rows_of = {
            member.id: row
            for row in (*round.removed, *round.rows)
            for member in row.members
            if not (row.hidden or latest.get(member.id, row).hidden or member.state in _OFF_THE_FIELD)
        }
        self._rows = {row.id for row in self._rows_of.values()}
        self._procedure = procedure_of(round)
        self.rows, self.removed = self._tell_rows(round.rows), self._tell_rows(round.removed)
        self.sides = self._tell_sides((*self.rows, *self.removed))

    def holds_for(self, round: Round) -> bool:
        """Whether only the board and the log differ from the round that it was made for."""
        own = self._round
        return (own.rows, own.removed, own.sides, own.rules, own.started) == (
            round.rows,
            round.removed,
            round.sides,
            round.rules,
            round.started,
        )

    def _is_foe(self, creature: int) -> bool:
        return self._rows_of[creature].side != self._party

    def _targets(self, targets: tuple[int, ...]) -> tuple[int, ...]:
        """One of a group of foes is told as its group, since its number is secret."""
        told = (
            self._rows_of[each].id if each in self._rows_of and self._is_foe(each) else each
            for each in targets
        )
        return tuple(each for each in dict.fromkeys(told) if each in self._rows or each in self._rows_of)

    def _tell_rows(self, rows: Iterable[Row]) -> tuple[Row, ...]:
        found = []
        for row in rows:
            if members := tuple(self._creature(each) for each in row.members if each.id in self._rows_of):
                name = self._public_name(row, members[0].id) or row.name
                public = Row(name, row.id, row.side, members)
                shown = _PARTYS_STATISTICS if row.side == self._party else ()
                found.append(replace(public, **{each.attribute: each.of(row) for each in shown}))
        return tuple(found)

    def _tell_sides(self, told: Iterable[Row]) -> tuple[Side, ...]:
        """The GM's name for a side of foes, like Doppelgangers, is secret. `told` are the rows in sight."""
        names: dict[int, list[str]] = {}
        for row in told:
            names.setdefault(row.side, []).append(row.name)
        foes = names.keys() - {self._party}

        def name(side: Side) -> str:
            if side.players or self._is_a_wargamers(side):
                return side.name
            first, *others = names[side.id]
            return FOES if len(foes) == 1 else f"{first} and allies" if others else first

        in_sight = (side for side in self._round.sides if side.players or side.id in foes)
        return tuple(Side(side.id, name(side), side.players) for side in in_sight)

    def _is_a_wargamers(self, side: Side) -> bool:
        """Where the table keeps a record of turns, a side is a player, unless it goes in disguise."""
        return self._procedure.keeps_record and not any(
            self._public_name(row, creature) for creature, row in self._rows_of.items() if row.side == side.id
        )

    def _public_name(self, row: Row, creature: int) -> str:
        return self._latest.get(creature, row).public_name or row.public_name

    def _creature(self, creature: Creature) -> Creature:
        if not self._is_foe(creature.id):
            effects = tuple(each for each in creature.effects if each.public)
            return replace(creature, targets=self._targets(creature.targets), effects=effects, fallback=None)
        # A gap in the foes' numbers would give away a hidden group or a reserve.
        number = creature.number and UNTOLD_NUMBER
        plain_to_see = tuple(Effect(each.name, puts_out=True) for each in creature.effects if each.puts_out)
        return Creature(
            creature.id, number, state=creature.state, falling=creature.falling, effects=plain_to_see
        )

    def drop_unseen(self, step: Step) -> Step:
        """With only the turns of those in sight. Foes have none before the roll, and none off the board."""

        def in_sight(turn: Turn) -> bool:
            if turn.creature not in self._rows_of:
                return False
            return not self._is_foe(turn.creature) or (self._round.started and is_on_board(turn))

        return Step(step.slot, tuple(filter(in_sight, step.turns)))

    def tell_step(self, step: Step, timing: StepTime) -> Step:
        """The step with nothing secret left in it."""
        ahead = timing is StepTime.AHEAD
        turns = []
        for turn in step.turns:
            if timing is StepTime.REOPENED and turn.status is Status.DONE:
                turn = replace(turn, status=Status.WAITING)
            if not self._is_foe(turn.creature):
                turns.append(self._party_turn(turn))
            elif not ahead or (turn.attack == 1 and step.rank[0] < LONG_PASS):
                # An extra attack or a long action that is still to come would give the action away.
                turns.append(self._foes_turn(turn, over=timing is StepTime.OVER))
        # A note may give away a side that is out of sight, as when every side in sight has lost the turn.
        slot = replace(step.slot, note="")
        if ahead and slot.count is not None and all(self._is_foe(turn.creature) for turn in turns):
            slot = Slot(slot.rank, UNKNOWN_COUNT, phase=slot.phase)
        return Step(slot, tuple(turns))

    def _party_turn(self, turn: Turn) -> Turn:
        # A score that reckons with its target tells that foe's speed, and "hit on 7" when its hitter acted.
        total = Sum() if self._procedure.needs_targets else turn.sum
        return replace(turn, targets=self._targets(turn.targets), sum=total, lost_on="")

    def _foes_turn(self, turn: Turn, over: bool) -> Turn:
        if turn.status is not Status.DONE:
            return Turn(
                turn.id, turn.creature, attack=turn.attack, status=turn.status if over else Status.WAITING
            )
        action = turn.base or _UNNAMED_ACTIONS.get(turn.kind, "")
        targets = self._targets(turn.targets)
        return Turn(turn.id, turn.creature, action, attack=turn.attack, targets=targets, status=Status.DONE)

    def tell_log(self, log: Iterable[Entry]) -> Iterator[Entry]:
        """What befell the party, and which foes fell or fled."""
        for entry in log:
            public = entry.state in _PLAIN_TO_SEE
            told = [each in self._rows_of and (public or not self._is_foe(each)) for each in entry.who]
            if any(told) and not entry.secret:
                who, hp = tuple(compress(entry.who, told)), tuple(compress(entry.hp, told))
                yield Entry(
                    0,
                    entry.event,
                    who,
                    entry.at,
                    amount=entry.amount,
                    hp=hp,
                    text=entry.text,
                    state=entry.state,
                )
