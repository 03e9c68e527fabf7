"""Drawing the board's cards."""

from collections.abc import Collection

from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QPainter

from ...model.display.lines import Line, doing
from ...model.state.board import Status
from ...model.state.round import Round
from ...model.state.value import replace
from ..toolkit.painting import (
    CENTRE,
    RIGHT,
    SMALL,
    SMALL_STRONG,
    Type,
    draw_box,
    draw_icon,
    draw_side_marker,
    draw_text,
    text_width,
)
from ..toolkit.theme import colours, px
from .cards import COUNT_WIDTH, DOING, HEADING_HEIGHT, NAME_NOW, Card


def line_rect(card: Card, index: int, width: int) -> QRect:
    top = card.first_line_top + index * card.line_height
    return QRect(px(COUNT_WIDTH), top, width - px(COUNT_WIDTH + 4), card.line_height)


def tick_rect(line: QRect) -> QRect:
    return QRect(line.right() - px(40), line.top(), px(24), line.height())


def can_tick(round: Round, card: Card, line: Line) -> bool:
    return round.started and not card.past and line.turn.status in (Status.WAITING, Status.DONE)


class BoardPainter:
    def __init__(self, painter: QPainter, round: Round, width: int, view: QRect) -> None:
        self._painter, self._round, self._width, self._view = painter, round, width, view
        self._look = colours()

    def card(self, card: Card, selected: Collection[str], focused: bool) -> None:
        painter, look = self._painter, self._look
        rect = QRect(0, card.top, self._width, card.bottom - card.top)
        if card.heading:
            above = QRect(px(4), card.top - px(HEADING_HEIGHT), self._width, px(HEADING_HEIGHT))
            draw_text(painter, above, card.heading.upper(), look.muted, SMALL_STRONG)
        spent = (card.past and not self._round.closed) or not card.lines
        if card.now:
            draw_box(painter, rect, look.now, look.now_edge, 8, 2)
        else:
            draw_box(painter, rect, "" if spent else look.card, look.line, 7)
        self._count(card, rect, look.muted if spent and not card.now else look.text)
        caption = QRect(px(COUNT_WIDTH + 5), card.top + px(4), self._width - px(COUNT_WIDTH + 12), px(17))
        draw_text(painter, caption, card.caption, look.warning if card.now else look.muted, SMALL_STRONG)
        for index, line in enumerate(card.lines):
            if self._view.intersects(place := line_rect(card, index, self._width)):
                if any(id in selected for id in line.ids):
                    draw_box(painter, place, look.selection, look.accent if focused else "", 4, 2)
                self._line(card, line, place.adjusted(0, 0, 0, -px(14)) if card.stacked else place)
        if card.now and not card.lines:
            first_line = line_rect(card, 0, self._width).adjusted(px(5), 0, 0, 0)
            draw_text(painter, first_line, "Nobody acts here", look.muted)

    def _count(self, card: Card, rect: QRect, ink: str) -> None:
        badge = card.slot.badge.replace("-", "−")
        # A card may be taller than the board; its count stays in view.
        box = QRect(2, rect.top(), px(COUNT_WIDTH) - 2, rect.height()).intersected(self._view)
        sizes = (26, 19, 15, 13, 11) if card.now else (15, 13, 11) if card.lines else (11,)
        fitting = (size for size in sizes if text_width(badge, Type(size, True)) <= box.width() - px(10))
        style = Type(next(fitting, sizes[-1]), bold=bool(card.lines) or card.now)
        if card.tie and not card.now:
            draw_text(self._painter, box.translated(0, px(10)), "tie", self._look.muted, Type(10), CENTRE)
            box.translate(0, -px(6))
        draw_text(self._painter, box, badge, ink, style, CENTRE)

    def _line(self, card: Card, line: Line, rect: QRect) -> None:
        painter, look, turn, round = self._painter, self._look, line.turn, self._round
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
        self._words(card, line, rect, faded)

    def _words(self, card: Card, line: Line, rect: QRect, faded: bool) -> None:
        painter, look, turn, round = self._painter, self._look, line.turn, self._round
        lost, tick = turn.status is Status.LOST, tick_rect(rect)
        words = QRect(rect.left() + px(22), rect.top(), tick.left() - rect.left() - px(24), rect.height())
        aside = f"lost: {turn.reason}" if lost else turn.sum.in_brief
        aside_room = words.adjusted(words.width() // 3, 0, px(20) if lost else 0, 0)
        taken = draw_text(painter, aside_room, aside, look.bad if lost else look.muted, SMALL, RIGHT)
        words.setRight(aside_room.right() - taken - px(6))
        name_style = Type(NAME_NOW.size if card.now else 13, bold=not faded, struck=lost)
        taken = draw_text(painter, words, line.name, look.muted if faded else look.text, name_style)
        if card.stacked:
            words = QRect(words.left(), rect.bottom() - px(2), rect.right() - words.left(), px(16))
        else:
            words.adjust(taken + px(8), px(2) if card.now else 0, 0, 0)
        # Where room is short, all but the action waits until the turn is up.
        wordings = (doing(round, turn), doing(round, replace(turn, targets=(), note="")), turn.action)
        text = next((each for each in wordings if text_width(each, DOING) <= words.width()), wordings[-1])
        draw_text(painter, words, text, look.muted, DOING._replace(struck=lost))
