"""The written record of turns, for procedures that keep one: each side's dice and bonuses, and who won."""

from ..model.engine.planning import procedure_of
from ..model.state.board import Standing, plain
from ..model.state.session import Fight
from .order import sum_text


def turn_record(fight: Fight) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """Headings, and a row for each started round in which sides rolled for the initiative."""
    rounds = [each for each in fight.rounds if any(each.started or one.won for one in each.standings)]
    names = {side.id: side.name for round in (*rounds, fight.round) for side in round.sides}
    rolled = {each.side for round in (*rounds, fight.round) for each in round.standings}
    sides = {id: name for id, name in names.items() if id in rolled}
    rows = []
    for round in rounds:
        throws = {each.side: throws_text(each) for each in round.standings}
        winner = next((sides[each.side] for each in round.standings if each.won), "")
        rows.append((str(round.number), *(throws.get(side, "") for side in sides), winner))
    return (procedure_of(fight.round).round_word, *sides.values(), "Winner"), rows


def throws_text(standing: Standing) -> str:
    """`3 + 2 catch-up = 5, again 4 + 2 catch-up = 6`"""
    throws = filter(None, (standing.sum, *standing.roll_offs))
    return ", again ".join(
        sum_text(each) + f" = {plain(each.total)}" * (len(each.terms) > 1) for each in throws
    )
