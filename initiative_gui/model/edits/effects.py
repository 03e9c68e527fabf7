"""Giving, editing and ending effects."""

from collections.abc import Iterable

from ..engine.effects import effect_name, new_effect, through
from ..engine.planning import rejudge
from ..state import limits
from ..state.board import Status
from ..state.names import names
from ..state.roster import Creature, Effect
from ..state.round import Event, Round
from ..state.value import Refused, replace


def _covers_this_round(round: Round, creature: int, effect: Effect) -> bool:
    if round.place is None:
        return True
    found = round.first_turn(creature)
    if effect.situation or found is None:
        return False
    step, turn = found
    return turn.status is not Status.DONE and (step.rank > round.place or turn.id in round.held)


def _without(creature: Creature, name: str) -> tuple[Effect, ...]:
    return tuple(effect for effect in creature.effects if effect.name != name)


def _effect(round: Round, creature: int, name: str) -> Effect | None:
    return next((effect for effect in round.member(creature).creature.effects if effect.name == name), None)


def give_effect(round: Round, who: Iterable[int], name: str, rounds: int | None = None) -> Round:
    """It covers `rounds` of the bearer's own rounds, and replaces an effect of the same name."""
    effect, chosen = new_effect(limits.read_name(name, "An effect’s name")), round.on_roster(who)
    if rounds is not None:
        limits.within(rounds, "An effect’s rounds", 1)

    def given(creature: Creature) -> Creature:
        left = None if rounds is None else rounds + (not _covers_this_round(round, creature.id, effect))
        old = _effect(round, creature.id, effect.name)
        dormant = bool(effect.situation) and round.started and (old is None or old.dormant)
        new = replace(effect, left=left, dormant=dormant)
        return replace(creature, effects=(*_without(creature, effect.name), new))

    after = round.with_creatures(chosen, given)
    return round if after == round else rejudge(_logged_by_length(after, chosen, effect.name))


def _logged_by_length(round: Round, who: list[int], name: str) -> Round:
    by_text: dict[str, list[int]] = {}
    for creature in who:
        if effect := _effect(round, creature, name):
            by_text.setdefault(f"{name} {through(round, effect)}".strip(), []).append(creature)
    for text, bearers in by_text.items():
        round = round.logged(Event.EFFECT, bearers, text)
    return round


def set_last_round(round: Round, who: Iterable[int], name: str, last: int | None) -> Round:
    """Edit the "through round 7" of a running effect."""
    chosen = list(who)
    left = None
    if last is not None:
        left = limits.within(last, "The last round", round.number) - round.number + 1 + bool(round.free)

    def edited(creature: Creature) -> Creature:
        effects = tuple(replace(each, left=left) if each.name == name else each for each in creature.effects)
        return replace(creature, effects=effects)

    after = round.with_creatures(chosen, edited)
    return round if after == round else _logged_by_length(after, chosen, name)


def end_effect(round: Round, who: Iterable[int], text: str) -> Round:
    name, chosen = effect_name(text), round.on_roster(who)
    bearers = [creature for creature in chosen if _effect(round, creature, name)]
    if not bearers:
        raise Refused(f"{names(round, chosen)}: no effect is called “{name}”.")

    def ended(creature: Creature) -> Creature:
        return replace(creature, effects=_without(creature, name))

    round = round.with_creatures(bearers, ended).logged(Event.EFFECT, bearers, f"no longer {name}")
    return rejudge(round)


def end_expired_effects(round: Round) -> Round:
    """At a round's end: once, however many turns the bearer had."""
    expired: dict[str, list[int]] = {}
    for row in round.rows:
        for creature in row.members:
            for effect in creature.effects:
                if effect.left == 1:
                    expired.setdefault(effect.name, []).append(creature.id)
    for name, bearers in expired.items():
        if present := [each for each in bearers if round.member(each).creature.is_present]:
            round = round.logged(Event.EFFECT, present, f"no longer {name}")
    return round.with_creatures(
        (each for bearers in expired.values() for each in bearers),
        lambda creature: replace(
            creature, effects=tuple(each for each in creature.effects if each.left != 1)
        ),
    )
