"""The four charts, made from rule sets and worded for the GM."""

from collections.abc import Sequence
from fractions import Fraction

from ...model.odds.chance import Measure
from ...model.odds.matchups import (
    SLOWER_SPEED,
    SPREADS,
    Fighter,
    as_published,
    by_spread,
    losing_runs,
    losing_runs_by_choice,
    matchup,
)
from ...model.state.action import Action
from ...model.state.board import signed
from ...model.state.rules import Rules
from .bars import Bars
from .heat_map import HeatMap
from .lines import Lines
from .spread import SpreadChart

_TURNS = 6


def matchup_chart(rule_sets: Sequence[Rules], player: Fighter, foe: Fighter) -> Bars:
    particulars = (_particulars("The player", player), _particulars("The foe", foe))
    lead = "The player’s chance to act before the foe. Ties split adds half of the ties, and rounds down."
    return Bars(
        f"{player.action.label} against {foe.action.label}",
        " ".join(filter(None, (lead, *particulars))),
        tuple((rules.name, matchup(rules, player, foe)) for rules in rule_sets),
    )


def _particulars(who: str, fighter: Fighter) -> str:
    facts = [name.lower() for name in fighter.situations]
    facts += [f"Dexterity {fighter.dex}"] if fighter.dex else []
    facts += [f"{fighter.lost} lost running"] if fighter.lost else []
    return f"{who}: {', '.join(facts)}." if facts else ""


def heat_chart(rules: Rules, less: Rules | None, actions: Sequence[Action], measure: Measure) -> HeatMap:
    def share(player: Action, foe: Action) -> Fraction:
        pair = Fighter(player), Fighter(foe)
        return as_published(matchup(rules, *pair), measure) - (
            as_published(matchup(less, *pair), measure) if less else 0
        )

    lead = "Points of difference in the chance" if less else "The chance, in percent,"
    return HeatMap(
        f"{rules.name}, less {less.name}" if less else rules.name,
        f"{lead} that the player (down the side) is {_wording(measure)}. The foe is along the top.",
        tuple(action.label for action in actions),
        tuple(tuple(share(player, foe) for foe in actions) for player in actions),
        differences=less is not None,
    )


def spread_chart(rule_sets: Sequence[Rules], measure: Measure, detailed: Rules) -> SpreadChart:
    alike: dict[tuple[Fraction, ...], list[Rules]] = {}  # lines that coincide are drawn once
    for rules in rule_sets:
        shares = tuple(by_spread(rules, spread).measured(measure) for spread in SPREADS)
        alike.setdefault(shares, []).append(rules)
    return SpreadChart(
        "What speed buys",
        f"The chance that the player is {_wording(measure)}. The slower speed is {SLOWER_SPEED}.",
        "How much faster the player is",
        tuple(map(signed, SPREADS)),
        tuple((" and ".join(rules.name for rules in sets), shares) for shares, sets in alike.items()),
        detailed_name=detailed.name,
        detailed=tuple(by_spread(detailed, spread) for spread in SPREADS),
        columns=tuple(
            tuple(as_published(by_spread(sets[0], spread), measure) for spread in SPREADS)
            for sets in alike.values()
        ),
        column_headings=tuple(sets[-1].name.rpartition(", ")[2] for sets in alike.values()),
        columns_name="Ties split" if measure is Measure.TIES_SPLIT else measure.capitalize(),
    )


def _wording(measure: Measure) -> str:
    return f"{measure} and rounded down" if measure is Measure.TIES_SPLIT else measure


def catch_up_chart(rules: Rules) -> Lines:
    return _runs_chart(f"{rules.name}: turns without initiative", losing_runs_by_choice(rules, _TURNS))


def losing_runs_chart(rule_sets: Sequence[Rules]) -> Lines:
    return _runs_chart(
        "Turns without initiative", {each.name: losing_runs(each, _TURNS) for each in rule_sets}
    )


def _runs_chart(title: str, runs: dict[str, tuple[Fraction, ...]]) -> Lines:
    return Lines(
        title,
        "The chance that one of two even sides loses every turn from the first.",
        "Turns lost running",
        tuple(str(turn + 1) for turn in range(_TURNS)),
        tuple(runs.items()),
        ceiling=Fraction(1, 2),
        tabulated=True,
    )
