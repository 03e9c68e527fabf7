"""One creature against many rivals at once, whose dice are too many to throw in every combination.

Once the creature's own face is fixed the rivals' dice are independent, so the pairs' verdicts are enough.
"""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from .chance import Chance
from .scene import Contenders, Part, Setting, Verdict, grid_of


class Rival(NamedTuple):
    part: Part
    row: int
    roller: int | None


class _Pair(NamedTuple):
    verdicts: tuple[tuple[Verdict | None, ...], ...]
    contender: int  # who rolls off for the rival


@lru_cache(maxsize=256)
def chance_against_all(setting: Setting, subject: Part, rivals: tuple[Rival, ...]) -> Chance:
    by_roller: dict[int | None, dict[tuple[Part, int], None]] = {}
    for rival in rivals:
        by_roller.setdefault(rival.roller, {})[rival.part, rival.row] = None
    dice = []
    for sharing, count in Counter(map(tuple, by_roller.values())).items():
        grids = ((grid_of(setting, subject, part), row, part.who.side) for part, row in sharing)
        dice.append(([_Pair(g.verdicts, row if g.rows_roll_off else side) for g, row, side in grids], count))

    faces = setting.rules.rules.die
    first, not_last = (
        sum((_never(barred, dice, face) for face in range(faces)), Fraction(0))
        / faces ** (len(by_roller) + 1)
        for barred in ({Verdict.LAST, Verdict.TIE}, {Verdict.LAST})
    )
    return Chance(first, not_last - first, 1 - not_last)


def _never(barred: set[Verdict], dice: list[tuple[list[_Pair], int]], own_face: int) -> Fraction:
    """How many throws of the rivals' dice give no barred verdict, weighted by winning their roll-off."""
    last_die = {pair.contender: index for index, (pairs, _) in enumerate(dice) for pair in pairs}
    # Contenders are told apart only while another die may name them again; after that they are just counted.
    ways = Counter[tuple[int, Contenders]]({(0, frozenset()): 1})
    for index, (pairs, count) in enumerate(dice):
        ties = Counter(
            frozenset(
                pair.contender for pair, verdict in zip(pairs, verdicts, strict=True) if verdict is None
            )
            for verdicts in zip(*(pair.verdicts[own_face] for pair in pairs), strict=True)
            if barred.isdisjoint(verdicts)
        )
        for left in reversed(range(count)):
            before, ways = ways, Counter()
            for (counted, named), number in before.items():
                for tied, faces in ties.items():
                    still = frozenset(each for each in named | tied if left or last_die[each] > index)
                    ways[counted + len(named | tied) - len(still), still] += number * faces
    # Everyone in a roll-off is as likely to win it.
    return sum((Fraction(number, counted + 1) for (counted, _), number in ways.items()), Fraction(0))
