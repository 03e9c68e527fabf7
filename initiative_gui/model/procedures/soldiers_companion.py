"""Soldier's Companion, with the two catch-up bonuses of "House Rule: Initiative Fix"."""

from ..state.board import Slot, Sum, Term
from ..state.declaration import Declaration, Dice, RollOff
from .contract import DEATH, SURPRISE, NumberTable, Option, Placing, Plan, Procedure, terms

CATCH_UP = Option(
    "catch-up",
    "Catch-up",
    {"simple": "After a lost turn", "cumulative": "For each lost turn running", "none": "None"},
)


class SoldiersCompanion(Procedure):
    """What it carries over is, for each side, how many turns running it has not won."""

    id = "soldiers-companion"
    title = "Soldier’s Companion"
    outline = (
        "Each side rolls a {die} and adds its bonus and its catch-up. The highest wins the turn, and the "
        "other sides’ ground troops may not move. Sides tied for highest roll again."
    )
    options = (CATCH_UP, DEATH)
    tables = (NumberTable("catch-up", "Catch-up", low=0), SURPRISE)
    commands = frozenset()
    round_word = "Turn"
    uses_speeds = False
    has_extra_turns = False
    keeps_record = True

    def roller(self, actor: Declaration) -> int | None:
        return actor.side

    def total_owner(self, actor: Declaration) -> int:
        return actor.side

    def modifiers(self, actor: Declaration) -> tuple[Term, ...]:
        lost = self.carried.get(actor.side, 0)
        times = {"simple": min(lost, 1), "cumulative": lost, "none": 0}[self.option(CATCH_UP)]
        return terms(
            ("side’s bonus", actor.side_bonus), ("catch-up", times * self.rules.tables["catch-up"]["Bonus"])
        )

    def plan(self, dice: Dice) -> Plan:
        totals = self._totals(dice)
        winner, roll_offs = self._winner(dice)
        placings = {}
        for actor in self.declared:
            if total := totals[actor.side]:
                lost = winner not in (None, actor.side)
                note = "ground troops may not move" if lost else "wins the turn" if winner else ""
                slot = Slot((0, -total.total, int(lost)), str(total.total), total.total, note=note)
                placings[actor.creature] = Placing(total, (slot,))
        return Plan(placings, roll_offs)

    def carry(self, dice: Dice) -> dict[int, int]:
        winner, _ = self._winner(dice)
        return {side: self.carried.get(side, 0) + 1 for side in self._totals(dice) if side != winner}

    def _spokesmen(self) -> dict[int, Declaration]:
        return {actor.side: actor for actor in self.declared}

    def _totals(self, dice: Dice) -> dict[int, Sum | None]:
        return {side: self.die_plus_modifiers(who, dice) for side, who in self._spokesmen().items()}

    def _winner(self, dice: Dice) -> tuple[int | None, tuple[RollOff, ...]]:
        """The winning side, once all the dice that it takes are there, and the roll-offs called for."""
        at_the_roll = {actor.side for actor in self.declared if actor.arrived is None}
        totals = {side: total for side, total in self._totals(dice).items() if side in at_the_roll}
        results = {side: total.total for side, total in totals.items() if total}
        modifiers = {side: Sum(self.modifiers(who)).total for side, who in self._spokesmen().items()}
        contenders, called, attempt = list(totals), list[RollOff](), 0
        while results and len(results) == len(contenders):
            contenders = [side for side, result in results.items() if result == max(results.values())]
            if len(contenders) == 1:
                return contenders[0], tuple(called)
            called += [RollOff(side, attempt) for side in contenders]
            faces = {side: dice.roll_off(side, attempt) for side in contenders}
            results = {side: face + modifiers[side] for side, face in faces.items() if face is not None}
            attempt += 1
        return None, tuple(called)

    def figure_headings(self, players: bool) -> tuple[str, ...]:
        return ("Adds",)
