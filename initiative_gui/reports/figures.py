"""The numbers that resolve a turn, as they are printed."""

from collections.abc import Iterable

from ..model.catalogue.combat_tables import CombatTables
from ..model.display.turn_card import spell_damage
from ..model.engine.turn_numbers import damage_text, own_damage
from ..model.engine.uses import uses_left
from ..model.state.action import Action
from ..model.state.roster import SAVE_KINDS, Creature, Row
from ..model.state.round import Round

SAVES_ORDER = "/".join(SAVE_KINDS)


def action_damage(row: Row, action: Action, targets: Iterable[Row] = ()) -> str:
    """`1d8+6 / 1d8+6 / 2d10+6`: spaced, so that a line can end between two attacks."""
    if action.is_attack:
        sizes = [target.size for target in targets] or ["M"]
        damage = " or ".join(dict.fromkeys(damage_text(row, action, target_size=size) for size in sizes))
    else:
        damage = spell_damage(row, action) if action.is_spell else own_damage(row, action)
    return damage.replace("/", " / ")


def saves_by_kind(row: Row, combat: CombatTables) -> dict[str, int | None]:
    """Empty if none is known."""
    saves = combat.saves_of(row)
    numbers = {kind: getattr(saves, kind) for kind in SAVE_KINDS}
    return numbers if any(numbers.values()) else {}


def saves_text(row: Row, combat: CombatTables) -> str:
    """`13/9/11/13/10`"""
    return "/".join(str(number or "?") for number in saves_by_kind(row, combat).values())


def all_uses_left(round: Round, row: Row, creature: Creature) -> dict[str, int]:
    """By the label of each action that is counted."""
    left = ((action.label, uses_left(round, row, creature, action)) for action in (row.usual, *row.actions))
    return {label: count for label, count in left if count is not None}
