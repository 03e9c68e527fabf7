"""Roll-under, from "Hacking 2e": only the players roll, each to get ahead of the monsters."""

from ..state.action import Action, Kind
from ..state.board import Slot, Sum, Term, plain, signed
from ..state.declaration import Declaration, Dice, Foe
from .contract import (
    DEATH,
    LONG_PASS,
    LONG_SLOT,
    SITUATIONS,
    SIZE_SPEEDS,
    SURPRISE,
    WEAPON_SCALE,
    Mark,
    Option,
    Placing,
    Plan,
    Procedure,
    Table,
    extra_attack_slot,
    terms,
)

ORDERED = Option("ordered", "Within a placement", {"off": "Any order", "on": "The lower die acts first"})
LATER = Mark("later", "Act after the monsters")

BEFORE, MONSTERS, AFTER = range(3)
_PLACEMENTS = (("Before the monsters", "Before"), ("Monsters", "Foes"), ("After the monsters", "After"))


class RollUnder(Procedure):
    id = "roll-under"
    title = "Roll-under"
    outline = (
        "Each character rolls a {die}. A die no higher than the score acts before the monsters, any other "
        "after them. The score is the primary score, plus the speed modifier and situations, less the same "
        "of the fastest foe targeted. Extra attacks follow in the same order, then long actions."
    )
    options = (ORDERED, DEATH)
    tables = (
        Table("score", "Primary score"),
        Table("dexterity", "Modifier by Dexterity", banded=True),
        Table("conversion", "Modifier by speed", banded=True),
        SIZE_SPEEDS,
        SITUATIONS,
        WEAPON_SCALE,
        SURPRISE,
    )
    marks = (LATER,)
    needs_targets = True
    total_replaces_die = False  # a typed total overwrites the score

    def roller(self, who: Declaration) -> int | None:
        return who.creature if who.players and who.attacks else None

    def rounds_for(self, action: Action) -> int:
        return 1 if action.kind is Kind.TURNING and not action.overwritten else action.rounds

    def modifiers(self, who: Declaration) -> tuple[Term, ...]:
        if who.long:
            return self._primary(who)
        own = terms((who.action.label, self._speed_modifier(who.action))) + self.situation_terms(
            who.situations
        )
        given = [(f"against {foe.name}", self._gives(foe).total) for foe in who.foes]
        return self._primary(who) + own + terms(*sorted(given, key=lambda pair: pair[1])[:1])

    def plan(self, dice: Dice) -> Plan:
        placings: dict[int, Placing] = {}
        for who in self.declared:
            if who.attacks and not who.players:
                placings[who.creature] = Placing(Sum(), self._slots(who, MONSTERS))
            elif who.attacks and (face := dice.faces.get(who.creature)) is not None:
                given = dice.totals.get(who.creature)
                score = Sum(self.modifiers(who) if given is None else (Term("announced", given),), face)
                placement = BEFORE if face <= score.total and LATER.id not in who.marks else AFTER
                order = (face,) if self.option(ORDERED) == "on" else ()
                placings[who.creature] = Placing(score, self._slots(who, placement, *order))
        return Plan(placings)

    def _slots(self, who: Declaration, placement: int, *order: int) -> tuple[Slot, ...]:
        label, short = _PLACEMENTS[placement]
        if who.long:
            long_label = f"{LONG_SLOT.label}, {label.lower()}"
            return (Slot((LONG_PASS, placement, *order), long_label, None, LONG_SLOT.short, LONG_SLOT.phase),)
        extra = (
            extra_attack_slot(attack, (placement, *order), "Extra attacks", label)
            for attack in range(2, who.attacks + 1)
        )
        return (Slot((0, placement, *order), label, short=short, phase=label), *extra)

    def _primary(self, who: Declaration) -> tuple[Term, ...]:
        dexterity = 0 if who.dex is None else self.rules.banded("dexterity", who.dex)
        base = Term("base", self.rules.tables["score"]["Base"])
        return (
            base,
            *terms(("Dexterity", dexterity), ("bonus", who.bonus), ("side’s bonus", who.side_bonus)),
        )

    def _speed_modifier(self, action: Action) -> int:
        speed = self.speed(action)
        return 0 if speed is None else self.rules.banded("conversion", speed)

    def _gives(self, foe: Foe) -> Sum:
        """The target modifier of whoever attacks this foe."""
        own = terms((foe.action.label, self._speed_modifier(foe.action)), ("bonus", foe.bonus))
        return Sum(
            tuple(Term(term.label, -term.value) for term in own + self.situation_terms(foe.situations))
        )

    def figure_headings(self, players: bool) -> tuple[str, ...]:
        return ("Primary", "Score") if players else ("Gives",)

    def figures(self, who: Declaration) -> tuple[Sum, ...]:
        if who.players:
            return (Sum(self._primary(who)), Sum(self.modifiers(who)))
        return (self._gives(Foe("", who.action, who.situations, who.bonus + who.side_bonus)),)

    def figure_is_score(self, players: bool) -> bool:
        return players

    def side_rolls(self, players: bool) -> bool:
        return players

    def speed_text(self, who: Declaration) -> str:
        if self.rounds_for(who.action):
            return super().speed_text(who)
        total = self.figures(who)[-1].total
        return f"score {plain(total)}" if who.players else f"gives {signed(total)}"
