"""Drawing what stands above and below a side's rows."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from ...model.engine.planning import procedure_of
from ..toolkit.painting import (
    BODY,
    CENTRE,
    LEFT,
    NOTE,
    RIGHT,
    SMALL,
    SMALL_STRONG,
    STRONG,
    draw_box,
    draw_icon,
    draw_text,
    fill,
    side_colour,
    text_width,
)
from ..toolkit.theme import colours, px
from .columns import CENTRED, SIDE_BOXES, SIDE_BOXES_WIDTH, Column, can_take_scores, heading
from .footer import MORALE_VERBS, Link, footer_links, losses_text
from .geometry import cell_rect, text_rect
from .lines import FOOTER_HEIGHT, TITLES_HEIGHT, Footer, SideHeading
from .paint_rows import draw_die_box, draw_menu_dots


def draw_heading(
    painter: QPainter, edges: Sequence[int], line: SideHeading, top: int, can_edit: bool
) -> None:
    look, cells, round = colours(), line.cells, line.cells.round
    top += line.margin
    name, rect = cells[Column.NAME], text_rect(edges, Column.NAME, top)
    taken = draw_text(painter, rect, name.text, side_colour(round, line.side), STRONG)
    draw_text(painter, rect.adjusted(taken + px(6), 0, 0, 0), name.aside, look.muted, NOTE)
    if cells.has_boxes:
        _draw_side_boxes(painter, edges, line, top)
    titles_top = top + px(TITLES_HEIGHT + 5) * cells.has_boxes
    for column in map(Column, range(Column.ACTION, Column.MENU)):
        title, rect = heading(round, line.side, column), text_rect(edges, column, titles_top)
        if column is Column.DIE and can_edit and can_take_scores(round, line.side):
            rect.setLeft(rect.left() + (rect.width() - text_width(title, SMALL) - px(11)) // 2)
            taken = draw_text(painter, rect, title, look.accent, SMALL)
            arrow = QRect(rect.left() + taken, top, px(12), rect.height())
            draw_icon(painter, arrow, "chevron-down", look.accent, 11)
        else:
            draw_text(painter, rect, title, look.muted, SMALL, CENTRE if column in CENTRED else LEFT)
    if can_edit:
        draw_menu_dots(painter, cell_rect(edges, Column.MENU, top))


def _draw_side_boxes(painter: QPainter, edges: Sequence[int], line: SideHeading, top: int) -> None:
    look, cells = colours(), line.cells
    for column in SIDE_BOXES:
        box, cell = cell_rect(edges, column, top), cells[column]
        before = QRect(box.left() - px(60), top, px(59), box.height())
        draw_text(painter, before, heading(cells.round, line.side, column), look.muted, SMALL, RIGHT)
        if cell.boxed:
            draw_die_box(painter, box, cell)
        draw_text(painter, box, cell.text, look.text if cell.boxed else look.muted, BODY, CENTRE)
    rest = text_rect(edges, Column.ACTION, top).adjusted(px(SIDE_BOXES_WIDTH - 2), 0, 0, 0)
    rest.setRight(edges[Column.MENU])
    outcome = cells[Column.ACTION]
    if taken := draw_text(painter, rest, outcome.text, look.text, SMALL_STRONG):
        rest.setLeft(rest.left() + taken + px(8))
    if rest.width() > px(30):
        draw_text(painter, rest, outcome.aside, look.muted, SMALL)


def draw_footer(painter: QPainter, edges: Sequence[int], line: Footer, top: int, can_edit: bool) -> None:
    look = colours()
    fill(painter, QRect(1, top, edges[-1] - 2, 1), look.rule)
    rest = QRect(0, top, edges[-1] - px(10), px(FOOTER_HEIGHT))
    for link, text, rect in footer_links(line, top, edges) if can_edit else ():
        if link in MORALE_VERBS:
            is_main = link is Link.ROLL_MORALE
            draw_box(painter, rect, "", look.now_edge if is_main else look.line, 6)
            draw_text(painter, rect, text, look.warning if is_main else look.text, SMALL, CENTRE)
            rest.setRight(min(rest.right(), rect.left() - px(8)))
        else:
            draw_text(painter, rect, text, look.muted if link is Link.RESERVES else look.accent, NOTE)
            rest.setLeft(rect.right() + px(8))
    if line.is_empty and can_edit and procedure_of(line.round).has_statistics:
        hint = "Click Add and type a name" + ("" if line.side.players else ", or “8 orcs”")
        if text_width(hint, NOTE) <= rest.width():
            draw_text(painter, rest, hint, look.muted, NOTE, RIGHT)
    else:
        draw_text(painter, rest, losses_text(line), look.muted, SMALL, RIGHT)
