"""Changing the procedure or its options."""

from ..declaration import Dice
from ..planning import procedure_of, replan
from ..round import Event, Round
from ..rules import Rules
from ..value import replace
from .dice import roller_of, take_listed_dice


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
    after = replan(
        replace(
            round, rules=rules, dice=Dice(), kept_dice=frozenset(),
            carried=round.carried if same else {}, moves=round.moves if same else {},
        )
    )  # fmt: skip
    dropped = frozenset() if procedure_of(after).keeps_dice else round.kept_dice
    # Dice that were typed go with their creatures, as far as they fit the new die.
    faces: dict[int, int] = {}
    kept = set()
    for creature in round.declared:
        old, new = roller_of(round, creature) or 0, roller_of(after, creature)
        if new and old in round.dice.faces and old not in dropped and round.dice.faces[old] <= rules.die:
            faces.setdefault(new, round.dice.faces[old])
            kept |= {new} if old in round.kept_dice else set()
    totals = {owner: total for owner, total in round.dice.totals.items() if same and owner not in dropped}
    return take_listed_dice(replan(replace(after, dice=Dice(faces, totals), kept_dice=frozenset(kept))))
