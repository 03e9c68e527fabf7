"""What a creature's sheet says: its leading statistics, and a line for each weapon and spell."""

from typing import NamedTuple

from ..catalogue.combat_tables import class_levels, hit_dice_of
from ..edits.own_actions import own_actions
from ..engine.attacks import rate_of
from ..engine.make_declarations import with_size
from ..engine.planning import procedure_of
from ..engine.turn_numbers import damage_text, own_damage
from ..engine.uses import uses_left
from ..state.action import Action, Kind, length_text
from ..state.board import Status
from ..state.roster import Creature, Row
from ..state.round import Round
from ..state.statistics import STATISTICS, OnSheet, Statistic
from ..state.value import replace
from .turn_card import spell_damage

_MOST_PIPS = 6


class ActionLine(NamedTuple):
    action: Action
    is_usual: bool
    speed: str
    attacks: str
    damage: str
    left: int | None  # None if its uses are not counted

    @property
    def pips(self) -> int:
        """None for charges, or for more than can be counted at a glance."""
        full = self.action.uses or 0
        return 0 if self.action.consumed or full > _MOST_PIPS else full

    @property
    def uses(self) -> str:
        if self.left is None:
            return ""
        if self.action.consumed:
            return f"{self.left} charge{'s' * (self.left != 1)}"
        return f"{self.left} of {self.action.uses}"

    @property
    def remarks(self) -> str:
        action = self.action
        at_once = f"{action.routine} at once" * (action.routine > 1)
        remarks = ("not known" * is_unknown(action), "usual" * self.is_usual, at_once, action.note)
        return " · ".join(filter(None, remarks))


def is_unknown(action: Action) -> bool:
    """Plain text, to which neither a table nor the GM has given a speed."""
    return action.kind is Kind.OTHER and not action.base and action.speed is None and not action.rounds


def action_lines(round: Round, row: Row, creature: Creature) -> list[ActionLine]:
    procedure, lines = procedure_of(round), []
    for action in own_actions(row):
        speed = procedure.speed(with_size(action, row.size))
        rounds = procedure.rounds_for(action)
        damage = damage_text(row, action) if action.is_attack else own_damage(row, action)
        lines.append(
            ActionLine(
                action,
                is_usual=action == row.usual,
                speed=length_text(rounds) if rounds else "" if speed is None else str(speed),
                attacks=str(rate_of(action, row.rate, ())) if action.is_attack else "",
                damage=damage or spell_damage(row, action),
                left=uses_left(round, row, creature, action),
            )
        )
    return lines


def hit_points_text(creature: Creature) -> str:
    """`12` if unhurt, or else `5/12`, as they are typed."""
    if creature.hp is None:
        return ""
    return str(creature.hp) if creature.max_hp in (None, creature.hp) else f"{creature.hp}/{creature.max_hp}"


def whoever_is_up(round: Round) -> list[int]:
    """The first in the current step who has yet to act."""
    turns = round.current_step.turns if round.current_step else ()
    in_order = sorted(turns, key=lambda turn: turn.status is not Status.WAITING)
    return [turn.creature for turn in in_order if turn.creature in round.members][:1]


def statistics_in(place: OnSheet) -> list[Statistic]:
    return [each for each in STATISTICS.values() if each.on_sheet is place]


def is_character(round: Round, row: Row) -> bool:
    """A foe with a class and no Hit Dice is one too."""
    return not row.hd and (round.side(row.side).players or bool(row.character_class))


def why_no_saves(row: Row, character: bool) -> str:
    """What the tables lack to give its saves and THAC0; blank if nothing."""
    if any(class_levels(row)) or hit_dice_of(row):
        return ""
    if row.character_class and row.levels:
        return f"the tables have no class “{row.character_class}”"
    if row.hd and any(class_levels(replace(row, character_class=row.hd, level=1))):
        return f"put “{row.hd}” in Class and Level"
    if row.hd:
        return f"“{row.hd}” is not a number of Hit Dice"
    if row.character_class:
        return "give a level"
    return ("give a class" if row.levels else "give a class and level") if character else "give its Hit Dice"
