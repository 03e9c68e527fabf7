"""The fights of a session, and the party's way from one to the next."""

from itertools import count

from ..engine.planning import replan
from ..engine.turn_status import drop_fallen, judge
from ..state import limits
from ..state.declaration import Dice
from ..state.roster import Creature, Side, State
from ..state.round import Event, Round
from ..state.session import FOES, Fight, Session
from ..state.value import Refused, replace
from .dice import take_listed_dice
from .party import with_party
from .rules import change_rules, chosen_rules


def _party_round(session: Session) -> Round:
    return session.fight_with_id(session.party_in).round


def _entered(session: Session, fight: Fight) -> Session:
    if fight.id != session.party_in:
        source = _party_round(session)
        round, party = with_party(fight.round, source), source.players_side.id
        # Restarting this fight must not take back what has befallen the party in another.
        if fight.opening and round.rows_of(party) != fight.round.rows_of(party):
            opening = with_party(fight.opening, round)
            fight, round = replace(fight, opening=opening), replace(round, next_id=opening.next_id)
        fight = replace(fight, round=round)
    return replace(session.with_fight(fight), current=fight.id, party_in=fight.id).within_limits()


def switch_fight(session: Session, fight_id: int) -> Session:
    """The party comes along, unless the fight is finished and is only being looked at."""
    fight = session.fight_with_id(fight_id)
    return replace(session, current=fight_id) if fight.finished else _entered(session, fight)


def _added(session: Session, name: str, round: Round) -> Session:
    fight = Fight(max(each.id for each in session.fights) + 1, limits.read_name(name), round)
    return _entered(replace(session, fights=(*session.fights, fight)), fight)


def new_fight(session: Session, name: str = "") -> Session:
    last = _party_round(session)
    sides = (replace(last.players_side, bonus=0, cleared=0), Side(last.next_id, FOES))
    round = Round(chosen_rules(last), sides, next_id=last.next_id + 1)
    taken = {fight.name for fight in session.fights}
    numbered = (f"Fight {number}" for number in count(len(session.fights) + 1))
    return _added(session, name or next(each for each in numbered if each not in taken), round)


def _as_at_first_roll(fight: Fight) -> Round:
    if fight.opening is None:
        return fight.round
    fresh = replace(fight.opening, dice=Dice(), moves={}, held=frozenset(), next_id=fight.round.next_id)
    return take_listed_dice(change_rules(replan(fresh), chosen_rules(fight.round)))


def duplicate_fight(session: Session) -> Session:
    """The same foes, fresh, against the party as it is now."""
    name = session.fight.name[: limits.NAME_LENGTH - len(" (copy)")]
    fresh = replace(_as_at_first_roll(session.fight), removed=(), log=())
    return _added(session, f"{name} (copy)", fresh)


def restart_fight(session: Session) -> Session:
    fight = session.fight
    return _entered(session, Fight(fight.id, fight.name, _as_at_first_roll(fight)))


def rename_fight(session: Session, name: str) -> Session:
    return session.with_fight(replace(session.fight, name=limits.read_name(name)))


def finish_fight(session: Session) -> Session:
    """The last step is over, so whoever fell in it drops."""
    return session.with_fight(replace(session.fight, round=judge(drop_fallen(session.round)), finished=True))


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
    session = session.with_fight(replace(session.fight, past=()))  # its rounds no longer count to the limit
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
