"""Drawing what stands above and below a side's rows."""

from collections.abc import Sequence
from enum import Enum

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from ...model.display.flags import Flag, Tone
from ...model.engine.morale import losses, morale_is_due
from ...model.state.board import signed
from ...model.state.names import row_name
from ...model.state.round import Round
from ..toolkit.painting import (
    CENTRE,
    LEFT,
    NOTE,
    RIGHT,
    SMALL,
    SMALL_STRONG,
    STRONG,
    draw_pill,
    draw_text,
    fill,
    pill_width,
    side_colour,
    text_width,
)
from ..toolkit.theme import colours, px
from .columns import CENTRED, Column, heading
from .lines import ROW_HEIGHT, Footer, SideHeading
from .model import ADD
from .paint_rows import text_rect


class Link(Enum):
    """What can be clicked under a side's rows."""

    RESERVES = "In reserve: "
    BRING_IN = "Bring in"
    MONSTERS = "Monsters…"
    PASTE = "Paste"
    IMPORT = "Import…"
    ADD_SIDE = "+ Add side"


def draw_heading(painter: QPainter, edges: Sequence[int], round: Round, line: SideHeading, top: int) -> None:
    side = line.side
    name = f"{side.name}  {signed(side.bonus)}" if side.bonus else side.name
    draw_text(painter, text_rect(edges, Column.NAME, top + 2), name, side_colour(round, side), STRONG)
    for column in Column:
        title, align = heading(round, side, column), CENTRE if column in CENTRED else LEFT
        draw_text(painter, text_rect(edges, column, top + 2), title, colours().muted, SMALL, align)


def footer_links(line: Footer, top: int, edges: Sequence[int]) -> list[tuple[Link, str, QRect]]:
    """Each with its words, and where they are."""
    if line.reserves:
        links = [Link.RESERVES, Link.BRING_IN]
    elif line.side.players:
        links = [Link.PASTE, Link.IMPORT] if line.is_empty else []
    else:
        links = [Link.MONSTERS, Link.PASTE, Link.IMPORT]
    x, placed = edges[Column.ACTION] + px(4), []
    for link in links:
        text = link.value + ", ".join(map(row_name, line.reserves if link is Link.RESERVES else ()))
        width = min(text_width(text, NOTE), (edges[-1] - x) // 2)
        placed.append((link, text, QRect(x, top, width, px(ROW_HEIGHT - 1))))
        x += width + px(16)
    return placed


def draw_footer(
    painter: QPainter,
    edges: Sequence[int],
    round: Round,
    line: Footer,
    top: int,
    can_edit: bool,
) -> None:
    look = colours()
    fill(painter, QRect(1, top, edges[-1] - 2, 1), look.rule)
    if can_edit:
        draw_text(painter, text_rect(edges, Column.NAME, top), ADD, look.accent, NOTE)
        for link, text, rect in footer_links(line, top, edges):
            ink = look.muted if link is Link.RESERVES else look.accent
            draw_text(painter, rect, text, ink, NOTE)
    rest = QRect(edges[-1] // 2, top, edges[-1] // 2 - px(10), px(ROW_HEIGHT - 1))
    lost = losses(round, line.side)
    if line.is_empty and can_edit:
        hint = "Click Add and type a name" + ("" if line.side.players else ", or “8 orcs”")
        draw_text(painter, rest, hint, look.muted, NOTE, RIGHT)
    elif morale_is_due(round, line.side):
        flag = Flag(f"Morale: {lost.level.wording} lost, {lost.lost} of {lost.of}", Tone.WARNING)
        rest.setLeft(rest.right() - pill_width(flag.text))
        draw_pill(painter, rest, flag)
    elif lost.lost:
        style = SMALL_STRONG if lost.level else SMALL
        draw_text(painter, rest, f"{lost.lost} of {lost.of} lost", look.muted, style, RIGHT)
