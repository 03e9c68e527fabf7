"""The time between two fights, and a night's rest."""

from ..engine.planning import replan
from ..engine.uses import spent_so_far, with_spent
from ..state.action import ROUNDS_IN
from ..state.board import plain
from ..state.dice import Roller
from ..state.roster import Creature, Effect, State
from ..state.round import Event, Round
from ..state.session import Session
from ..state.value import Refused, replace
from .effects import take_effect_away
from .passing_time import bind_the_dying, pass_time, runs_out, the_dying
from .roster import remove

NIGHT = 8 * ROUNDS_IN["hour"]
_RESTS = "The party rests: all hit points and spells come back"


def _party_and_guests(round: Round) -> list[int]:
    rows = (row for row in round.rows if round.in_party(row) or round.is_guest(row))
    return [member.id for row in rows for member in row.members]


def dying_in_party(round: Round) -> list[int]:
    """Those who go on bleeding if no time is taken."""
    return the_dying(round, _party_and_guests(round))


def offer_time(session: Session) -> Session:
    """For a party that has just come into the current fight. Only one fight has the offer."""
    for fight in session.fights:
        if fight.round.time_on_offer:
            session = session.with_fight(replace(fight, round=dismiss_time(fight.round)))
    round = session.round
    if dying := dying_in_party(round):
        round = round.logged(Event.NOTE, dying, "still bleeding")
    return session.with_round(replace(round, time_on_offer=bool(round.party_rows) and not round.started))


def dismiss_time(round: Round) -> Round:
    return replace(round, time_on_offer=False)


def take_time(round: Round, rounds: int, roll: Roller) -> Round:
    """It passes for the party alone: the foes were prepared as the party will find them."""
    return pass_time(round, rounds, roll, _party_and_guests(round))


def _outlasts_the_night(effect: Effect) -> bool:
    if effect.left is not None:
        return not runs_out(effect, NIGHT)
    return effect.lasting or effect.count is not None or (effect.note and not effect.each_round)


def _rested(round: Round, creature: Creature) -> Creature:
    row = round.member(creature.id).row
    charged = {action.label for action in (row.usual, *row.actions) if action.consumed}
    gone = spent_so_far(round, row, creature, counting_now=True)
    if gone.keys() - charged:
        charges = {label: count for label, count in gone.items() if label in charged}
        creature = with_spent(round, creature, charges, counting_now=True)
    return replace(
        creature,
        hp=creature.hp if creature.max_hp is None else creature.max_hp,
        state=State.UP if creature.state is State.DOWN else creature.state,
        effects=tuple(replace(each, left=each.left and each.left - NIGHT) for each in creature.effects),
        wounds=0, burns=0, regenerates_in=None, falling=None, bound=False, again=False,
    )  # fmt: skip


def rest(round: Round) -> Round:
    """Eight hours, for the living of the party and its guests. Hit points and spells come back."""
    everyone = (round.member(each).creature for each in _party_and_guests(round))
    living = {each.id: each for each in everyone if State.DEAD not in (each.state, each.falling)}
    after = bind_the_dying(dismiss_time(round).logged(Event.NOTE, (), _RESTS), living)
    ending: dict[str, list[int]] = {}
    leaving = []
    for creature in living.values():
        for effect in (each for each in creature.effects if not _outlasts_the_night(each)):
            ending.setdefault(effect.name, []).append(creature.id)
            leaving += [creature.id] * effect.leaves
    for name, bearers in ending.items():
        after = take_effect_away(after, bearers, name)
    after = after.with_creatures(living, lambda creature: _rested(round, creature))
    if after.rows == round.rows and not round.time_on_offer:
        raise Refused("The party needs no rest.")
    for id, was in living.items():
        if id not in leaving and was.hp is not None and was.max_hp is not None and was.hp != was.max_hp:
            after = after.logged(Event.NOTE, [id], f"rested ({plain(was.hp)} → {was.max_hp})")
    return remove(after, leaving) if leaving else replan(after)
