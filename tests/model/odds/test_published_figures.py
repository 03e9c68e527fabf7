"""The figures that the sources worked out by hand."""

from fractions import Fraction
from math import floor

import pytest

from initiative_gui.model.odds.chance import Measure, exactly, percent
from initiative_gui.model.odds.matchups import Fighter, by_spread, losing_runs_by_choice, matchup
from tests.model.odds.fights import action, rules

FIRST = (45, 55, 64, 72, 79, 85, 90, 94, 97, 99)
TIE = (10, 9, 8, 7, 6, 5, 4, 3, 2, 1)
LAST = (45, 36, 28, 21, 15, 10, 6, 3, 1, 0)
SWORD = Fighter(action("Long sword"))


def in_both(player, foe):
    second_edition = matchup(rules("2e-individual"), player, foe).measured(Measure.TIES_SPLIT)
    return floor(second_edition * 100), matchup(rules("roll-under"), player, foe).first * 100


@pytest.mark.parametrize("procedure", ["2e-group", "2e-individual"])
@pytest.mark.parametrize("spread", range(10))
def test_2e_by_spread(procedure, spread):
    expected = tuple(Fraction(column[spread], 100) for column in (FIRST, TIE, LAST))
    assert by_spread(rules(procedure), spread) == expected
    assert by_spread(rules(procedure), -spread) == expected[::-1]


@pytest.mark.parametrize(
    ("player", "foe", "second_edition", "roll_under"),
    [
        ("Dagger", "Two-handed sword", 98, 100),
        ("Long sword", "Natural (G)", 95, 90),
        ("Dagger", "Long sword", 75, 80),
        ("Battle axe", "Two-handed sword", 75, 70),
        ("Long sword", "Battle axe", 68, 60),
        ("Long sword", "Mace", 59, 50),
        ("Two-handed sword", "Natural (H)", 40, 40),
        ("Long bow", "Natural (L)", 32, 30),
        ("Battle axe", "Natural (M)", 18, 20),
        ("Long sword", "Natural (T)", 12, 10),
        ("Halberd", "Dagger", 4, 0),
    ],
)
def test_weapon_against_weapon(player, foe, second_edition, roll_under):
    assert in_both(Fighter(action(player)), Fighter(action(foe))) == (second_edition, roll_under)


@pytest.mark.parametrize(
    ("situation", "second_edition", "roll_under"),
    [
        ("Hasted", 68, 70),
        ("Set against charge", 68, 70),
        ("Slowed", 32, 30),
        ("Wading or slippery", 32, 30),
        ("Higher ground", 59, 60),
        ("Deep water", 18, 20),
        ("Foreign environment", 8, 10),
        ("Hindered", 24, 20),
        ("Waiting", 40, 40),
    ],
)
def test_one_situation_against_an_equal_foe(situation, second_edition, roll_under):
    assert in_both(SWORD._replace(situations=(situation,)), SWORD) == (second_edition, roll_under)


@pytest.mark.parametrize(
    ("procedure", "spell", "expected"),
    [
        ("2e-individual", "Lightning Bolt", Fraction(72, 100)),
        ("bhakashal", "Lightning Bolt", Fraction(21, 36)),
        ("2e-individual", "Magic Missile", Fraction(85, 100)),
    ],
)
def test_a_spell_before_or_with_a_long_sword(procedure, spell, expected):
    assert (
        matchup(rules(procedure), Fighter(action(spell)), SWORD).measured(Measure.FIRST_OR_TIED) == expected
    )


@pytest.mark.parametrize(
    ("catch_up", "lost", "wins"),
    [
        ("simple", 0, Fraction(1, 2)),
        ("simple", 1, Fraction(13, 16)),
        ("simple", 3, Fraction(13, 16)),
        ("cumulative", 1, Fraction(13, 16)),
        ("cumulative", 2, Fraction(33, 34)),
        ("cumulative", 3, 1),
        ("none", 2, Fraction(1, 2)),
    ],
)
def test_catching_up(catch_up, lost, wins):
    chance = matchup(rules("soldiers-companion", catch_up=catch_up), Fighter(lost=lost), Fighter())
    assert chance == (wins, 0, 1 - wins)


def test_losing_runs_under_each_catch_up():
    half, once = Fraction(1, 2), Fraction(3, 16)
    assert list(losing_runs_by_choice(rules("soldiers-companion"), 4).values()) == [
        (half, half * once, half * once**2, half * once**3),
        (half, half * once, half * once / 34, 0),
        (half, half**2, half**3, half**4),
    ]


@pytest.mark.parametrize(("dex", "spread"), [(None, 0), (1, -6), (5, -1), (15, 0), (16, 1), (18, 2), (25, 5)])
def test_the_reaction_adjustment_is_worth_as_much_speed(dex, spread):
    house = rules("2e-individual", dexterity="on")
    assert matchup(house, SWORD._replace(dex=dex), SWORD) == by_spread(house, spread)


def test_long_actions_come_last_and_the_shorter_ends_first():
    one_round, longer = (Fighter(action(name)) for name in ("Bless", "Augury"))
    assert one_round.action.rounds < longer.action.rounds
    assert matchup(rules("2e-individual"), one_round, SWORD).last == 1
    assert matchup(rules("2e-individual"), one_round, one_round).tie == 1
    assert matchup(rules("2e-individual"), one_round, longer).first == 1


def test_only_what_is_certain_is_written_as_certain():
    shares = (0, Fraction(1, 1000), Fraction(1, 8), Fraction(21, 36), Fraction(999, 1000), 1)
    assert [percent(Fraction(each)) for each in shares] == ["0%", "<1%", "13%", "58%", ">99%", "100%"]
    assert exactly(Fraction(21, 36)) == "58% (7/12)"
    assert exactly(Fraction(9, 10) ** 5000) == "<1%"
