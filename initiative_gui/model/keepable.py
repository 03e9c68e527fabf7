from .disruption import lost_spells
from .round import Round


def lost_spells_to_keep(round: Round) -> list[int]:
    """Casters whose spell is lost, but has not yet had its step: the GM can still overrule it."""
    return [
        caster
        for caster in lost_spells(round)
        if not ((found := round.first_turn(caster)) and round.is_finished(*found))
    ]
