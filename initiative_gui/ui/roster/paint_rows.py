"""Drawing a creature's row. Most edits change one or two, so each row's picture is kept."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter

from ...model.display.flags import Flag, Tone
from ...model.state.roster import State
from ..toolkit.painting import (
    BODY,
    CENTRE,
    LEFT,
    NOTE,
    RIGHT,
    SMALL,
    SMALL_STRONG,
    STRONG,
    Type,
    draw_box,
    draw_icon,
    draw_pill,
    draw_text,
    fill,
    picture_cache,
    pill_width,
    text_width,
    tone_colours,
)
from ..toolkit.theme import colours, px
from .cells import Cell
from .columns import CENTRED, Column
from .lines import CHIP_INDENT, ROW_HEIGHT, CreatureLine

_QUIET = (Column.TARGET, Column.FIRST_FIGURE, Column.FIGURE, Column.CHANCE, Column.HP)
_SMALLER = (Column.TARGET, Column.CHANCE, Column.HP)


def cell_rect(edges: Sequence[int], column: int, top: int) -> QRect:
    """`edges` are the columns' left edges, and then the table's right one."""
    left = edges[column] + (px(7) if column == Column.NAME else 0)
    return QRect(left, top, edges[column + 1] - left, px(ROW_HEIGHT))


def text_rect(edges: Sequence[int], column: Column, top: int) -> QRect:
    inset = 0 if column in CENTRED else px(4)
    return cell_rect(edges, column, top).adjusted(inset, 0, -inset, 0)


def chips_corner(top: int) -> QPoint:
    return QPoint(px(CHIP_INDENT), top + px(ROW_HEIGHT) - 1)


class _RowLook(NamedTuple):
    edges: tuple[int, ...]
    cells: tuple[tuple[Column, Cell], ...]
    is_out: bool
    name_style: Type


class _ChipLook(NamedTuple):
    text: str
    die: str
    tone: Tone | None
    struck: bool
    chosen: bool


def draw_row(
    painter: QPainter,
    edges: Sequence[int],
    columns: Sequence[Column],
    line: CreatureLine,
    top: int,
    selected: bool,
    chosen: Collection[int],
) -> None:
    look, cells, width = colours(), line.cells, edges[-1] - 2
    ground = look.selection if selected else look.now if cells.acts_now else look.card
    fill(painter, QRect(1, top, width, line.height), ground)
    shown = tuple((column, cells[column]) for column in columns)
    name_style = Type(bold=cells.acts_now, struck=all(each.state is State.DEAD for each in line.row.members))
    row_look = _RowLook(tuple(edges), shown, cells.is_out, name_style)
    _draw_cells(painter, QRect(1, top, width, px(ROW_HEIGHT)), ground, row_look)
    fill(painter, QRect(1, top, width, 1), look.rule)
    if cells.acts_now:
        fill(painter, QRect(1, top, px(3), line.height), look.now_edge)
    corner, view = chips_corner(top), painter.window()
    for chip in line.chips:
        if view.intersects(rect := chip.rect.translated(corner)):
            chip_look = _ChipLook(chip.text, chip.die, chip.tone, chip.struck, chip.creature in chosen)
            _draw_chip(painter, rect, ground, chip_look)
    if line.shows_scores and not line.chips:
        left = edges[Column.ACTION] + px(4)
        below = QRect(left, top + px(ROW_HEIGHT - 3), width - left, px(16))
        draw_text(painter, below, cells.other_scores, look.muted, SMALL)


@picture_cache(48)
def _draw_cells(painter: QPainter, _: QRect, row: _RowLook) -> None:
    for column, cell in row.cells:
        rect = text_rect(row.edges, column, 0)
        if cell.flags:
            _draw_flags(painter, rect, cell.flags)
        elif cell.fullness is not None:
            _draw_bar(painter, rect, cell.text, cell.fullness)
        else:
            _draw_words(painter, rect, column, cell, row)


def _draw_words(painter: QPainter, rect: QRect, column: Column, cell: Cell, row: _RowLook) -> None:
    look, style = colours(), NOTE if column in _SMALLER else BODY
    if column is Column.NAME:
        style = row.name_style
    elif column is Column.ACTION:
        arrow = QRect(rect.right() - px(12), rect.top(), px(14), rect.height())
        draw_icon(painter, arrow, "chevron-down", size=12)
        rect.setRight(arrow.left())
    elif column is Column.ACTS:
        style = SMALL_STRONG if cell.text[:1].isalpha() else STRONG
    elif cell.boxed:
        rect.adjust(px(3), 0, -px(3), 0)
        edge = look.accent if cell.wanted else look.line
        draw_box(painter, rect.adjusted(0, px(3), 0, -px(2)), look.field, edge, 4)
    if text_width(cell.text, style) > rect.width():
        style = style._replace(size=11 if column in CENTRED else 12)
    ink = look.muted if row.is_out or column in _QUIET or cell.various else look.text
    draw_text(painter, rect, cell.text, ink, style, CENTRE if column in CENTRED else LEFT)


def _draw_bar(painter: QPainter, rect: QRect, text: str, fullness: float) -> None:
    look = colours()
    taken = draw_text(painter, rect, text, look.text, NOTE, RIGHT)
    bar = QRect(rect.left(), rect.center().y() - px(2), rect.width() - max(taken + px(5), px(46)), px(7))
    if bar.width() < px(10):
        return
    draw_box(painter, bar, look.plain_fill, radius=px(3))
    if fullness:
        bar.setWidth(max(px(5), int(bar.width() * fullness)))
        colour = look.good if fullness > 0.5 else look.now_edge if fullness > 0.3 else look.bad
        draw_box(painter, bar, colour, radius=px(3))


def _draw_flags(painter: QPainter, rect: QRect, flags: Sequence[Flag]) -> None:
    """As many as fit, and then how many more there are."""
    rect.setLeft(rect.left() - px(2))
    for index, flag in enumerate(flags):
        more = len(flags) - index - 1
        room = rect.width() - (text_width(f"+{more}", SMALL) + px(3) if more else 0)
        if index and pill_width(flag.text) > room:
            draw_text(painter, rect, f"+{more + 1}", colours().muted, SMALL)
            return
        taken = draw_pill(painter, QRect(rect.left(), rect.top(), room, rect.height()), flag)
        rect.setLeft(rect.left() + taken + px(3))


@picture_cache(256)
def _draw_chip(painter: QPainter, rect: QRect, chip: _ChipLook) -> None:
    look = colours()
    ink, inside = tone_colours(chip.tone) if chip.tone else (look.text, look.good_fill)
    draw_box(painter, rect, inside, look.accent if chip.chosen else "", px(9), 2)
    if chip.die:
        die = QRect(rect.right() - px(18), rect.top() + px(2), px(16), rect.height() - px(4))
        draw_box(painter, die, look.card, look.line, px(4))
        draw_text(painter, die, chip.die, look.text, Type(10, bold=True), CENTRE)
        rect = rect.adjusted(px(3), 0, -px(19), 0)
    draw_text(painter, rect, chip.text, ink, SMALL._replace(struck=chip.struck), CENTRE)
