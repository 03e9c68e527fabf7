"""Measuring and drawing the board's rows. The view has drawn the cards beneath them."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import accumulate

from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractItemView

from ...model.display.lines import Line, action_of, doing
from ...model.state.board import Status, Turn
from ...model.state.round import Round
from ...model.state.value import replace
from ..toolkit.painting import (
    BODY,
    RIGHT,
    SMALL,
    Type,
    draw_box,
    draw_icon,
    draw_side_marker,
    draw_text,
    text_width,
)
from ..toolkit.theme import colours, font, px
from .cards import NOBODY_ACTS, can_tick
from .flow import TextBlock
from .layout import (
    DOING,
    GAP,
    HEADING_HEIGHT,
    HINT_HEIGHT,
    NAME_NOW,
    BoardLayout,
    CardBox,
    aside_text,
    has_second_row,
    tick_rect,
)
from .line_details import LineDetails
from .model import BoardModel
from .paint_cards import draw_heading

_ENDING_MARGIN = 12


def _wordings(round: Round, turn: Turn) -> Iterator[str]:
    """Where room is short the note is left out, and then the target."""
    yield doing(round, turn)
    yield doing(round, replace(turn, note=""))
    yield doing(round, replace(turn, targets=(), note=""))


class BoardRows:
    def __init__(self, model: BoardModel, view: QAbstractItemView) -> None:
        self._model, self._view = model, view
        self.measure({})

    def measure(self, details: Mapping[int, LineDetails]) -> None:
        """After every change to the model, or to the size of the view."""
        model, viewport = self._model, self._view.viewport()
        self.layout = BoardLayout(model.round, model.cards, viewport.width(), details)
        self.row_heights = self.layout.row_heights.copy()
        self._ending = TextBlock(viewport.width() - 2 * px(_ENDING_MARGIN))
        for outlook in model.ending:
            self._ending.add_sentence(outlook.text, BODY, muted=outlook.later)
        if model.ending:
            self.row_heights.append(GAP + px(HEADING_HEIGHT) + self._ending.height + px(_ENDING_MARGIN))
        if model.hint:
            self.row_heights.append(px(HINT_HEIGHT) + (0 if model.cards else viewport.height() // 3))

    def draw_between(self, painter: QPainter, top: int, bottom: int) -> None:
        """The rows between two heights, which are counted from the top of the board."""
        tops, width = list(accumulate(self.row_heights, initial=0)), self._view.viewport().width()
        for number in range(bisect_right(tops, top) - 1, min(bisect_right(tops, bottom), len(tops) - 1)):
            cell = QRect(0, tops[number] - self._view.verticalOffset(), width, self.row_heights[number])
            self._draw_row(painter, number, cell)

    def _draw_row(self, painter: QPainter, number: int, cell: QRect) -> None:
        row, look = self._model.rows[number], colours()
        if row.card is None:
            (self._draw_ending if row.ending else self._draw_hint)(painter, cell)
            return
        box, rect = self.layout.box_of(number), self.layout.line_rect(number, cell)
        if row.line:
            if self._view.selectionModel().isSelected(self._model.index(number)):
                draw_box(painter, rect, look.selection, look.accent if self._view.hasFocus() else "", 4, 2)
            line = row.line
            if details := self.layout.details.get(number):
                details.text.draw(painter, self.layout.details_corner(number, cell))
            if number in self._model.numbers:  # the action's note is among them
                note = line.turn.note.replace(action_of(self._model.round, line).note, "")
                note = ", ".join(filter(None, note.split(", ")))
                line = line._replace(turns=(replace(line.turn, note=note),))
            below = px(14) * has_second_row(box.stacked, row.line.turn)
            self._draw_line(painter, box, line, rect.adjusted(0, 0, 0, -below))
        elif row.card.now:
            draw_text(painter, rect.adjusted(px(5), 0, 0, 0), NOBODY_ACTS, look.muted)

    def _draw_ending(self, painter: QPainter, cell: QRect) -> None:
        rect, margin = cell.adjusted(0, GAP + px(HEADING_HEIGHT), 0, 0), px(_ENDING_MARGIN)
        draw_heading(painter, rect, self._model.ending_title)
        draw_box(painter, rect, colours().card, colours().line, 7)
        self._ending.draw(painter, rect.topLeft() + QPoint(margin, margin // 2))

    def _draw_hint(self, painter: QPainter, cell: QRect) -> None:
        rect = cell.adjusted(px(12), cell.height() - px(HINT_HEIGHT), -px(12), 0)
        painter.setFont(font(12))
        painter.setPen(colours().muted)
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._model.hint)

    def _draw_line(self, painter: QPainter, box: CardBox, line: Line, rect: QRect) -> None:
        card, look, turn, round = box.card, colours(), line.turn, self._model.round
        faded = turn.status is Status.LOST or (turn.status is Status.DONE and not round.closed)
        marker = QPointF(rect.left() + px(10), rect.center().y() + 1)
        draw_side_marker(painter, marker, round, line.side, look.line if faded else "")
        tick = tick_rect(rect)
        if turn.status is Status.DONE:
            draw_icon(painter, tick, "check")
        elif card.now and can_tick(round, card, line):
            circle = QRect(0, 0, px(15), px(15))
            circle.moveCenter(tick.center())
            draw_box(painter, circle, look.card, look.now_edge, px(8))
        if not card.past and turn.status is not Status.DONE:
            grip = QRect(tick.right(), rect.top(), px(16), rect.height())
            if turn.moved:
                draw_icon(painter, grip, "hand", look.accent, 13)
            else:
                draw_icon(painter, grip, "grip-vertical", size=13)
        self._draw_words(painter, box, line, rect, faded)

    def _draw_words(self, painter: QPainter, box: CardBox, line: Line, rect: QRect, faded: bool) -> None:
        card, look, turn, round = box.card, colours(), line.turn, self._model.round
        lost, tick = turn.status is Status.LOST, tick_rect(rect)
        words = QRect(rect.left() + px(22), rect.top(), tick.left() - rect.left() - px(24), rect.height())
        aside_room = words.adjusted(words.width() // 3, 0, px(20) if lost else 0, 0)
        taken = draw_text(
            painter, aside_room, aside_text(card, turn), look.bad if lost else look.muted, SMALL, RIGHT
        )
        words.setRight(aside_room.right() - taken - px(6))
        name_style = Type(NAME_NOW.size if card.now else 13, bold=not faded, struck=lost)
        taken = draw_text(painter, words, line.name, look.muted if faded else look.text, name_style)
        if box.stacked:
            words = QRect(words.left(), rect.bottom() - px(2), rect.right() - words.left(), px(16))
        else:
            words.adjust(taken + px(8), px(2) if card.now else 0, 0, 0)
        fitting = (each for each in _wordings(round, turn) if text_width(each, DOING) <= words.width())
        text, style = next(fitting, ""), DOING._replace(struck=lost)
        if text or turn.of == 1:
            draw_text(painter, words, text or turn.action, look.muted, style)
        else:  # the action is shortened, so that the turns can still be told apart
            count = f" {turn.attack} of {turn.of}"
            room = words.adjusted(0, 0, -text_width(count, DOING), 0)
            taken = draw_text(painter, room, turn.action, look.muted, style)
            draw_text(painter, words.adjusted(taken, 0, 0, 0), count, look.muted, style)
