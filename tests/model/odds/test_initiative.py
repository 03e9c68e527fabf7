from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from initiative_gui.model.odds.initiative import winning_chances


@pytest.mark.parametrize(("lead", "chance"), [(0, "1/2"), (2, "13/16"), (4, "33/34"), (6, "1")])
def test_two_players_have_the_published_chances(lead, chance):
    assert winning_chances([lead, 0], 6)[lead] == Fraction(chance)


def by_every_throw(bonuses):
    """`bonuses` is by player. A tie of all is thrown again, and so left out."""
    won = Counter()
    for faces in product(range(1, 7), repeat=len(bonuses)):
        totals = {player: face + bonus for face, (player, bonus) in zip(faces, bonuses.items(), strict=True)}
        tied = {player: bonuses[player] for player in totals if totals[player] == max(totals.values())}
        if len(tied) < len(bonuses):
            won.update(by_every_throw(tied) if len(tied) > 1 else dict.fromkeys(tied, Fraction(1)))
    return {player: Fraction(won[player]) / won.total() for player in bonuses}


@pytest.mark.parametrize("bonuses", [[3, 4, 0], [2, 2, 0], [0, 9, 8], [1, 1, -2, 3]])
def test_several_players_have_the_chances_that_counting_every_throw_gives(bonuses):
    chances = winning_chances(bonuses, 6)
    assert [chances[each] for each in bonuses] == list(by_every_throw(dict(enumerate(bonuses))).values())
