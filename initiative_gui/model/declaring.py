"""Turning the roster into the declarations that a procedure reads."""

from collections.abc import Iterable
from functools import lru_cache

from .action import Action, Kind
from .attacks import attacks_in
from .declaration import Declaration, Foe
from .procedures import procedure_for
from .roster import Creature, Row
from .round import Round
from .value import replace


def situations_of(creature: Creature) -> tuple[str, ...]:
    """Its own, and those that its effects give it."""
    if not creature.effects:
        return creature.situations
    given = (effect.situation for effect in creature.effects if effect.situation and not effect.dormant)
    return tuple(dict.fromkeys((*creature.situations, *given)))


@lru_cache(maxsize=1024)
def sized(action: Action, size: str) -> Action:
    return replace(action, size=size) if action.kind is Kind.NATURAL and not action.size else action


def takes_part(round: Round, creature: Creature) -> bool:
    return creature.in_fight and creature.id not in round.idle


class Declarer:
    """Makes declarations from one round's roster as it stands."""

    def __init__(self, round: Round) -> None:
        self._round = round
        self._procedure = procedure_for(round.rules)
        self._sides = {side.id: side for side in round.sides}
        self._foes: dict[tuple[int, tuple[int, ...]], tuple[Foe, ...]] = {}

    def declare(self, row: Row, creature: Creature) -> Declaration:
        side, action, run = self._sides[row.side], creature.action, creature.run
        nth = self._round.clock - run.since + 1 if run and run.action == action.label else 1
        situations = situations_of(creature)
        long = self._procedure.rounds_for(action)
        if long:
            attacks = int(nth % long == 0)
        elif self._procedure.has_extra_turns:
            attacks = attacks_in(nth + creature.flips, action, row.rate, situations)
        else:
            attacks = 1
        foes = self._foes_among(row.side, creature.targets) if self._procedure.needs_targets else ()
        return Declaration(
            creature.id, row.id, side.id, side.players, sized(action, row.size), attacks, long, nth,
            situations, creature.marks, row.bonus, side.bonus, row.dex, foes,
        )  # fmt: skip

    def _foes_among(self, side: int, targets: tuple[int, ...]) -> tuple[Foe, ...]:
        if (side, targets) not in self._foes:
            rows = (row for row in self._round.rows if row.id in targets and row.side != side)
            self._foes[side, targets] = tuple(dict.fromkeys(self._as_foes(rows)))
        return self._foes[side, targets]

    def _as_foes(self, rows: Iterable[Row]) -> Iterable[Foe]:
        for row in rows:
            bonus = row.bonus + self._sides[row.side].bonus
            for member in row.members:
                if member.in_fight:
                    yield Foe(row.name, sized(member.action, row.size), situations_of(member), bonus)


def declarations(round: Round, changed: Iterable[int] = ()) -> dict[int, Declaration]:
    """Before the roll, everyone's as the roster stands. After it, only the `changed` declare anew."""
    declarer = Declarer(round)
    if not round.started:
        fresh = (
            declarer.declare(row, each) for row, each, _ in round.members.values() if takes_part(round, each)
        )
        # An equal old one is kept, so that undo snapshots share it.
        return {
            who.creature: old if (old := round.declared.get(who.creature)) == who else who for who in fresh
        }

    declared = {creature: who for creature, who in round.declared.items() if creature in round.members}
    for creature in changed:
        if old := declared.get(creature):
            row, member, _ = round.members[creature]
            new = declarer.declare(row, member)
            switched = old.action.label != new.action.label and old.attacks and not old.long
            first_action = old.rolled_with or (old.action if switched else None)
            declared[creature] = replace(new, rolled_with=first_action, arrived=old.arrived)
    return declared
