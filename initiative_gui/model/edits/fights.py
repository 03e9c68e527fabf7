"""The fights of a session, and the party's way from one to the next."""

from .. import limits
from ..declaration import Dice
from ..planning import replan
from ..roster import Creature, Row, Side, State
from ..round import Event, Round
from ..session import FOES, Fight, Session
from ..value import Refused, replace
from .dice import take_listed_dice
from .roster import in_side_order, join, remove, without_lost_targets
from .rules import change_rules, chosen_rules


def _party_round(session: Session) -> Round:
    return session.fight_with_id(session.party_in).round


def _with_party(round: Round, source: Round) -> Round:
    """Bring the party, as it is in `source`, into another fight."""
    party = source.players_side
    arriving = source.rows_of(party.id)
    ids = {member.id for row in arriving for member in row.members}
    here = round.members
    round = remove(round, [id for id, each in here.items() if each.row.side == party.id and id not in ids])
    others = [_without(row, ids) for row in round.rows if row.side != party.id]
    next_number = round.next_number

    def arrived(creature: Creature) -> Creature:
        nonlocal next_number
        # Reserve, flight and declarations belong to a fight; wounds and effects go with the creature.
        state = creature.falling or creature.state
        if creature.id in here:
            was = here[creature.id].creature
            hurt = State.DOWN in (state, was.state) or State.DEAD in (state, was.state)
            kept = replace(
                was, hp=creature.hp, max_hp=creature.max_hp, wounds=creature.wounds, bound=creature.bound
            )
            if was.falling is not state:
                kept = replace(kept, state=_on_arrival(state) if hurt else was.state, falling=None)
            action = was.action if round.started or round.clock else creature.action
            return replace(kept, effects=creature.effects, action=action)
        number = creature.number and next_number
        next_number += bool(number)
        return replace(
            creature, number=number, state=_on_arrival(state), falling=None, targets=(), situations=(),
            marks=frozenset(), run=None, flips=0,
        )  # fmt: skip

    listed = {row.id: row.listed_dice for row in round.rows}
    rows = [
        replace(row, members=tuple(map(arrived, row.members)), listed_dice=listed.get(row.id, ()))
        for row in arriving
    ]
    round = replace(
        round,
        sides=tuple(replace(side, name=party.name) if side.players else side for side in round.sides),
        rows=in_side_order(round, [*rows, *(row for row in others if row.members)]),
        next_id=max(round.next_id, source.next_id),
        next_number=next_number,
    )
    return replan(join(without_lost_targets(round), sorted(ids - here.keys())))


def _without(row: Row, creatures: set[int]) -> Row:
    members = tuple(member for member in row.members if member.id not in creatures)
    return row if len(members) == len(row.members) else replace(row, members=members)


def _on_arrival(state: State) -> State:
    return state if state in (State.DOWN, State.DEAD) else State.UP


def _entered(session: Session, fight: Fight) -> Session:
    if fight.id != session.party_in:
        fight = replace(fight, round=_with_party(fight.round, _party_round(session)))
    return replace(session.with_fight(fight), current=fight.id, party_in=fight.id)


def switch_fight(session: Session, fight_id: int) -> Session:
    """The party comes along, unless the fight is finished and is only being looked at."""
    fight = session.fight_with_id(fight_id)
    return replace(session, current=fight_id) if fight.finished else _entered(session, fight)


def _added(session: Session, name: str, round: Round) -> Session:
    fight = Fight(max(each.id for each in session.fights) + 1, limits.checked_name(name), round)
    return _entered(replace(session, fights=(*session.fights, fight)), fight).within_limits()


def new_fight(session: Session, name: str = "") -> Session:
    last = _party_round(session)
    sides = (replace(last.players_side, bonus=0), Side(last.next_id, FOES))
    round = Round(chosen_rules(last), sides, next_id=last.next_id + 1)
    return _added(session, name or f"Fight {len(session.fights) + 1}", round)


def _as_at_first_roll(fight: Fight) -> Round:
    if fight.opening is None:
        return fight.round
    fresh = replace(fight.opening, dice=Dice(), moves={}, held=frozenset(), next_id=fight.round.next_id)
    return take_listed_dice(change_rules(replan(fresh), chosen_rules(fight.round)))


def duplicate_fight(session: Session) -> Session:
    """The same foes, fresh, against the party as it is now."""
    name = session.fight.name[: limits.NAME_LENGTH - len(" (copy)")]
    return _added(session, f"{name} (copy)", _as_at_first_roll(session.fight))


def restart_fight(session: Session) -> Session:
    fight = session.fight
    return _entered(session, Fight(fight.id, fight.name, _as_at_first_roll(fight)))


def rename_fight(session: Session, name: str) -> Session:
    return session.with_fight(replace(session.fight, name=limits.checked_name(name)))


def finish_fight(session: Session) -> Session:
    return session.with_fight(replace(session.fight, finished=True))


def resume_fight(session: Session) -> Session:
    return _entered(session, replace(session.fight, finished=False))


def next_fight(session: Session) -> Session:
    """The next one that is not finished, or a new one."""
    index = session.fights.index(session.fight)
    others = (*session.fights[index + 1 :], *session.fights[:index])
    waiting = next((fight for fight in others if not fight.finished), None)
    return _entered(session, waiting) if waiting else new_fight(session)


def delete_fight(session: Session) -> Session:
    """The party is never deleted with a fight: it goes on to the next."""
    going = session.current
    session = next_fight(session) if going == session.party_in else replace(session, current=session.party_in)
    return replace(session, fights=tuple(fight for fight in session.fights if fight.id != going))


def rest(round: Round) -> Round:
    """The party's living members get all their hit points back, and their effects end."""
    party = [member for row in round.rows_of(round.players_side.id) for member in row.members]
    living = [member.id for member in party if State.DEAD not in (member.state, member.falling)]

    def rested(creature: Creature) -> Creature:
        state = State.UP if creature.state is State.DOWN else creature.state
        hp = creature.hp if creature.max_hp is None else creature.max_hp
        return replace(
            creature, hp=hp, wounds=0, state=state, falling=None, bound=False, effects=(), again=False
        )

    after = round.with_creatures(living, rested)
    if after == round:
        raise Refused("The party needs no rest.")
    return replan(after.logged(Event.NOTE, (), "The party rests"))
