"""Drawing the roster's lines."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter

from ...model.board import signed
from ...model.flags import Flag, Tone
from ...model.morale import losses, newly_reached
from ...model.names import row_name
from ...model.roster import State
from ...model.round import Round
from ..painting import (
    BODY,
    CENTRE,
    LEFT,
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
    pill_width,
    side_colour,
    text_width,
    tone_colours,
)
from ..theme import colours, px
from .cells import VARIOUS, Cell
from .chips import Chip
from .columns import CENTRED, Column, heading
from .lines import CHIP_INDENT, ROW_HEIGHT, CreatureLine, Footer, Heading
from .model import ADD

_NOTE = Type(12)
_QUIET = (Column.TARGET, Column.FIRST_FIGURE, Column.FIGURE, Column.CHANCE)
BRING_IN, MONSTERS, PASTE, IMPORT = "Bring in", "Monsters…", "Paste", "Import…"


def chips_corner(top: int) -> QPoint:
    return QPoint(px(CHIP_INDENT), top + px(ROW_HEIGHT) - 1)


def footer_links(line: Footer, top: int, edges: Sequence[int]) -> dict[str, QRect]:
    """The words in a footer that can be clicked, and where they are."""
    if line.reserves:
        texts = ["In reserve: " + ", ".join(map(row_name, line.reserves)), BRING_IN]
    else:
        texts = [PASTE, IMPORT] if line.side.players else [MONSTERS, PASTE, IMPORT]
    x, links = edges[Column.ACTION] + px(4), {}
    for text in texts if line.reserves or line.is_empty or not line.side.players else ():
        width = min(text_width(text, _NOTE), (edges[-1] - x) // 2)
        links[text] = QRect(x, top, width, px(ROW_HEIGHT - 1))
        x += width + px(16)
    return links


class RosterPainter:
    def __init__(self, painter: QPainter, round: Round, edges: Sequence[int]) -> None:
        """`edges` are the columns' left edges, and then the table's right one."""
        self._painter, self._round, self._edges, self._look = painter, round, edges, colours()

    def cell_rect(self, column: int, top: int) -> QRect:
        left = self._edges[column] + (px(7) if column == Column.NAME else 0)
        return QRect(left, top, self._edges[column + 1] - left, px(ROW_HEIGHT))

    def _text_rect(self, column: Column, top: int) -> QRect:
        inset = 0 if column in CENTRED else px(4)
        return self.cell_rect(column, top).adjusted(inset, 0, -inset, 0)

    def card(self, top: int, bottom: int) -> None:
        draw_box(
            self._painter, QRect(0, top, self._edges[-1], bottom - top), self._look.card, self._look.line, 8
        )

    def _rule(self, top: int) -> None:
        fill(self._painter, QRect(1, top, self._edges[-1] - 2, 1), self._look.rule)

    def focus(self, rect: QRect) -> None:
        draw_box(self._painter, rect, "", self._look.accent, 4, 2)

    def heading(self, line: Heading, top: int) -> None:
        side, painter = line.side, self._painter
        name = f"{side.name}  {signed(side.bonus)}" if side.bonus else side.name
        draw_text(
            painter, self._text_rect(Column.NAME, top + 2), name, side_colour(self._round, side), STRONG
        )
        for column in Column:
            title, align = heading(self._round, side, column), CENTRE if column in CENTRED else LEFT
            draw_text(painter, self._text_rect(column, top + 2), title, self._look.muted, SMALL, align)

    def creature(self, line: CreatureLine, top: int, selected: bool, chosen_chips: Collection[int]) -> None:
        painter, look, cells = self._painter, self._look, line.cells
        if selected or cells.acts_now:
            fill(
                painter,
                QRect(1, top, self._edges[-1] - 2, line.height),
                look.selection if selected else look.now,
            )
        if cells.acts_now:
            fill(painter, QRect(1, top, px(3), line.height), look.now_edge)
        self._rule(top)
        for column in Column:
            if self._edges[column + 1] > self._edges[column]:
                self._cell(line, column, cells[column], self._text_rect(column, top))
        corner, view = chips_corner(top), painter.viewport()
        for chip in line.chips:
            if view.intersects(rect := chip.rect.translated(corner)):
                self._chip(chip, rect, chip.creature in chosen_chips)
        if line.shows_scores and not line.chips:
            left = self._edges[Column.ACTION] + px(4)
            below = QRect(left, top + px(ROW_HEIGHT - 3), self._edges[-1] - left, px(16))
            draw_text(painter, below, cells.other_scores, look.muted, SMALL)

    def _cell(self, line: CreatureLine, column: Column, cell: Cell, rect: QRect) -> None:
        painter, look = self._painter, self._look
        ink = look.muted if line.cells.is_out or column in _QUIET or cell.text == VARIOUS else look.text
        style = BODY
        if cell.flags:
            self._flags(cell.flags, rect)
            return
        if column is Column.NAME:
            style = Type(
                bold=line.cells.acts_now, struck=all(m.state is State.DEAD for m in line.row.members)
            )
        elif column is Column.ACTION:
            arrow = QRect(rect.right() - px(12), rect.top(), px(14), rect.height())
            draw_icon(painter, arrow, "chevron-down", size=12)
            rect.setRight(arrow.left())
        elif column is Column.ACTS:
            style = SMALL_STRONG if cell.text[:1].isalpha() else STRONG
        elif cell.boxed:
            edge = look.accent if cell.wanted else look.line
            draw_box(painter, rect.adjusted(px(4), px(3), -px(4), -px(2)), look.field, edge, 4)
            rect.adjust(px(4), 0, -px(4), 0)
        elif cell.fullness is not None:
            self._bar(cell, rect, ink)
            return
        elif column in (Column.HP, Column.TARGET, Column.CHANCE):
            ink, style = look.muted, _NOTE
        if text_width(cell.text, style) > rect.width():
            style = style._replace(size=11 if column in CENTRED else 12)
        draw_text(painter, rect, cell.text, ink, style, CENTRE if column in CENTRED else LEFT)

    def _bar(self, cell: Cell, rect: QRect, ink: str) -> None:
        painter, look, fullness = self._painter, self._look, cell.fullness or 0
        taken = draw_text(painter, rect, cell.text, ink, _NOTE, RIGHT)
        bar = QRect(rect.left(), rect.center().y() - px(2), rect.width() - max(taken + px(5), px(46)), px(7))
        draw_box(painter, bar, look.plain_fill, radius=px(3))
        if fullness:
            bar.setWidth(max(px(5), int(bar.width() * fullness)))
            draw_box(
                painter,
                bar,
                look.good if fullness > 0.5 else look.now_edge if fullness > 0.3 else look.bad,
                radius=px(3),
            )

    def _flags(self, flags: Sequence[Flag], rect: QRect) -> None:
        """As many as fit, and then how many more there are."""
        rect.setLeft(rect.left() - px(2))
        for index, flag in enumerate(flags):
            more = len(flags) - index - 1
            room = rect.width() - (text_width(f"+{more}", SMALL) + px(3) if more else 0)
            if index and pill_width(flag.text) > room:
                draw_text(self._painter, rect, f"+{more + 1}", self._look.muted, SMALL)
                return
            taken = draw_pill(self._painter, QRect(rect.left(), rect.top(), room, rect.height()), flag)
            rect.setLeft(rect.left() + taken + px(3))

    def _chip(self, chip: Chip, rect: QRect, chosen: bool) -> None:
        painter, look = self._painter, self._look
        ink, inside = tone_colours(chip.tone) if chip.tone else (look.text, look.good_fill)
        draw_box(painter, rect, inside, look.accent if chosen else "", px(9), 2)
        if chip.die:
            die = QRect(rect.right() - px(18), rect.top() + px(2), px(16), rect.height() - px(4))
            draw_box(painter, die, look.card, radius=px(4))
            draw_text(painter, die, chip.die, look.text, Type(10, bold=True), CENTRE)
            rect = rect.adjusted(px(3), 0, -px(19), 0)
        draw_text(painter, rect, chip.text, ink, SMALL._replace(struck=chip.struck), CENTRE)

    def footer(self, line: Footer, top: int, before: Round | None) -> None:
        """`before` is the round against which losses are new."""
        painter, look = self._painter, self._look
        self._rule(top)
        if not self._round.closed:
            draw_text(painter, self._text_rect(Column.NAME, top), ADD, look.accent, _NOTE)
            for text, rect in footer_links(line, top, self._edges).items():
                draw_text(
                    painter,
                    rect,
                    text,
                    look.muted if line.reserves and text != BRING_IN else look.accent,
                    _NOTE,
                )
        rest = QRect(self._edges[-1] // 2, top, self._edges[-1] // 2 - px(10), px(ROW_HEIGHT - 1))
        lost = losses(self._round, line.side)
        if line.is_empty:
            hint = "Type a name, then Enter" if line.side.players else "Type a name, or “8 orcs”, then Enter"
            draw_text(painter, rest, hint, look.muted, _NOTE, RIGHT)
        elif reached := newly_reached(before, self._round, line.side):
            flag = Flag(f"Morale: {reached} lost, {lost.lost} of {lost.of}", Tone.WARNING)
            rest.setLeft(rest.right() - pill_width(flag.text))
            draw_pill(painter, rest, flag)
        elif lost.lost:
            style = SMALL_STRONG if lost.threshold else SMALL
            draw_text(painter, rest, f"{lost.lost} of {lost.of} lost", look.muted, style, RIGHT)
