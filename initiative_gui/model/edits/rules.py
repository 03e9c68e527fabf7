"""Changing the procedure or its options."""

from ..engine.planning import replan
from ..procedures import procedure_for
from ..state.declaration import Dice
from ..state.round import Event, Round
from ..state.rules import Rules
from ..state.value import replace
from .dice import take_listed_dice


def chosen_rules(round: Round) -> Rules:
    return round.next_rules or round.rules


def change_rules(round: Round, rules: Rules) -> Round:
    """A round is played out under the rules that it started with, so in mid-round they wait for the next."""
    if rules == chosen_rules(round):
        return round
    if round.started:
        waiting = replace(round, next_rules=None if rules == round.rules else rules)
        return waiting.logged(Event.NOTE, (), f"From the next round, the rules are {rules.name}, as changed")

    same = rules.procedure == round.rules.procedure
    kept = round.kept_dice if procedure_for(rules).keeps_dice else frozenset()
    # A die stays with whoever rolled it, even under rules that have no use for it, and so is there again
    # when the GM switches back.
    faces = {
        roller: face
        for roller, face in round.dice.faces.items()
        if face <= rules.die and roller not in round.kept_dice - kept
    }
    if not same:
        round = replace(round, dice=Dice(), carried={}, moves={})
    dice = Dice(faces, round.dice.totals, round.dice.roll_offs if rules.die == round.rules.die else {})
    return take_listed_dice(
        replan(replace(round, rules=rules, dice=dice, kept_dice=kept.intersection(faces)))
    )
