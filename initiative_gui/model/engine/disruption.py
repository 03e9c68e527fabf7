"""Which casters lose their spells. It is read off the log, so a corrected entry is judged afresh."""

from ..state.board import Status
from ..state.declaration import Declaration
from ..state.round import Entry, Event, FreeRound, Round
from ..state.value import by_identity

NO_SPELLS_IN_SURPRISE = "no spells in a surprise round"
_BEARS_ON_SPELLS = (Event.DAMAGE, Event.SPELL_KEPT, Event.SPELL_DISRUPTED)


@by_identity
def lost_spells(round: Round) -> dict[int, str]:
    """The casters whose spell of this round is lost, each with the reason."""
    lost: dict[int, str] = {}
    if round.free is FreeRound.SURPRISE:
        beginning = (
            actor for actor in round.declared.values() if actor.action.is_spell and not actor.under_way
        )
        lost = {actor.creature: NO_SPELLS_IN_SURPRISE for actor in beginning}
    corrected = {entry.corrects: entry.amount for entry in round.log if entry.corrects}
    for entry in round.log:
        if entry.event not in _BEARS_ON_SPELLS:
            continue
        for creature in entry.who:
            actor = round.declared.get(creature)
            if actor is None or not actor.action.is_spell:
                continue
            if entry.event is Event.SPELL_KEPT:
                lost.pop(creature, None)
            elif entry.event is Event.SPELL_DISRUPTED:
                if entry.text == actor.action.label:
                    lost.setdefault(creature, "disrupted")
            elif corrected.get(entry.id, entry.amount) > 0 and _comes_before_spell(round, entry, actor):
                lost.setdefault(creature, f"hit on {entry.step}" if entry.step else "hit while casting")
    return lost


def _comes_before_spell(round: Round, damage: Entry, actor: Declaration) -> bool:
    if damage.at is None:
        return actor.under_way
    found = round.first_turn(actor.creature)
    if found is None:
        return bool(actor.long)
    step, turn = found
    if turn.action != actor.action.label or turn.status is Status.DONE:
        return False
    return damage.at < step.rank or turn.id in round.held
