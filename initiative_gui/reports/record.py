"""The written record of turns, for procedures that keep one: each side's dice and bonuses, and who won."""

from ..model.engine.make_declarations import DeclarationMaker
from ..model.engine.planning import procedure_of
from ..model.procedures import procedure_for
from ..model.procedures.contract import Placing
from ..model.state.board import plain
from ..model.state.round import Round
from ..model.state.session import Fight
from .order import sum_text


def turn_record(fight: Fight) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """Headings, and a row for each started round that was played under such a procedure."""
    rounds = [each for each in fight.rounds if each.started and not each.free]
    rounds = [each for each in rounds if procedure_of(each).keeps_record]
    sides = {side.id: side.name for round in (*rounds, fight.round) for side in round.sides}
    rows = []
    for round in rounds:
        placings = _placings(round)
        throws = (_throw(round, side, placings[side]) if side in placings else "" for side in sides)
        rows.append((str(round.number), *throws, _winner(round, placings)))
    return (procedure_of(fight.round).round_word, *sides.values(), "Winner"), rows


def _placings(round: Round) -> dict[int, Placing]:
    """Where the round's dice put each side. The board cannot say: its turns may have been dragged."""
    maker = DeclarationMaker(round)
    took_part = (round.member(turn.creature) for _, turn in round.turns())
    spokesmen = {row.side: (row, creature) for row, creature, _ in took_part}
    declared = [maker.declare(*spokesman) for spokesman in spokesmen.values()]
    placed = procedure_for(round.rules, declared, round.carried).plan(round.dice).placings
    return {actor.side: placed[actor.creature] for actor in declared if actor.creature in placed}


def _throw(round: Round, side: int, placing: Placing) -> str:
    """`3 + 2 catch-up = 5; roll-off 4`"""
    words = sum_text(placing.sum)
    if len(placing.sum.terms) > 1:
        words += f" = {plain(placing.sum.total)}"
    # Only those that a tie called for: a corrected die may have left others behind.
    called = (round.dice.roll_off(side, each.attempt) for each in round.roll_offs if each.roller == side)
    faces = ", ".join(str(face) for face in called if face is not None)
    return f"{words}; roll-off {faces}" if faces else words


def _winner(round: Round, placings: dict[int, Placing]) -> str:
    ranks = {side: placing.slots[0].rank for side, placing in placings.items()}
    first = [side for side, rank in ranks.items() if rank == min(ranks.values())]
    return round.side(first[0]).name if len(first) == 1 else ""
