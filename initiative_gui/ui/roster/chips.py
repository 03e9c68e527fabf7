"""A group's members, as a chip each under its row."""

from typing import NamedTuple

from PySide6.QtCore import QRect

from ...model.display.flags import Tone, state_flag
from ...model.state.board import plain
from ...model.state.roster import Creature, Row, State
from ...model.state.round import Round
from ..toolkit.painting import SMALL, text_width
from ..toolkit.theme import px

LINE_HEIGHT = 21


class Chip(NamedTuple):
    creature: int
    text: str
    die: str  # only where the members' dice differ
    tone: Tone | None  # None for a member who is well
    struck: bool
    rect: QRect  # from the top left of the row's chips


def _wording(member: Creature, show_action: bool) -> tuple[str, Tone | None]:
    if flag := state_flag(member):
        return f"{member.number} {flag.text}", Tone.PLAIN if member.state is State.DEAD else flag.tone
    if out := next((effect for effect in member.effects if effect.puts_out), None):
        return f"{member.number} {out.name}", Tone.EFFECT
    parts = [str(member.number)]
    if member.hp is not None or member.wounds:
        parts.append(f"{member.wounds} taken" if member.hp is None else f"{plain(member.hp)} hp")
    if show_action:
        parts.append(member.action.label[:18])
    hurt = member.hp is not None and member.max_hp is not None and member.hp * 2 <= member.max_hp
    return " · ".join(parts), Tone.WARNING if hurt else None


def lay_out_chips(round: Round, row: Row, width: int) -> list[Chip]:
    active = [member for member in row.members if member.in_fight]
    faces = {member.id: round.dice.faces.get(member.id) for member in active}
    show_dice = len(set(faces.values())) > 1
    actions = [member.action.label for member in active]
    commonest = max(dict.fromkeys(actions), key=actions.count, default="")
    chips, x, y = [], 0, 0
    for member in row.members:
        text, tone = _wording(member, member.action.label != commonest)
        die = str(faces.get(member.id) or "") if show_dice else ""
        # A floor on the width keeps chips where they are as hit points change.
        own_width = max(px(62), text_width(text, SMALL) + (px(26) if die else px(10)))
        if x and x + own_width > width:
            x, y = 0, y + px(LINE_HEIGHT)
        rect = QRect(x, y, own_width, px(18))
        chips.append(Chip(member.id, text, die, tone, member.state is State.DEAD, rect))
        x += own_width + px(3)
    return chips
