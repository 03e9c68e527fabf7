"""How many attacks a creature has in a round."""

from fractions import Fraction
from functools import lru_cache
from math import ceil, floor

from ..state import limits
from ..state.action import Action, read_rate
from ..state.roster import HASTED, SLOWED


@lru_cache(maxsize=1024)
def rate_of(action: Action, melee_rate: str, situations: tuple[str, ...]) -> Fraction:
    if not action.is_attack:
        return Fraction(1)
    rate = read_rate(action.rate or ("1" if action.missile else melee_rate))
    if HASTED in situations:
        rate *= 2
    if SLOWED in situations:
        rate /= 2
    return rate


@lru_cache(maxsize=4096)
def attacks_in(nth: int, action: Action, melee_rate: str, situations: tuple[str, ...]) -> int:
    """Attacks in the n-th round running. A rate under 1 rounds up, so the shot comes before the reload."""
    rate = rate_of(action, melee_rate, situations)
    rounded = ceil if rate < 1 else floor
    return min(rounded(nth * rate) - rounded((nth - 1) * rate), limits.ATTACKS)
