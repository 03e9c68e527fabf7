"""Laying the board out: a card for each step, one under the other."""

from msgspec import Struct

from ...model.display.lines import Line, doing, is_on_board, is_tie, lines_of
from ...model.engine.planning import fixed_slots
from ...model.state.board import Rank, Slot, Step
from ...model.state.round import Round
from ..toolkit.painting import SMALL, Type, text_width
from ..toolkit.theme import px

GAP = 3
COUNT_WIDTH = 56
NAME_NOW, DOING = Type(17, bold=True), Type(12)
HEADING_HEIGHT = 19


class Card(Struct):
    slot: Slot
    lines: list[Line]
    tie: bool
    past: bool
    now: bool
    heading: str = ""  # stands above the card
    top: int = 0
    stacked: bool = False  # what each does stands under the name, to be read whole

    @property
    def caption(self) -> str:
        """What is said inside the card, above its lines."""
        parts = ("now" if self.now else "", "simultaneous" if self.now and self.tie else "", self.slot.note)
        return "  ·  ".join(filter(None, parts)).upper()

    @property
    def line_height(self) -> int:
        if self.stacked:
            return px(41)
        return px(27 if self.now else 21)

    @property
    def first_line_top(self) -> int:
        return self.top + px(3) + (px(17) if self.now or self.slot.note else 0)

    @property
    def bottom(self) -> int:
        if not self.lines and not self.now:
            return self.top + px(19)
        return self.first_line_top + max(1, len(self.lines)) * self.line_height + px(3)


def _needs(round: Round, line: Line) -> int:
    """The width of a line in the current step."""
    texts = (
        (line.name, NAME_NOW),
        (doing(round, line.turn), DOING),
        (line.turn.reason or line.turn.sum.in_brief, SMALL),
    )
    return sum(text_width(text, style) for text, style in texts) + px(COUNT_WIDTH + 90)


def _stack(cards: list[Card], round: Round, width: int) -> None:
    top, phase = 0, ""
    for card in cards:
        if card.slot.phase and card.slot.phase != phase:
            card.heading = card.slot.phase
            top += px(HEADING_HEIGHT)
        card.stacked = card.now and any(_needs(round, line) > width for line in card.lines)
        card.top, phase = top, card.slot.phase
        top = card.bottom + GAP


class CardMaker:
    """Remembers each step's lines, since most edits leave most steps as they were."""

    def __init__(self) -> None:
        self._naming: object = None
        self._known: dict[Rank, tuple[Step, list[Line], bool]] = {}

    def cards(self, round: Round, width: int) -> list[Card]:
        naming = (round.sides, [(row.id, row.name, row.side) for row in round.rows])
        known = self._known if naming == self._naming else {}
        self._naming, self._known = naming, {}
        fixed = fixed_slots(round) if round.rows else ()
        cards = {slot.rank: Card(slot, [], False, round.is_past(slot.rank), False) for slot in fixed}
        for step in round.steps:
            was = known.get(step.rank)
            if not (was and was[0] is step):
                lines = [line for line in lines_of(round, step) if is_on_board(line.turn)]
                was = (step, lines, is_tie(lines))
            self._known[step.rank] = was
            _, lines, tie = was
            now = step.rank == round.place
            if lines or now:
                cards[step.rank] = Card(step.slot, lines, tie, round.is_past(step.rank), now)
        ordered = [cards[rank] for rank in sorted(cards)]
        _stack(ordered, round, width)
        return ordered
