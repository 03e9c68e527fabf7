"""The ticks and shares that decide a fight's XP."""

from collections.abc import Iterable

from ..engine.xp import foes_of, is_overcome
from ..state.round import Round
from ..state.session import Session
from ..state.shares import read_share
from ..state.value import Refused, replace
from .roster import change_only


def tick_for_xp(session: Session, who: Iterable[int], ticked: bool) -> Session:
    """In the fight on view, even one that the party has left."""
    foes, ticks = foes_of(session.fight), dict(session.fight.xp_ticks)
    for creature in who:
        if creature not in foes:
            raise Refused("Only this fight’s foes give XP.")
        ticks[creature] = ticked
        if ticked == is_overcome(foes[creature][1]):
            del ticks[creature]
    return session.with_fight(replace(session.fight, xp_ticks=ticks))


def set_share(round: Round, who: Iterable[int], text: str) -> Round:
    """It stays with them in later fights."""
    chosen, share = round.on_roster(who), str(read_share(text))
    if not all(round.in_party(round.member(each).row) for each in chosen):
        raise Refused("Only members of the party have a share of the XP.")
    return change_only(round, chosen, lambda row: replace(row, share=share))
