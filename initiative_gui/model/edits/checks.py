"""Rolls that the GM asks for: saves, magic resistance, morale and bare dice. The players see none."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..catalogue.combat_tables import CombatTables
from ..engine.morale import losses, morale_is_due
from ..state.board import signed
from ..state.dice import Amount, Roller
from ..state.names import names
from ..state.roster import State
from ..state.round import Event, Round
from ..state.value import Refused, Value, replace

_ROLLS_SHOWN = 12


class SavingThrow(Value, frozen=True):
    kind: str = "spell"  # one of `SAVE_KINDS`; blank if there is only magic resistance to roll
    modifier: int = 0  # to the die
    danger: str = ""  # the GM's word for it, such as paralysis

    def __str__(self) -> str:
        return f"save against {self.danger or self.kind}" + (
            f" at {signed(self.modifier)}" if self.modifier else ""
        )


class SaveResults(NamedTuple):
    """Whoever is in neither list resisted the magic."""

    round: Round  # with the rolls logged
    saved: list[int]
    failed: list[int]


def rolls_text(faces: Sequence[int]) -> str:
    return ", ".join(map(str, faces[:_ROLLS_SHOWN])) + "…" * (len(faces) > _ROLLS_SHOWN)


def _log_rolls(round: Round, rolls: dict[int, int], what: str) -> Round:
    text = f"{what} (rolled {rolls_text(list(rolls.values()))})"
    return round.logged(Event.ROLL, rolls, text, secret=True) if rolls else round


def roll_saves(
    round: Round, who: Iterable[int], throw: SavingThrow, combat: CombatTables, roll: Roller
) -> SaveResults:
    """Against a spell, magic resistance is rolled first."""
    by_row = round.by_row(round.on_roster(who))
    needs = {row: getattr(combat.saves_of(round.row(row)), throw.kind, 0) for row in by_row}
    if unknown := [each for row, members in by_row.items() if needs[row] is None for each in members]:
        raise Refused(
            f"{names(round, unknown)}: no saves are on record. Details needs a class and level, or Hit Dice."
        )
    saved, failed = list[int](), list[int]()
    for row_id, members in by_row.items():
        resistance = round.row(row_id).magic_resistance if throw.kind in ("spell", "") else None
        percents = {each: roll(100) for each in members} if resistance else {}
        resisting = {each: face for each, face in percents.items() if face <= (resistance or 0)}
        exposed = [each for each in members if each not in resisting]
        faces = {each: roll(20) for each in exposed if throw.kind}
        made = {each: face for each, face in faces.items() if face + throw.modifier >= needs[row_id]}
        missed = {each: face for each, face in faces.items() if each not in made}
        round = _log_rolls(round, resisting, f"magic resistance of {resistance}% holds")
        overcome = {each: face for each, face in percents.items() if each not in resisting}
        round = _log_rolls(round, overcome, f"magic resistance of {resistance}% fails")
        round = _log_rolls(round, made, f"{throw} made, on {needs[row_id]}")
        round = _log_rolls(round, missed, f"{throw} failed, on {needs[row_id]}")
        saved += made
        failed += (each for each in exposed if each not in made)
    return SaveResults(round, saved, failed)


def with_morale(round: Round, who: Iterable[int]) -> list[int]:
    """Those who can check it. A creature with no rating never does."""
    return [each.id for row, each, _ in map(round.member, who) if row.morale is not None and each.in_fight]


def roll_morale(round: Round, who: Iterable[int], modifier: int, roll: Roller) -> Round:
    """2d10 for each row, against its rating with the modifier. Nobody flees until the GM says so."""
    chosen = round.on_roster(who)
    if not (checking := with_morale(round, chosen)):
        raise Refused(
            f"{names(round, chosen)}: nobody who is in the fight has a morale rating. Give one in Details."
        )
    for row_id, members in round.by_row(checking).items():
        rating, total = (round.row(row_id).morale or 0) + modifier, roll(10) + roll(10)
        text = f"morale {'holds' if total <= rating else 'breaks'} (rolled {total} against {rating})"
        round = round.logged(
            Event.ROLL, members, text, state=None if total <= rating else State.FLED, secret=True
        )
    return settle_morale(round, checking)


def broken_since(before: Round, after: Round) -> list[int]:
    """Those who failed the checks that were made between the two."""
    entries = after.log[len(before.log) :]
    return [each for entry in entries if entry.event is Event.ROLL and entry.state for each in entry.who]


def settle_morale(round: Round, who: Iterable[int]) -> Round:
    """Their sides are not called to check again until their losses reach the next level."""
    settled = {side.id for side in {round.side_of(each) for each in who} if morale_is_due(round, side)}
    sides = (
        replace(side, morale_checked=int(losses(round, side).level)) if side.id in settled else side
        for side in round.sides
    )
    return replace(round, sides=tuple(sides))


def roll_dice(round: Round, amount: Amount, roll: Roller) -> Round:
    faces: list[int] = []

    def noted(sides: int) -> int:
        faces.append(roll(sides))
        return faces[-1]

    total = amount.roll(noted)
    detail = f" ({rolls_text(faces)})" if faces != [total] else ""
    return round.logged(Event.ROLL, (), f"{amount} rolls {total}{detail}", secret=True)
