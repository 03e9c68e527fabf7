"""What the mouse does in the roster."""

from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip

from ...model.display.flags import flags
from ...model.input.verbs import VERBS
from ...model.state.board import plain
from ...model.state.names import names
from ..toolkit.prompt import Prompt
from ..toolkit.widgets import tooltip
from .chips import Chip
from .columns import Column
from .editors import DROPDOWNS
from .keys import RosterKeys
from .lines import CreatureLine, Footer
from .paint_rows import chips_corner
from .paint_sides import Link, footer_links

Modifier = Qt.KeyboardModifier
_OPENED_BY_A_CLICK = (*DROPDOWNS, Column.STATE)


class RosterView(RosterKeys):
    side_menu_wanted = Signal(int, QPoint)
    link_clicked = Signal(int, Link, QPoint)  # with the side

    def chip_at(self, point: QPoint) -> Chip | None:
        index = self.rowAt(point.y())
        line = self.lines[index] if index >= 0 else None
        within = point - chips_corner(self.rowViewportPosition(index))
        chips = line.chips if isinstance(line, CreatureLine) else ()
        return next((chip for chip in chips if chip.rect.contains(within)), None)

    def _choose_chip(self, chip: Chip, event: QMouseEvent) -> None:
        index, chosen = self.rowAt(event.position().toPoint().y()), self.chosen_chips
        order = list(self._store.shown.members)
        if event.modifiers() & Modifier.ControlModifier:
            others = [each for each in chosen if each != chip.creature]
            chosen = others if chip.creature in chosen else [*others, chip.creature]
        elif event.modifiers() & Modifier.ShiftModifier and chosen and chosen[0] in order:
            first, last = sorted((order.index(chosen[0]), order.index(chip.creature)))
            chosen = order[first : last + 1]
        elif event.button() != Qt.MouseButton.RightButton or chip.creature not in chosen:
            chosen = [chip.creature]
        self.go_to(index, Column.HP)
        self.chosen_chips = chosen
        self.publish_selection()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.editors.finish()
        point = event.position().toPoint()
        index = self.indexAt(point)
        if point.y() < self.pinned_heading_height():
            return
        if chip := self.chip_at(point):
            self._choose_chip(chip, event)
            return
        plain_click = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self.chosen_chips = []
        if plain_click and index.column() in _OPENED_BY_A_CLICK and index.row() in self.selected_lines():
            self._go_to_column(index.row(), index.column())
        else:
            super().mousePressEvent(event)
        if plain_click and not self.roster.flags(index):
            self.selectionModel().clear()  # or what is typed next would go into the last cell used
        self.publish_selection()
        if plain_click and index.isValid() and self._store.can_edit:
            self._clicked(index, point)

    def _clicked(self, index: QModelIndex, point: QPoint) -> None:
        line = self.lines[index.row()]
        if isinstance(line, Footer):
            if index.column() == Column.NAME:
                self._open_editor()
            for link, _, rect in footer_links(line, self.rowViewportPosition(index.row()), self.edges):
                if rect.contains(point):
                    self.link_clicked.emit(line.side.id, link, self.viewport().mapToGlobal(rect.bottomLeft()))
        elif isinstance(line, CreatureLine) and index.column() in _OPENED_BY_A_CLICK:
            self._open_cell(Column(index.column()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.chosen_chips and not self.editors.open_editor:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self.chosen_chips and not self.editors.open_editor:
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        line, column = self._current_line(), self.currentIndex().column()
        if not self._store.can_edit:
            return
        if self.chosen_chips:
            self._ask_wound("")
        elif isinstance(line, CreatureLine) and column == Column.DIE and line.cells[Column.DIE].boxed:
            faces = range(1, self._store.round.rules.die + 1)
            answer = partial(self._store.perform, VERBS["die"].read, self._meant(line))
            Prompt(self.viewport(), f"Die for {line.row.name}", answer, picks=faces, at=self._anchor())
        else:
            super().mouseDoubleClickEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        index = self.currentIndex().row() if by_key else self.rowAt(event.pos().y())
        at = self.viewport().mapToGlobal(self._anchor()) if by_key else event.globalPos()
        if index < 0 or not self._store.can_edit:
            return
        if isinstance(self.lines[index], CreatureLine):
            self.creature_menu_wanted.emit(at)
        else:
            self.side_menu_wanted.emit(self.lines[index].side.id, at)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (chip := self.chip_at(event.pos())):
            round = self._store.shown
            row, member, _ = round.member(chip.creature)
            hp = f"{plain(member.hp)} of {member.max_hp} hit points" if member.hp is not None else ""
            sums = [turn.sum.in_full for _, turn in round.turns_of(member.id)[:1]]
            notes = (f"{flag.text} {flag.detail.lower()}" for flag in flags(round, row, member))
            parts = (names(round, [member.id]), hp, member.action.label, *sums, *notes)
            QToolTip.showText(event.globalPos(), tooltip("\n".join(filter(None, parts))), self)
            return True
        return super().viewportEvent(event)
