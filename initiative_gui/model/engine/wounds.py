"""What hit points mean for a creature."""

from ..procedures.contract import DEATH
from ..state.roster import State
from ..state.round import Round


def fate(round: Round, side: int, hp: int) -> State:
    """Foes are dead at 0. Characters are down from there to the number in the `death` option."""
    if hp > 0:
        return State.UP
    dead_at = int(DEATH.chosen_in(round.rules)) if round.side(side).players else 0
    return State.DEAD if hp <= dead_at else State.DOWN
