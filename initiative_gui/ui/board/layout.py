"""Where cards and lines stand. A card's first and last rows also hold the space above and below its lines."""

from bisect import bisect_right
from collections.abc import Iterator

from msgspec import Struct
from PySide6.QtCore import QRect

from ...model.display.lines import Line, doing
from ...model.state.board import Status, Turn
from ...model.state.round import Round
from ..toolkit.painting import SMALL, Type, text_width
from ..toolkit.theme import px
from .cards import Card

GAP = 3
COUNT_WIDTH = 56
LINE_HEIGHT = 21
HEADING_HEIGHT = 19
HINT_HEIGHT = 64
NAME_NOW, DOING = Type(17, bold=True), Type(12)


class CardBox(Struct):
    """A card's measurements, in pixels from the top of the board."""

    card: Card
    first_row: int
    heading: str  # stands above the card
    top: int
    bottom: int
    lines_top: int
    line_heights: list[int]
    stacked: bool  # actions stand under the names, as they would not fit beside them

    def rect(self, width: int, scrolled: int) -> QRect:
        return QRect(0, self.top - scrolled, width, self.bottom - self.top)


def aside_text(turn: Turn) -> str:
    """What stands at the right of a line."""
    return f"lost: {turn.reason}" if turn.status is Status.LOST else turn.sum.in_brief


def tick_rect(line: QRect) -> QRect:
    return QRect(line.right() - px(40), line.top(), px(24), line.height())


def _width_needed(round: Round, line: Line) -> int:
    """By a line of the current step."""
    texts = ((line.name, NAME_NOW), (doing(round, line.turn), DOING), (aside_text(line.turn), SMALL))
    return sum(text_width(text, style) for text, style in texts) + px(COUNT_WIDTH + 90)


def _line_heights(card: Card, stacked: bool) -> list[int]:
    if not card.lines and not card.now:
        return [px(19) - 2 * px(3)]
    return [px(41 if stacked else 27 if card.now else LINE_HEIGHT)] * max(1, len(card.lines))


class BoardLayout:
    def __init__(self, round: Round, cards: list[Card], width: int) -> None:
        self.boxes: list[CardBox] = []
        self.row_heights: list[int] = []
        bottom, phase, padding = 0, "", px(3)
        for card in cards:
            heading = card.slot.phase if card.slot.phase != phase else ""
            top = bottom + (GAP if self.boxes else 0) + (px(HEADING_HEIGHT) if heading else 0)
            has_caption = card.now or (card.lines and card.slot.note)
            lines_top = top + padding + (px(17) if has_caption else 0)
            stacked = card.now and any(_width_needed(round, line) > width for line in card.lines)
            heights, first_row = _line_heights(card, stacked), len(self.row_heights)
            self.row_heights += heights
            self.row_heights[first_row] += lines_top - bottom
            self.row_heights[-1] += padding
            bottom, phase = lines_top + sum(heights) + padding, card.slot.phase
            self.boxes.append(CardBox(card, first_row, heading, top, bottom, lines_top, heights, stacked))

    def box_of(self, row: int) -> CardBox:
        return self.boxes[bisect_right(self.boxes, row, key=lambda box: box.first_row) - 1]

    def boxes_between(self, top: int, bottom: int) -> Iterator[CardBox]:
        return (box for box in self.boxes if box.bottom >= top and box.top - px(HEADING_HEIGHT) <= bottom)

    def line_rect(self, row: int, cell: QRect) -> QRect:
        """The part of a row's cell that its line takes."""
        box = self.box_of(row)
        index = row - box.first_row
        height = box.line_heights[index]
        below = px(3) if index == len(box.line_heights) - 1 else 0
        top = cell.top() + cell.height() - below - height
        return QRect(px(COUNT_WIDTH), top, cell.width() - px(COUNT_WIDTH + 4), height)
