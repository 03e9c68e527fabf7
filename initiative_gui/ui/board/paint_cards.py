"""Drawing what a card's rows share: its heading, frame, count and caption."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from ...model.state.round import Round
from ..toolkit.painting import CENTRE, SMALL_STRONG, Type, draw_box, draw_text, text_width
from ..toolkit.theme import colours, px
from .cards import Card
from .layout import HEADING_HEIGHT, CardBox


def draw_heading(painter: QPainter, card: QRect, heading: str) -> None:
    above = QRect(px(4), card.top() - px(HEADING_HEIGHT), card.width(), px(HEADING_HEIGHT))
    draw_text(painter, above, heading.upper(), colours().muted, SMALL_STRONG)


def _is_faded(round: Round, card: Card) -> bool:
    return not card.now and ((card.past and not round.closed) or not card.lines)


def ground_of(round: Round, card: Card) -> str:
    look = colours()
    return look.now if card.now else look.window if _is_faded(round, card) else look.card


def draw_card(painter: QPainter, round: Round, box: CardBox, viewport: QRect, scrolled: int) -> None:
    card, look, rect = box.card, colours(), box.rect(viewport.width(), scrolled)
    draw_heading(painter, rect, box.heading)
    faded = _is_faded(round, card)
    if card.now:
        draw_box(painter, rect, look.now, look.now_edge, 8, 2)
    else:
        draw_box(painter, rect, "" if faded else look.card, look.line, 7)
    # A card may be taller than the board; its count stays in view.
    count = QRect(2, rect.top(), box.indent - 2, rect.height()).intersected(viewport)
    if count.height() < min(rect.height(), px(36)):  # only its edge shows, so the count stays inside it
        count = QRect(2, rect.top(), box.indent - 2, rect.height())
    if not card.is_named_by_heading:
        _draw_count(painter, card, count, look.muted if faded else look.text)
    caption = QRect(box.indent + px(5), rect.top() + px(4), rect.width() - box.indent - px(12), px(17))
    draw_text(painter, caption, card.caption, look.warning if card.now else look.muted, SMALL_STRONG)


def _draw_count(painter: QPainter, card: Card, rect: QRect, ink: str) -> None:
    badge = card.slot.badge.replace("-", "−")
    sizes = (26, 19, 15, 13, 11) if card.now else (15, 13, 11) if card.lines else (11,)
    fitting = (size for size in sizes if text_width(badge, Type(size, True)) <= rect.width() - px(10))
    style = Type(next(fitting, sizes[-1]), bold=bool(card.lines) or card.now)
    if card.tie and not card.now:
        draw_text(painter, rect.translated(0, px(10)), "tie", colours().muted, Type(10), CENTRE)
        rect = rect.translated(0, -px(6))
    draw_text(painter, rect, badge, ink, style, CENTRE)
