"""What a round is called."""

from ..engine.planning import procedure_of
from ..state.round import Round


def round_title(round: Round) -> str:
    """`Round 2`, `Ambush`, or in a game that calls it so, `Turn 2`."""
    return round.free.value if round.free else f"{procedure_of(round).round_word} {round.number}"
