"""What a fight is worth, how the party shares it, and the session's running totals."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from ..catalogue.spell_effects import TURNED
from ..state.names import members_name
from ..state.roster import Creature, Effect, Row, State
from ..state.round import Round
from ..state.session import Fight, Session
from ..state.shares import read_share
from ..state.value import Value, by_identity, replace


class FoeLine(Value, frozen=True):
    """Those of one row who ended the fight alike."""

    row: Row  # with only those members
    outcome: str  # their state, or the effect that put them out
    ticked: bool

    @property
    def who(self) -> list[int]:
        return [member.id for member in self.row.members]

    @property
    def xp(self) -> int:
        return (self.row.xp or 0) * len(self.row.members) * self.ticked


class Defeated(Value, frozen=True):
    row: Row  # with only its ticked members
    xp: int


class Award(Value, frozen=True):
    creature: int
    name: str
    share: Fraction
    xp: int
    dead: bool  # and so left out of the sharing


class FightXp(Value, frozen=True):
    foes: tuple[FoeLine, ...]
    defeated: tuple[Defeated, ...]  # the ticked, row by row
    number_defeated: int
    total: int
    awards: tuple[Award, ...]
    left_over: int  # by rounding down
    guests: tuple[Row, ...]


def _overcomes(effect: Effect) -> bool:
    """Turned undead have fled."""
    return effect.puts_out or effect.name == TURNED


def _outcome(creature: Creature) -> str:
    state = creature.falling or creature.state
    putting_out = (effect.name for effect in creature.effects if _overcomes(effect) and state is State.UP)
    return next(putting_out, state.value)


def is_overcome(creature: Creature) -> bool:
    """Dead, down, fled or put out: ticked, unless the GM says otherwise."""
    put_out = creature.state is not State.RESERVE and any(map(_overcomes, creature.effects))
    return creature.defeated or creature.falling is not None or put_out


def _is_foe(round: Round, row: Row) -> bool:
    return not (round.side(row.side).players or round.in_party(row))


def foes_of(fight: Fight) -> dict[int, tuple[Row, Creature]]:
    """Those on the roster, and those who were overcome and then cleared off it."""
    cleared = {
        each.id: (row, each)
        for round in fight.rounds
        for row in round.removed
        for each in row.members
        if _is_foe(round, row) and is_overcome(each) and each.id not in fight.round.members
    }
    rows = (row for row in fight.round.rows if _is_foe(fight.round, row))
    return cleared | {each.id: (row, each) for row in rows for each in row.members}


def _awards(round: Round, total: int) -> Iterator[Award]:
    party = [
        (row, each, read_share(row.share), State.DEAD in (each.state, each.falling))
        for row in round.party_rows
        for each in row.members
    ]
    shares = sum(share for _, _, share, dead in party if not dead)
    for row, each, share, dead in party:
        xp = 0 if dead or not shares else total * share // shares
        yield Award(each.id, members_name(row.name, [each]), share, xp, dead)


def fight_xp(fight: Fight) -> FightXp:
    rows: dict[int, Row] = {}
    alike: dict[int, dict[tuple[str, bool], list[Creature]]] = {}
    for row, creature in foes_of(fight).values():
        rows[row.id] = row
        ticked = fight.xp_ticks.get(creature.id, is_overcome(creature))
        alike.setdefault(row.id, {}).setdefault((_outcome(creature), ticked), []).append(creature)
    foes: list[FoeLine] = []
    defeated = []
    for id, row in rows.items():
        lines = [FoeLine(replace(row, members=tuple(members)), *how) for how, members in alike[id].items()]
        foes += lines
        if beaten := tuple(each for line in lines if line.ticked for each in line.row.members):
            defeated.append(Defeated(replace(row, members=beaten), sum(line.xp for line in lines)))
    total = sum(each.xp for each in defeated)
    awards = tuple(_awards(fight.round, total))
    return FightXp(
        tuple(foes),
        tuple(defeated),
        sum(len(each.row.members) for each in defeated),
        total,
        awards,
        total - sum(each.xp for each in awards),
        tuple(filter(fight.round.is_guest, fight.round.rows)),
    )


def is_over(fight: Fight) -> bool:
    """Finished, or fought until no foe was left. Only then does its XP count towards the totals."""
    if fight.finished or not fight.round.fight_has_begun:
        return fight.finished
    foes = (creature for _, creature in foes_of(fight).values())
    return all(is_overcome(each) or not each.is_present for each in foes)


def earned_in(fight: Fight) -> Counter[int]:
    """What it adds to each member's total."""
    return Counter({each.creature: each.xp for each in fight_xp(fight).awards} if is_over(fight) else {})


class RunningTotal(Value, frozen=True):
    creature: int
    name: str
    brought: int  # at the start of this session
    earned: int  # in this one

    @property
    def total(self) -> int:
        return self.brought + self.earned


def starting_xp(row: Row) -> int | None:
    """A character's XP is what it has. A monster's is what it is worth."""
    return None if row.is_monster else row.xp


def _brought(session: Session, row: Row, member: Creature) -> int:
    """The statistic stands in place of what came from earlier sessions, unless a group shares it."""
    own, earlier = starting_xp(row), session.xp_brought.get(member.id)
    if own is not None and len(row.members) == 1:
        return own
    return (own or 0) if earlier is None else earlier


@by_identity
def running_totals(session: Session) -> tuple[RunningTotal, ...]:
    """For each member of the party as it is now."""
    earned = sum(map(earned_in, session.fights), Counter(session.xp_of_deleted))
    return tuple(
        RunningTotal(each.id, members_name(row.name, [each]), _brought(session, row, each), earned[each.id])
        for row in session.party_round.party_rows
        for each in row.members
    )


def uncounted_fights(session: Session) -> list[Fight]:
    """Those with XP that is not in the totals, because they are not over."""
    return [fight for fight in session.fights if not is_over(fight) and fight_xp(fight).total]
