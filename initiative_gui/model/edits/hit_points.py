"""Damage, healing, states and lost spells."""

from collections.abc import Callable, Iterable

from ..engine.disruption import lost_spells
from ..engine.planning import rejudge, replan
from ..engine.turn_status import acts_now, judge
from ..engine.wounds import fate
from ..state import limits
from ..state.names import names
from ..state.roster import Creature, State
from ..state.round import Event, Round
from ..state.session import Session
from ..state.value import Refused, replace
from .roster import join


def _falls(round: Round, creature: Creature, state: State, simultaneous: bool = True) -> Creature:
    """Whoever has a turn waiting in the current step stays up until that step ends."""
    dropping = creature.state is State.UP and state in (State.DOWN, State.DEAD)
    if simultaneous and dropping and acts_now(round, creature.id):
        return replace(creature, falling=state)
    return replace(creature, state=state, falling=None)


def _with_hp(round: Round, creature: Creature, change: int, simultaneous: bool = True) -> Creature:
    if creature.hp is None:
        return replace(creature, wounds=max(0, creature.wounds - change))
    side = round.member(creature.id).row.side
    hp = creature.hp + change
    if change > 0 and creature.max_hp is not None:
        hp = min(hp, max(creature.hp, creature.max_hp))
    was, now = fate(round, side, creature.hp), fate(round, side, hp)
    creature = replace(creature, hp=hp)
    # A state that the GM ruled stands until a wound leaves it at 0 or less, or healing lifts it from there.
    state = creature.falling or creature.state
    dropped = change < 0 and now is not State.UP and state is not State.DEAD
    recovered = change > 0 and now is not was and state in (was, State.DOWN)
    if recovered and now is State.UP:
        creature = replace(creature, bound=False)
    return _falls(round, creature, now, simultaneous) if dropped or recovered else creature


def _recorded(
    round: Round,
    who: Iterable[int],
    change: Callable[[Creature], Creature],
    event: Event,
    amount: int,
    text: str = "",
    corrects: int | None = None,
) -> Round:
    chosen = round.on_roster(who)
    after = round.with_creatures(chosen, change)
    pairs = [(round.member(each).creature, after.member(each).creature) for each in chosen]
    hp = tuple((old.hp, new.hp) for old, new in pairs)
    after = after.logged(event, chosen, text, amount=amount, hp=hp, corrects=corrects)
    for state in State:
        if changed := [new.id for old, new in pairs if new.state is state and old.state is not state]:
            after = after.logged(Event.STATE, changed, state=state)
    return rejudge(after)


def damage(round: Round, who: Iterable[int], amount: int) -> Round:
    limits.within(amount, "Damage", 1)
    return _recorded(
        round, who, lambda each: _with_hp(round, replace(each, bound=False), -amount), Event.DAMAGE, amount
    )


def heal(round: Round, who: Iterable[int], amount: int) -> Round:
    """Any healing stops the bleeding."""
    limits.within(amount, "Healing", 1)

    def healed(creature: Creature) -> Creature:
        creature = _with_hp(round, creature, amount)
        return replace(creature, bound=State.DOWN in (creature.state, creature.falling))

    return _recorded(round, who, healed, Event.HEALING, amount)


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
    dying = [
        each for row in round.rows for each in row.members if each.state is State.DOWN and not each.bound
    ]
    who = [creature.id for creature in dying if creature.hp is not None and creature.hp <= 0]
    return _recorded(round, who, lambda each: _with_hp(round, each, -1), Event.BLEEDING, 1) if who else round


def bleeding(round: Round, who: Iterable[int]) -> list[int]:
    return [each for each in who if round.member(each).creature.needs_binding]


def bind(round: Round, who: Iterable[int]) -> Round:
    chosen = round.on_roster(who)
    dying = bleeding(round, chosen)
    if not dying:
        raise Refused(f"{names(round, chosen)}: nobody is bleeding.")
    return round.with_creatures(dying, lambda each: replace(each, bound=True)).logged(Event.BOUND, dying)


def set_state(round: Round, who: Iterable[int], state: State) -> Round:
    members = [round.member(each).creature for each in round.on_roster(who)]
    changing = [each for each in members if (each.falling or each.state) is not state]
    if not changing:
        return round

    def ruled(creature: Creature) -> Creature:
        # Whoever is ruled down in place of dead is spared, and does not bleed to death after all.
        side = round.member(creature.id).row.side
        spared = (
            state is State.DOWN and creature.hp is not None and fate(round, side, creature.hp) is State.DEAD
        )
        return _falls(round, replace(creature, bound=creature.bound or spared), state)

    ids = [each.id for each in changing]
    after = round.with_creatures(ids, ruled)
    if at_once := [each for each in ids if after.member(each).creature.falling is None]:
        after = after.logged(Event.STATE, at_once, state=state)
    returning = [each.id for each in changing if each.state in (State.RESERVE, State.SITTING_OUT, State.FLED)]
    return replan(join(after, returning)) if state is State.UP and returning else rejudge(after)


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

    def corrected(creature: Creature) -> Creature:
        if entry.event is Event.DAMAGE:
            return _with_hp(round, creature, old - amount, same_step)
        before = hp_then[creature.id]
        room = limits.NUMBER if before is None or creature.max_hp is None else creature.max_hp - before
        return _with_hp(round, creature, min(amount, room) - min(old, room), same_step)

    text = f"{old} {entry.event.value}"
    return session.with_round(_recorded(round, who, corrected, Event.CORRECTION, amount, text, entry.id))


def _casting(round: Round, who: Iterable[int]) -> list[int]:
    """Those whose spell has not yet had its step."""
    casters = (each for each in who if each in round.declared and round.declared[each].action.is_spell)
    return [each for each in casters if not ((found := round.first_turn(each)) and round.is_finished(*found))]


def spells_to_keep(round: Round, who: Iterable[int]) -> list[int]:
    """The casters whose disruption the GM can still overrule."""
    return [each for each in _casting(round, who) if each in lost_spells(round)]


def spells_to_disrupt(round: Round, who: Iterable[int]) -> list[int]:
    return [each for each in _casting(round, who) if each not in lost_spells(round)]


def keep_spell(round: Round, who: Iterable[int]) -> Round:
    """Overrule a disruption, or allow a spell in a surprise round."""
    casters = spells_to_keep(round, who)
    if not casters:
        raise Refused("There is no lost spell to keep: none was lost, or its step has gone by.")
    return judge(round.logged(Event.SPELL_KEPT, casters))


def disrupt(round: Round, who: Iterable[int]) -> Round:
    casters = spells_to_disrupt(round, who)
    if not casters:
        raise Refused("No spell is being cast there.")
    for caster in casters:
        round = round.logged(Event.SPELL_DISRUPTED, [caster], round.declared[caster].action.label)
    return judge(round)
