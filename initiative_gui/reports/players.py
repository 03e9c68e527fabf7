"""The fight as the players know it. Their screen, their copy and their JSON are drawn from this alone.

Rows, foes and rounds are built afresh from the fields that are public, so a new field is secret by default.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import compress

from ..model.display.lines import is_on_board
from ..model.engine.planning import procedure_of
from ..model.procedures.contract import LONG_PASS
from ..model.state.action import Kind
from ..model.state.board import AFTER_EVERYTHING, Slot, Status, Step, Sum, Turn
from ..model.state.roster import UNTOLD_NUMBER, Creature, Effect, Row, Side, State
from ..model.state.round import Entry, Round
from ..model.state.session import FOES, Fight
from ..model.state.statistics import STATISTICS
from ..model.state.value import replace

UNKNOWN_COUNT = "?"
FIGHTS_NAME = "Players’ copy"  # the GM's name for it, often the file's, may tell what is in store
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


def players_fight(fight: Fight) -> Fight:
    latest = latest_rows(fight)
    *past, now = (players_round(round, latest) for round in fight.rounds)
    return Fight(fight.id, FIGHTS_NAME, now, tuple(past))


def latest_rows(fight: Fight) -> dict[int, Row]:
    """By creature. Whoever was last hidden, or last had a public name, is so in the earlier rounds too."""
    rows = (row for round in fight.rounds for row in (*round.removed, *round.rows))
    return {member.id: row for row in rows for member in row.members}


def players_round(round: Round, latest: Mapping[int, Row]) -> Round:
    """`latest` has the rows in which creatures last stood, if that was in a later round."""
    seen = _Seen(round, latest)
    steps = _without_roll_off_gaps(round, seen.steps())
    now = _step_on_view(round, steps)
    told = (seen.told(step, now) for step in steps)
    rows, removed = seen.rows(round.rows), seen.rows(round.removed)
    return Round(
        round.rules,
        seen.sides((*rows, *removed)),
        rows,
        removed,
        round.number,
        free=round.free if round.started or steps else None,  # the foes' ambush is secret until sprung
        steps=tuple(step for step in told if step.turns),
        place=now.rank if now else AFTER_EVERYTHING if round.started else None,
        log=tuple(seen.log()),
    )


class _Seen:
    """Who is in sight in one round, and what can be told of them."""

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

    def _is_foe(self, creature: int) -> bool:
        return self._rows_of[creature].side != self._party

    def _targets(self, rows: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(row for row in rows if row in self._rows)

    def rows(self, rows: Iterable[Row]) -> tuple[Row, ...]:
        found = []
        for row in rows:
            if members := tuple(self._creature(each) for each in row.members if each.id in self._rows_of):
                name = self._public_name(row, members[0].id) or row.name
                public = Row(name, row.id, row.side, members)
                shown = _PARTYS_STATISTICS if row.side == self._party else ()
                found.append(replace(public, **{each.attribute: each.of(row) for each in shown}))
        return tuple(found)

    def sides(self, told: Iterable[Row]) -> tuple[Side, ...]:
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
        return procedure_of(self._round).keeps_record and not any(
            self._public_name(row, creature) for creature, row in self._rows_of.items() if row.side == side.id
        )

    def _public_name(self, row: Row, creature: int) -> str:
        return self._latest.get(creature, row).public_name or row.public_name

    def _creature(self, creature: Creature) -> Creature:
        # A gap in the miniatures' numbers would give away a hidden group or a reserve.
        number = creature.number and UNTOLD_NUMBER
        if not self._is_foe(creature.id):
            return replace(creature, number=number, targets=self._targets(creature.targets))
        plain_to_see = tuple(Effect(each.name, puts_out=True) for each in creature.effects if each.puts_out)
        return Creature(
            creature.id, number, state=creature.state, falling=creature.falling, effects=plain_to_see
        )

    def steps(self) -> list[Step]:
        """With the turns of those in sight. Foes have none before the roll, and none off the board."""

        def in_sight(turn: Turn) -> bool:
            if turn.creature not in self._rows_of:
                return False
            return not self._is_foe(turn.creature) or (self._round.started and is_on_board(turn))

        steps = (Step(step.slot, tuple(filter(in_sight, step.turns))) for step in self._round.steps)
        return [step for step in steps if step.turns]

    def told(self, step: Step, now: Step | None) -> Step:
        """The step with nothing secret left in it."""
        ahead = step.rank > now.rank if now else not self._round.started
        # While a hidden creature has the round's last turn, the last step in sight seems to go on.
        reopened = step is now and self._round.is_past(step.rank)
        turns = []
        for turn in step.turns:
            if reopened and turn.status is Status.DONE:
                turn = replace(turn, status=Status.WAITING)
            if not self._is_foe(turn.creature):
                turns.append(self._party_turn(turn))
            elif not ahead or (turn.attack == 1 and step.rank[0] < LONG_PASS):
                # An extra attack or a long action that is still to come would give the action away.
                turns.append(self._foes_turn(turn, over=not ahead and step is not now))
        # A note may give away a side that is out of sight, as when every side in sight has lost the turn.
        slot = replace(step.slot, note="")
        if ahead and slot.count is not None and all(self._is_foe(turn.creature) for turn in turns):
            slot = Slot(slot.rank, UNKNOWN_COUNT, phase=slot.phase)
        return Step(slot, tuple(turns))

    def _party_turn(self, turn: Turn) -> Turn:
        # A score that reckons with its target tells that foe's speed, and "hit on 7" when its hitter acted.
        total = Sum() if procedure_of(self._round).needs_targets else turn.sum
        return replace(turn, targets=self._targets(turn.targets), sum=total, lost_on="")

    def _foes_turn(self, turn: Turn, over: bool) -> Turn:
        if turn.status is not Status.DONE:
            return Turn(
                turn.id, turn.creature, attack=turn.attack, status=turn.status if over else Status.WAITING
            )
        action = turn.base or _UNNAMED_ACTIONS.get(turn.kind, "")
        targets = self._targets(turn.targets)
        return Turn(turn.id, turn.creature, action, attack=turn.attack, targets=targets, status=Status.DONE)

    def log(self) -> Iterator[Entry]:
        """What befell the party, and which foes fell or fled."""
        for entry in self._round.log:
            public = entry.state in _PLAIN_TO_SEE
            told = [each in self._rows_of and (public or not self._is_foe(each)) for each in entry.who]
            if any(told):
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


def _without_roll_off_gaps(round: Round, steps: list[Step]) -> list[Step]:
    """A roll-off may have parted one side's turns on a count only because of someone who is hidden."""

    def belonging(step: Step) -> set[object]:
        return {
            turn.id if turn.moved else (step.rank[:2], round.member(turn.creature).row.side)
            for turn in step.turns
        }

    joined: list[Step] = []
    for step in steps:
        if round.roll_offs and joined and len(belonging(joined[-1]) | belonging(step)) == 1:
            turns = sorted(
                joined.pop().turns + step.turns, key=lambda turn: round.member(turn.creature).position
            )
            step = Step(step.slot, tuple(turns))
        joined.append(step)
    return joined


def _step_on_view(round: Round, steps: list[Step]) -> Step | None:
    """The current step. During a hidden creature's it is the next in sight, or failing that the last."""
    if round.place is None or round.closed:
        return None
    on_board = [step for step in steps if any(map(is_on_board, step.turns))]
    coming = (
        step for step in on_board if step.rank == round.place or (step.rank > round.place and step.is_stop)
    )
    gone = (step for step in reversed(on_board) if step.rank < round.place)
    return next(coming, None) or next(gone, None)
