"""What stands under a line: the turn's numbers, its notes and its buttons."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect

from ...model.display.turn_card import TurnCard
from ..toolkit.painting import NOTE
from ..toolkit.theme import px
from .flow import TextBlock
from .turn_buttons import Offer, place_offers, with_key_if_room


class LineDetails:
    def __init__(self, numbers: TurnCard, offers: Sequence[Offer], width: int) -> None:
        self.text = TextBlock(width)
        self.text.add_figures(numbers.figures)
        for note in numbers.notes:
            self.text.add_sentence(note, NOTE, muted=True)
        room = width - px(6)  # a button needs more room at the edge than words do
        self._offers = with_key_if_room(offers, room)
        placed = place_offers(self._offers, room)
        self._rects = [rect.translated(0, self.text.height + px(3)) for rect in placed]
        self.height = self._rects[-1].bottom() + px(5)

    def buttons_at(self, corner: QPoint) -> list[tuple[QRect, Offer]]:
        return [
            (rect.translated(corner), offer) for rect, offer in zip(self._rects, self._offers, strict=True)
        ]
