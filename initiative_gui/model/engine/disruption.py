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
        beginning = (who for who in round.declared.values() if who.action.is_spell and not who.under_way)
        lost = {who.creature: NO_SPELLS_IN_SURPRISE for who in beginning}
    corrected = {entry.corrects: entry.amount for entry in round.log if entry.corrects}
    for entry in round.log:
        if entry.event not in _BEARS_ON_SPELLS:
            continue
        for creature in entry.who:
            who = round.declared.get(creature)
            if who is None or not who.action.is_spell:
                continue
            if entry.event is Event.SPELL_KEPT:
                lost.pop(creature, None)
            elif entry.event is Event.SPELL_DISRUPTED:
                if entry.text == who.action.label:
                    lost.setdefault(creature, "disrupted")
            elif corrected.get(entry.id, entry.amount) > 0 and _comes_before_spell(round, entry, who):
                lost.setdefault(creature, f"hit on {entry.step}" if entry.step else "hit while casting")
    return lost


def _comes_before_spell(round: Round, damage: Entry, who: Declaration) -> bool:
    if damage.at is None:
        return who.under_way
    found = round.first_turn(who.creature)
    if found is None:
        return bool(who.long)
    step, turn = found
    if turn.action != who.action.label or turn.status is Status.DONE:
        return False
    return damage.at < step.rank or turn.id in round.held
