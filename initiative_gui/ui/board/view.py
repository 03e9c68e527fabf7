"""The board: stepping through it, ticking lines off and dragging them."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame, QToolTip

from ...model.display.lines import Line, doing
from ...model.edits import order
from ...model.edits.dice import without_die
from ...model.state.board import Rank, Status
from ...model.state.names import names
from ...model.state.round import Round
from ..store.selection import Selection
from ..store.session_store import SessionStore
from ..toolkit.painting import draw_box
from ..toolkit.theme import colours, font, px
from ..toolkit.widgets import ENTER_KEYS, tooltip
from .cards import COUNT_WIDTH, GAP, HEADING_HEIGHT, Card, CardMaker
from .paint import BoardPainter, can_tick, line_rect, tick_rect

_HINT_HEIGHT = 64


class Drop(NamedTuple):
    rank: Rank | None
    into: bool  # otherwise just after that rank
    marker: QRect


def _hint(round: Round, has_cards: bool) -> str:
    if not round.rows:
        return "The order appears here.\nAdd the party and their foes on the left, or paste them."
    if waiting := [actor.creature for actor in without_die(round)]:
        who = names(round, waiting) if len(waiting) < 5 else f"{len(waiting)} creatures"
        return f"No die yet for {who}.\nType the dice in the Die column, or let the main button roll them."
    return "" if has_cards else "Nobody can act in this round."


class BoardView(QAbstractScrollArea):
    creature_menu_wanted = Signal(QPoint)

    def __init__(self, store: SessionStore, selection: Selection) -> None:
        super().__init__()
        self._store, self._selection = store, selection
        self._maker = CardMaker()
        self.cards: list[Card] = []
        self.hint = ""
        self._followed: object = None
        self._pressed_at: QPoint | None = None
        self._drop: Drop | None = None
        self.setAccessibleName("Board")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setAutoFillBackground(False)
        self.verticalScrollBar().setSingleStep(px(24))
        store.shown_changed.connect(self.refresh)
        selection.changed.connect(self.viewport().update)

    def refresh(self) -> None:
        round = self._store.shown
        self.cards = self._maker.cards(round, self.viewport().width())
        self.hint = _hint(round, bool(self.cards))
        now = next((card for card in self.cards if card.now), None)
        spoken = (f"{line.name}, {doing(round, line.turn)}" for line in now.lines[:20]) if now else ()
        self.setAccessibleDescription(f"Now, {now.slot.label}: {'; '.join(spoken)}" if now else self.hint)
        self._fit_scroll_bar()
        if (followed := (round.clock, round.place, now and now.top)) != self._followed:
            self._followed = followed
            if now:
                self._scroll_to(now.top - px(40), now.bottom + px(60))
            else:
                self.verticalScrollBar().setValue(0)
        self.viewport().update()

    def _fit_scroll_bar(self) -> None:
        height = (self.cards[-1].bottom if self.cards else 0) + (px(_HINT_HEIGHT) if self.hint else 0)
        self.verticalScrollBar().setRange(0, max(0, height - self.viewport().height()))
        self.verticalScrollBar().setPageStep(self.viewport().height())

    def _scroll_to(self, top: int, bottom: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(min(top, max(bar.value(), bottom - self.viewport().height())))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._followed = None
        self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        offset, width, look = self.verticalScrollBar().value(), self.viewport().width(), colours()
        view = self.viewport().rect().translated(0, offset)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(0, -offset)
            draw = BoardPainter(painter, self._store.shown, width, view)
            for card in self.cards:
                if card.bottom >= view.top() and card.top - px(HEADING_HEIGHT) <= view.bottom():
                    draw.card(card, frozenset(self._selection.turns), self.hasFocus())
            if self.hint:
                top = self.cards[-1].bottom if self.cards else view.height() // 3
                painter.setFont(font(12))
                painter.setPen(look.muted)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(QRect(px(12), top, width - px(24), px(_HINT_HEIGHT)), flags, self.hint)
            if self._drop and self._drop.into:
                draw_box(painter, self._drop.marker, "", look.accent, 7, 2)
            elif self._drop:
                draw_box(painter, self._drop.marker, look.accent, look.accent, 1, 2)
            elif self.hasFocus() and not self.cards:
                draw_box(painter, view, "", look.accent, 8)

    def placed_lines(self) -> list[tuple[Card, Line, QRect]]:
        """Each line, with where it is in the viewport."""
        width, offset = self.viewport().width(), self.verticalScrollBar().value()
        return [
            (card, line, line_rect(card, index, width).translated(0, -offset))
            for card in self.cards
            for index, line in enumerate(card.lines)
        ]

    def _line_at(self, point: QPoint) -> tuple[Card, Line, QRect] | None:
        for card, line, rect in self.placed_lines():
            if rect.top() <= point.y() <= rect.bottom():
                return card, line, rect
        return None

    def _is_picked(self, line: Line) -> bool:
        return not set(line.ids).isdisjoint(self._selection.turns)

    def _pick(self, lines: list[Line]) -> None:
        who = dict.fromkeys(creature for line in lines for creature in line.who)
        self._selection.pick(tuple(who), tuple(id for line in lines for id in line.ids))

    def _tick(self, card: Card, line: Line) -> None:
        if self._store.looking_back is None and can_tick(self._store.round, card, line):
            done = line.turn.status is Status.WAITING
            name = f"{line.name}: {'done' if done else 'not done'}"
            self._store.change_round(name, lambda round: order.tick_off(round, line.ids, done))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        found = self._line_at(point)
        if found is None:
            self._selection.pick(())
            return
        card, line, rect = found
        self._pick(card.lines if point.x() < px(COUNT_WIDTH) else [line])
        if event.button() == Qt.MouseButton.LeftButton:
            if tick_rect(rect).contains(point):
                self._tick(card, line)
            elif self._store.looking_back is None:
                self._pressed_at = point

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed_at is None:
            return
        if self._drop or (point - self._pressed_at).manhattanLength() >= QApplication.startDragDistance():
            y = point.y() + self.verticalScrollBar().value()
            self._scroll_to(y - px(12), y + px(12))
            self._drop = self._drop_at(y)
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.viewport().update()

    def _drop_at(self, y: int) -> Drop:
        """The middle of a card is into it; its edges are between it and its neighbour."""
        width, before, edge = self.viewport().width(), None, px(5)
        for card in self.cards:
            if y < card.top + edge:
                break
            if y < card.bottom - edge:
                return Drop(card.slot.rank, True, QRect(0, card.top, width, card.bottom - card.top))
            before = card
        if before is None:
            return Drop(None, False, QRect(0, 0, width, GAP))
        return Drop(before.slot.rank, False, QRect(0, before.bottom, width, GAP))

    def _end_drag(self) -> None:
        self._drop = self._pressed_at = None
        self.viewport().unsetCursor()
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drop, turns = self._drop, self._selection.turns
        self._end_drag()
        if drop and 0 <= event.position().x() <= self.width():
            name, rank = f"Move {names(self._store.round, self._selection.who)}", drop.rank
            if drop.into and rank is not None:
                self._store.change_round(name, lambda round: order.move_into(round, turns, rank))
            else:
                self._store.change_round(name, lambda round: order.move_after(round, turns, rank))

    def take_focus(self) -> None:
        self.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def focusInEvent(self, event: QFocusEvent) -> None:
        by_key = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
            Qt.FocusReason.ShortcutFocusReason,
        )
        if by_key and not self._selection.turns:
            self._pick([line for card in self.cards if not card.past for line in card.lines][:1])
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        placed, key = self.placed_lines(), event.key()
        at = next((n for n, (_, line, _) in enumerate(placed) if self._is_picked(line)), None)
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and placed:
            step = 1 if key == Qt.Key.Key_Down else -1
            _, line, rect = placed[0 if at is None else min(max(at + step, 0), len(placed) - 1)]
            self._pick([line])
            top = rect.top() + self.verticalScrollBar().value()
            self._scroll_to(top - px(24), top + px(48))
        elif key in ENTER_KEYS and at is not None:
            self._tick(*placed[at][:2])
        elif key == Qt.Key.Key_Escape and self._drop:
            self._end_drag()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        picked = [rect for _, line, rect in self.placed_lines() if self._is_picked(line)]
        if picked and self._store.looking_back is None:
            by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
            at = self.viewport().mapToGlobal(picked[0].bottomLeft()) if by_key else event.globalPos()
            self.creature_menu_wanted.emit(at)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (found := self._line_at(event.pos())):
            card, line, _ = found
            turn = line.turn
            parts = (
                f"{line.name}: {doing(self._store.shown, turn)}",
                turn.sum.in_full,
                turn.reason and f"Lost: {turn.reason}",
                "Simultaneous with the rest of this step" if card.tie else "",
                "Moved by hand" if turn.moved else "",
            )
            QToolTip.showText(event.globalPos(), tooltip("\n".join(filter(None, parts))), self)
            return True
        return super().viewportEvent(event)
