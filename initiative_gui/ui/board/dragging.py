"""Dragging turns about the board. A drop is one edit of the round, so the model never moves rows itself."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from ...model.edits import order
from ...model.state.board import Rank
from ...model.state.round import Round
from ..toolkit.painting import draw_box
from ..toolkit.theme import colours, px
from .layout import GAP, CardBox


class Drop(NamedTuple):
    """Where the dragged turns would land."""

    rank: Rank | None  # None is before the first step
    into: bool  # otherwise just after that rank
    top: int  # of the marker, from the top of the board
    height: int

    def move(self, round: Round, turns: Sequence[str]) -> Round:
        if self.into and self.rank is not None:
            return order.move_into(round, turns, self.rank)
        return order.move_after(round, turns, self.rank)

    def draw_marker(self, painter: QPainter, width: int, scrolled: int) -> None:
        rect, accent = QRect(0, self.top - scrolled, width, self.height), colours().accent
        draw_box(painter, rect, "" if self.into else accent, accent, 7 if self.into else 1, 2)


def drop_at(boxes: Sequence[CardBox], y: int) -> Drop:
    """The middle of a card is into it; its edges are between it and its neighbour."""
    drop, edge = Drop(None, False, 0, GAP), px(5)
    for box in boxes:
        if y < box.top + edge:
            break
        if y < box.bottom - edge:
            return Drop(box.card.slot.rank, True, box.top, box.bottom - box.top)
        drop = Drop(box.card.slot.rank, False, box.bottom, GAP)
    return drop
