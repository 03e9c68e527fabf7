"""Damage, healing, states and lost spells."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from ..engine.planning import rejudge, replan
from ..engine.turn_status import acts_now
from ..engine.wounds import fate, is_bleeding, regeneration_wait
from ..procedures.contract import HEALING
from ..state import limits
from ..state.names import names
from ..state.roster import TEMPORARY_HP, Creature, Effect, Row, State
from ..state.round import Entry, Event, Round
from ..state.session import Fight, Session
from ..state.value import Refused, replace
from .roster import join


def _falls(round: Round, creature: Creature, state: State, simultaneous: bool = True) -> Creature:
    """Whoever has a turn waiting in the current step stays up until that step ends."""
    dropping = creature.state is State.UP and state in (State.DOWN, State.DEAD)
    if simultaneous and dropping and acts_now(round, creature.id):
        return replace(creature, falling=state)
    return replace(creature, state=state, falling=None)


def _with_hp(
    round: Round, creature: Creature, change: int, simultaneous: bool = True, burning: bool = False
) -> Creature:
    row = round.member(creature.id).row
    was = fate(round, row, creature)
    if creature.hp is None:
        creature = replace(creature, wounds=max(0, creature.wounds - change))
    else:
        most = creature.hp + change if creature.max_hp is None else max(creature.hp, creature.max_hp)
        creature = replace(creature, hp=min(creature.hp + change, most))
    if row.like_troll:
        creature = _as_a_troll(row, creature, change, burning)
    now = fate(round, row, creature)
    # A state that the GM ruled stands until a wound leaves it at 0 or less, or healing lifts it from there.
    state = creature.falling or creature.state
    dropped = change < 0 and now is not State.UP and state is not State.DEAD
    recovered = change > 0 and now is not was and state in (was, State.DOWN)
    if recovered and now is State.UP:
        creature = replace(creature, bound=False)
    return _falls(round, creature, now, simultaneous) if dropped or recovered else creature


def _as_a_troll(row: Row, creature: Creature, change: int, burning: bool) -> Creature:
    """It counts its burns, waits to regenerate from its first wound, and never bleeds."""
    missing = creature.wounds if creature.hp is None else (creature.max_hp or creature.hp) - creature.hp
    burns = max(0, min(missing, creature.burns - change * burning))
    wait = regeneration_wait(row, creature) if change < 0 else creature.regenerates_in
    return replace(
        creature, burns=burns, regenerates_in=wait, bound=creature.hp is not None and creature.hp <= 0
    )


def _with_temp_hp(creature: Creature, change: int) -> Creature:
    effects = (
        replace(each, temp_hp=each.temp_hp + change) if each.name == TEMPORARY_HP else each
        for each in creature.effects
    )
    return replace(creature, effects=tuple(effects)) if change else creature


def _wounded(
    round: Round, creature: Creature, amount: int, simultaneous: bool = True, burning: bool = False
) -> Creature:
    """Temporary hit points are lost first."""
    absorbed = min(amount, creature.temp_hp)
    return _with_hp(round, _with_temp_hp(creature, -absorbed), absorbed - amount, simultaneous, burning)


def _recorded(
    round: Round, who: Iterable[int], change: Callable[[Creature], Creature], event: Event, **details: Any
) -> Round:
    chosen = round.on_roster(who)
    after = round.with_creatures(chosen, change)
    pairs = [(round.member(each).creature, after.member(each).creature) for each in chosen]
    after = after.logged(event, chosen, hp=tuple((old.hp, new.hp) for old, new in pairs), **details)
    for state in State:
        if changed := [new.id for old, new in pairs if new.state is state and old.state is not state]:
            after = after.logged(Event.STATE, changed, state=state)
    if woken := [new.id for old, new in pairs if len(new.effects) < len(old.effects) and new.in_fight]:
        after = after.logged(Event.EFFECT, woken, "awake")
    return rejudge(after)


def damage(
    round: Round,
    who: Iterable[int],
    amount: int,
    by: Iterable[int] = (),
    burning: bool = False,
    cause: str = "",
    secret: bool = False,
    simultaneous: bool = True,
    means: str = "",
) -> Round:
    """`burning` is fire or acid. A wound opens bound wounds again, and wakes the sleeping."""
    limits.within(amount, "Damage", 1)

    def wounded(creature: Creature) -> Creature:
        effects = tuple(each for each in creature.effects if not each.ends_on_wound)
        return _wounded(round, replace(creature, bound=False, effects=effects), amount, simultaneous, burning)

    chosen = round.on_roster(who)
    woke = {id: each for id in chosen for each in round.member(id).creature.effects if each.ends_on_wound}
    return _recorded(
        round, chosen, wounded, Event.DAMAGE, amount=amount, by=tuple(by), burning=burning, text=cause,
        secret=secret, means=means, woke=woke,
    )  # fmt: skip


def _cure_gives(round: Round, hp: int | None, amount: int) -> int:
    """By the book, a cure of any size leaves the dying at 1."""
    return (
        1 - hp
        if amount and hp is not None and hp <= 0 and HEALING.chosen_in(round.rules) == "book"
        else amount
    )


def heal(
    round: Round,
    who: Iterable[int],
    amount: int,
    by: Iterable[int] = (),
    cause: str = "",
    secret: bool = False,
) -> Round:
    """Any healing stops the bleeding. With a `cause` it is regeneration or the like, and no cure."""
    limits.within(amount, "Healing", 1)

    def healed(creature: Creature) -> Creature:
        is_dying = (
            (creature.falling or creature.state) is State.DOWN
            and creature.hp is not None
            and creature.hp <= 0
        )
        if is_dying and not cause and HEALING.chosen_in(round.rules) == "book":
            return replace(creature, hp=1, bound=True)
        creature = _with_hp(round, creature, amount)
        return replace(creature, bound=State.DOWN in (creature.state, creature.falling))

    return _recorded(
        round, who, healed, Event.HEALING, amount=amount, by=tuple(by), text=cause, secret=secret
    )


def set_hit_points(round: Round, who: Iterable[int], hp: int | None, most: int | None = None) -> Round:
    """Write the figures in, as on a character sheet: it is no wound, and disrupts nothing."""

    def written(creature: Creature) -> Creature:
        if hp is None:
            return replace(creature, hp=None, max_hp=None)
        limit = most if most is not None else max(hp, creature.max_hp or 1)
        limits.within(hp, "Hit points", high=limits.within(limit, "Full hit points", 1))
        before = creature.hp if creature.hp is not None else limit
        return _with_hp(round, replace(creature, hp=before, max_hp=limit, wounds=0), hp - before)

    return rejudge(round.with_creatures(who, written))


def bleed(round: Round) -> Round:
    """Death's door, at a round's end."""
    who = [id for id, member in round.members.items() if is_bleeding(round, member.creature)]
    return (
        _recorded(round, who, lambda each: _with_hp(round, each, -1), Event.BLEEDING, amount=1)
        if who
        else round
    )


def bleeding(round: Round, who: Iterable[int]) -> list[int]:
    return [each for each in who if round.member(each).creature.needs_binding]


def bind(round: Round, who: Iterable[int]) -> Round:
    chosen = round.on_roster(who)
    dying = bleeding(round, chosen)
    if not dying:
        raise Refused(f"{names(round, chosen)}: nobody is bleeding.")
    return round.with_creatures(dying, lambda each: replace(each, bound=True)).logged(Event.BOUND, dying)


def set_state(round: Round, who: Iterable[int], state: State, word: str = "") -> Round:
    """`word` is the log's, if it is not the state's own: `routed`."""
    members = [round.member(each).creature for each in round.on_roster(who)]
    changing = [each for each in members if (each.falling or each.state) is not state]
    if not changing:
        return round

    def ruled(creature: Creature) -> Creature:
        # Whoever is ruled down in place of dead is spared, and does not bleed to death after all.
        spared = state is State.DOWN and fate(round, round.member(creature.id).row, creature) is State.DEAD
        return _falls(round, replace(creature, bound=creature.bound or spared), state)

    ids = [each.id for each in changing]
    after = round.with_creatures(ids, ruled)
    returning = [each.id for each in changing if each.state in (State.RESERVE, State.SITTING_OUT, State.FLED)]
    if state is State.UP and returning == ids:
        word = word or "in the fight"
    if at_once := [each for each in ids if after.member(each).creature.falling is None]:
        after = after.logged(Event.STATE, at_once, word, state=state)
    return replan(join(after, returning)) if state is State.UP and returning else rejudge(after)


def _was_hurt_since(fight: Fight, entry: Entry, creature: int) -> bool:
    later = (each for round in fight.rounds for each in round.log if each.id > entry.id)
    return any(
        each.event is Event.DAMAGE and creature in each.who and fight.amount_now(each) for each in later
    )


def _asleep_again(creature: Creature, sleep: Effect, rounds_since: int) -> Creature:
    """For what would be left of its sleep."""
    left = None if sleep.left is None else sleep.left - rounds_since
    if (left is not None and left < 1) or any(each.name == sleep.name for each in creature.effects):
        return creature
    return replace(creature, effects=(*creature.effects, replace(sleep, left=left)))


def correct_entry(session: Session, entry_id: int, amount: int) -> Session:
    """Change the amount of any damage or healing in this fight. What came after it stays."""
    limits.within(amount, "The amount", 0)
    fight, round = session.fight, session.round
    logged_in, entry = fight.find_entry(entry_id)
    if entry.event not in (Event.DAMAGE, Event.HEALING):
        raise Refused("Only damage and healing have an amount to correct.")
    old = fight.amount_now(entry)
    who = [creature for creature in entry.who if creature in round.members]
    if amount == old:
        return session
    if not who:
        raise Refused("That creature is no longer in the fight.")
    same_step = logged_in is round and entry.at == round.place
    hp_then = {creature: before for creature, (before, _) in zip(entry.who, entry.hp, strict=True)}
    records = [entry, *(each for past in fight.rounds for each in past.log if each.corrects == entry.id)]
    changed = Counter[int]()  # what the entry has really done to each one's hit points
    for record in records:
        for creature, (before, after) in zip(record.who, record.hp, strict=True):
            changed[creature] += 0 if before is None or after is None else after - before

    def corrected(creature: Creature) -> Creature:
        before = hp_then[creature.id]
        if entry.event is Event.HEALING:
            room = limits.NUMBER if before is None or creature.max_hp is None else creature.max_hp - before
            gain = min(amount if entry.text else _cure_gives(round, before, amount), room)
            return _with_hp(
                round, creature, gain - (old if before is None else changed[creature.id]), same_step
            )
        if amount > old:
            return _wounded(round, creature, amount - old, same_step, entry.burning)
        if not amount and creature.id in entry.woke and not _was_hurt_since(fight, entry, creature.id):
            creature = _asleep_again(creature, entry.woke[creature.id], round.clock - logged_in.clock)
        # What temporary hit points took goes back to them.
        real = old - amount if before is None else min(old - amount, -changed[creature.id])
        return _with_hp(round, _with_temp_hp(creature, old - amount - real), real, same_step, entry.burning)

    text = f"{old} {entry.event.value}"
    return session.with_round(
        _recorded(
            round,
            who,
            corrected,
            Event.CORRECTION,
            amount=amount,
            text=text,
            corrects=entry.id,
            secret=entry.secret,
        )
    )
