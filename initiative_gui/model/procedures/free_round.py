"""The order of an ambush or a surprise round, which has no dice under any procedure."""

from collections.abc import Iterable

from ..state.board import Slot, Sum
from ..state.declaration import Declaration
from .contract import LONG_SLOT, Placing, Plan, extra_attack_slot

_FIRST_ACTIONS = Slot((0,), "First actions", short="1st")


def plan_free_round(declared: Iterable[Declaration]) -> Plan:
    def slots(actor: Declaration) -> tuple[Slot, ...]:
        if actor.casting_rounds:
            return (LONG_SLOT,)
        extra = (extra_attack_slot(attack, (), "Extra attacks") for attack in range(2, actor.attacks + 1))
        return (_FIRST_ACTIONS, *extra)

    return Plan({actor.creature: Placing(Sum(), slots(actor)) for actor in declared if actor.attacks})
