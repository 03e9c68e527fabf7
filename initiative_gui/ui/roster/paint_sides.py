"""Drawing what stands above and below a side's rows."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from ...model.display.flags import Flag, Tone
from ...model.engine.morale import losses, newly_reached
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

BRING_IN, MONSTERS, PASTE, IMPORT = "Bring in", "Monsters…", "Paste", "Import…"


def draw_heading(painter: QPainter, edges: Sequence[int], round: Round, line: SideHeading, top: int) -> None:
    side = line.side
    name = f"{side.name}  {signed(side.bonus)}" if side.bonus else side.name
    draw_text(painter, text_rect(edges, Column.NAME, top + 2), name, side_colour(round, side), STRONG)
    for column in Column:
        title, align = heading(round, side, column), CENTRE if column in CENTRED else LEFT
        draw_text(painter, text_rect(edges, column, top + 2), title, colours().muted, SMALL, align)


def footer_links(line: Footer, top: int, edges: Sequence[int]) -> dict[str, QRect]:
    """The words in a footer that can be clicked, and where they are."""
    if line.reserves:
        texts = ["In reserve: " + ", ".join(map(row_name, line.reserves)), BRING_IN]
    elif line.side.players:
        texts = [PASTE, IMPORT] if line.is_empty else []
    else:
        texts = [MONSTERS, PASTE, IMPORT]
    x, links = edges[Column.ACTION] + px(4), {}
    for text in texts:
        width = min(text_width(text, NOTE), (edges[-1] - x) // 2)
        links[text] = QRect(x, top, width, px(ROW_HEIGHT - 1))
        x += width + px(16)
    return links


def draw_footer(
    painter: QPainter, edges: Sequence[int], round: Round, line: Footer, top: int, before: Round | None
) -> None:
    """`before` is the round against which losses are new."""
    look = colours()
    fill(painter, QRect(1, top, edges[-1] - 2, 1), look.rule)
    if not round.closed:
        draw_text(painter, text_rect(edges, Column.NAME, top), ADD, look.accent, NOTE)
        for text, rect in footer_links(line, top, edges).items():
            ink = look.muted if line.reserves and text != BRING_IN else look.accent
            draw_text(painter, rect, text, ink, NOTE)
    rest = QRect(edges[-1] // 2, top, edges[-1] // 2 - px(10), px(ROW_HEIGHT - 1))
    lost = losses(round, line.side)
    if line.is_empty:
        hint = "Click Add and type a name" + ("" if line.side.players else ", or “8 orcs”")
        draw_text(painter, rest, hint, look.muted, NOTE, RIGHT)
    elif lost.threshold and lost.lost < lost.of and newly_reached(before, round, line.side):
        flag = Flag(f"Morale: {lost.threshold} lost, {lost.lost} of {lost.of}", Tone.WARNING)
        rest.setLeft(rest.right() - pill_width(flag.text))
        draw_pill(painter, rest, flag)
    elif lost.lost:
        style = SMALL_STRONG if lost.threshold else SMALL
        draw_text(painter, rest, f"{lost.lost} of {lost.of} lost", look.muted, style, RIGHT)
