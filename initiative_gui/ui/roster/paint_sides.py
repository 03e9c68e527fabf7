"""Drawing what stands above and below a side's rows."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from ..toolkit.painting import (
    BODY,
    CENTRE,
    LEFT,
    NOTE,
    RIGHT,
    SMALL,
    SMALL_STRONG,
    STRONG,
    colour_of_side,
    draw_box,
    draw_icon,
    draw_text,
    fill,
    text_width,
)
from ..toolkit.theme import colours, px
from .columns import CENTRED, SIDE_BOXES_WIDTH, Column
from .footer import MORALE_VERBS, Link
from .geometry import cell_rect, text_rect
from .lines import FOOTER_HEIGHT, TITLES_HEIGHT
from .looks import FooterLook, HeadingLook
from .paint_rows import draw_die_box, draw_menu_dots

_TITLED = [column for column in Column if Column.ACTION <= column < Column.MENU]


def draw_heading(painter: QPainter, edges: Sequence[int], side: HeadingLook, top: int) -> None:
    look = colours()
    top += side.margin
    rect = text_rect(edges, Column.NAME, top)
    taken = draw_text(painter, rect, side.name.text, colour_of_side(side.side_order), STRONG)
    draw_text(painter, rect.adjusted(taken + px(6), 0, 0, 0), side.name.aside, look.muted, NOTE)
    if side.boxes:
        _draw_side_boxes(painter, edges, side, top)
    titles_top = top + px(TITLES_HEIGHT + 5) * bool(side.boxes)
    for column in _TITLED:
        title, rect = side.titles[column], text_rect(edges, column, titles_top)
        if column is Column.DIE and side.offers_scores:
            rect.setLeft(rect.left() + (rect.width() - text_width(title, SMALL) - px(11)) // 2)
            taken = draw_text(painter, rect, title, look.accent, SMALL)
            arrow = QRect(rect.left() + taken, top, px(12), rect.height())
            draw_icon(painter, arrow, "chevron-down", look.accent, 11)
        else:
            draw_text(painter, rect, title, look.muted, SMALL, CENTRE if column in CENTRED else LEFT)
    if side.has_menu:
        draw_menu_dots(painter, cell_rect(edges, Column.MENU, top))


def _draw_side_boxes(painter: QPainter, edges: Sequence[int], side: HeadingLook, top: int) -> None:
    look = colours()
    for column, cell in side.boxes.items():
        box = cell_rect(edges, column, top)
        before = QRect(box.left() - px(60), top, px(59), box.height())
        draw_text(painter, before, side.titles[column], look.muted, SMALL, RIGHT)
        if cell.boxed:
            draw_die_box(painter, box, cell)
        draw_text(painter, box, cell.text, look.text if cell.boxed else look.muted, BODY, CENTRE)
    rest = text_rect(edges, Column.ACTION, top).adjusted(px(SIDE_BOXES_WIDTH - 2), 0, 0, 0)
    rest.setRight(edges[Column.MENU])
    if taken := draw_text(painter, rest, side.outcome.text, look.text, SMALL_STRONG):
        rest.setLeft(rest.left() + taken + px(8))
    if rest.width() > px(30):
        draw_text(painter, rest, side.outcome.aside, look.muted, SMALL)


def draw_footer(painter: QPainter, width: int, footer: FooterLook, top: int) -> None:
    look = colours()
    fill(painter, QRect(1, top, width - 2, 1), look.rule)
    rest = QRect(0, top, width - px(10), px(FOOTER_HEIGHT))
    for link, text, place in footer.links:
        rect = place.translated(0, top)
        if link in MORALE_VERBS:
            is_main = link is Link.ROLL_MORALE
            draw_box(painter, rect, "", look.now_edge if is_main else look.line, 6)
            draw_text(painter, rect, text, look.warning if is_main else look.text, SMALL, CENTRE)
            rest.setRight(min(rest.right(), rect.left() - px(8)))
        else:
            draw_text(painter, rect, text, look.muted if link is Link.RESERVES else look.accent, NOTE)
            rest.setLeft(rect.right() + px(8))
    if text_width(footer.hint, NOTE) <= rest.width():
        draw_text(painter, rest, footer.hint, look.muted, NOTE, RIGHT)
    draw_text(painter, rest, footer.losses, look.muted, SMALL, RIGHT)
