"""What keys and clicks do in the roster."""

from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QToolTip, QWidget

from ...model.board import plain
from ...model.flags import flags
from ...model.names import names
from .. import typed
from ..desk import Desk
from ..prompt import Prompt
from ..selection import Selection
from ..widgets import tooltip
from .chips import Chip
from .columns import Column
from .editors import DROPDOWNS, CellEditors
from .lines import CreatureLine, Footer, Line
from .paint_rows import chips_corner
from .paint_sides import footer_links
from .table import RosterTable

Key, Modifier = Qt.Key, Qt.KeyboardModifier


class RosterView(RosterTable):
    creature_menu_wanted = Signal(QPoint)
    side_menu_wanted = Signal(int, QPoint)
    link_clicked = Signal(int, str, QPoint)  # the side, and the words
    dice_done = Signal()  # the last blank die was filled
    left = Signal()  # by Escape
    removal_wanted = Signal()

    def __init__(self, desk: Desk, selection: Selection) -> None:
        super().__init__(desk, selection)
        self.editors = CellEditors(desk, self.roster, self._meant)
        self.editors.entered.connect(self._entered, Qt.ConnectionType.DirectConnection)
        self._die_was_blank = False
        self._move_on = False
        self.setItemDelegate(self.editors)
        triggers = QAbstractItemView.EditTrigger
        self.setEditTriggers(triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed)

    def _meant(self, line: CreatureLine) -> list[int]:
        """An edit in one of several selected rows goes to them all."""
        own, selected = [member.id for member in line.row.members], self.selected_creatures()
        return selected if set(own) & set(selected) else own

    def _current_line(self) -> Line | None:
        return self.lines[self.currentIndex().row()] if self.currentIndex().isValid() else None

    def go_to_blank_die(self, after: int = -1) -> bool:
        order = [*range(after + 1, len(self.lines)), *range(after + 1)]
        for index in order:
            line = self.lines[index]
            if isinstance(line, CreatureLine) and line.cells[Column.DIE].wanted:
                self.go_to(index, Column.DIE)
                return True
        return False

    def start_adding(self, side: int) -> None:
        self.go_to(next(n for n, line in enumerate(self.lines) if line.key == ("footer", side)), Column.NAME)
        self._open_editor()

    def _open_editor(self) -> None:
        index = self.currentIndex()
        if self.roster.flags(index) & Qt.ItemFlag.ItemIsEditable and not self.editors.open_editor:
            self.edit(index)
            if self.editors.open_editor and index.column() in DROPDOWNS:
                self.editors.open_editor.offer("")

    def _entered(self, column: int) -> None:
        self._move_on = column == Column.DIE and self._die_was_blank
        if not self.editors.open_editor:
            self._on_to_next_die()

    def _on_to_next_die(self) -> None:
        move_on, self._move_on = self._move_on, False
        if move_on and self.hasFocus() and not self.go_to_blank_die(self.currentIndex().row()):
            self.clearSelection()
            self.dice_done.emit()

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        if self._move_on:
            hint = QAbstractItemDelegate.EndEditHint.NoHint
        super().closeEditor(editor, hint)
        self._on_to_next_die()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.publish_selection()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        line, key, text = self._current_line(), event.key(), event.text()
        column = Column(max(0, self.currentIndex().column()))
        editable = self._desk.looking_back is None
        if self.editors.open_editor:
            return  # the editor passes on the Enter that closes it
        if key in (Key.Key_Left, Key.Key_Right) and event.modifiers() & Modifier.ShiftModifier:
            self._step_through_chips(1 if key == Key.Key_Right else -1)
        elif key == Key.Key_Escape:
            self.chosen_chips = []
            self.clearSelection()
            self.left.emit()
        elif not editable:
            super().keyPressEvent(event)
        elif self.chosen_chips and text and text in "0123456789+-=":
            self._ask_wound(text)
        elif key in (Key.Key_Delete, Key.Key_Backspace) and isinstance(line, CreatureLine):
            self._delete(line, column)
        elif key in (Key.Key_Return, Key.Key_Enter, Key.Key_Space):
            self._open_cell(line, column)
        elif isinstance(line, CreatureLine) and column is Column.DIE and text.isprintable() and text:
            self._die_was_blank = line.cells[Column.DIE].wanted
            one_digit = self._desk.round.rules.die <= 10 and not (
                typed.types_totals(self._desk.round) and line.side.players
            )
            if one_digit and text in "0123456789":
                self.editors.enter(line, column, text)
            else:
                super().keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _open_cell(self, line: Line | None, column: Column) -> None:
        if self.chosen_chips:
            self._ask_wound("")
        elif column is Column.STATE:
            self.creature_menu_wanted.emit(self.viewport().mapToGlobal(self._anchor()))
        else:
            self._die_was_blank = isinstance(line, CreatureLine) and line.cells[Column.DIE].wanted
            self._open_editor()

    def _delete(self, line: CreatureLine, column: Column) -> None:
        self._die_was_blank = False
        if column is Column.NAME or self.chosen_chips:
            self.removal_wanted.emit()
        elif column is not Column.HP and self.roster.flags(self.currentIndex()) & Qt.ItemFlag.ItemIsEditable:
            self.editors.enter(line, column, "")

    def _step_through_chips(self, step: int) -> None:
        line = self._current_line()
        if isinstance(line, CreatureLine) and line.chips:
            ids = [chip.creature for chip in line.chips]
            last = self.chosen_chips[-1] if self.chosen_chips else None
            at = ids.index(last) + step if last in ids else min(step, 0)
            self.chosen_chips = [ids[at % len(ids)]]
            self.publish_selection()

    def _anchor(self) -> QPoint:
        """Just under the chosen chip or the current cell."""
        line, index = self._current_line(), self.currentIndex()
        for chip in line.chips if isinstance(line, CreatureLine) else ():
            if chip.creature in self.chosen_chips:
                return (
                    chip.rect.bottomLeft()
                    + chips_corner(self.rowViewportPosition(index.row()))
                    + QPoint(0, 4)
                )
        return self.visualRect(index).bottomLeft()

    def _ask_wound(self, text: str) -> None:
        who = self.selected_creatures()
        answer = partial(typed.enter_wound, self._desk, who)
        question = f"Damage to {names(self._desk.round, who)}"
        prompt = Prompt(
            self.viewport(),
            question,
            answer,
            hint=typed.HIT_POINTS_HINT,
            picks=range(1, 21),
            at=self._anchor(),
        )
        prompt.field.setText(text)

    def chip_at(self, point: QPoint) -> Chip | None:
        index = self.rowAt(point.y())
        line = self.lines[index] if index >= 0 else None
        within = point - chips_corner(self.rowViewportPosition(index))
        chips = line.chips if isinstance(line, CreatureLine) else ()
        return next((chip for chip in chips if chip.rect.contains(within)), None)

    def _choose_chip(self, chip: Chip, event: QMouseEvent) -> None:
        index, chosen = self.rowAt(event.position().toPoint().y()), self.chosen_chips
        order = list(self._desk.shown.members)
        if event.modifiers() & Modifier.ControlModifier:
            chosen = [each for each in chosen if each != chip.creature] + [chip.creature] * (
                chip.creature not in chosen
            )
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
        if chip := self.chip_at(point):
            self._choose_chip(chip, event)
            return
        plain_click = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self.chosen_chips = []
        if (
            plain_click
            and index.column() in (*DROPDOWNS, Column.STATE)
            and index.row() in self.selected_lines()
        ):
            # Keep the selection: the choice is for all of it.
            self.selectionModel().setCurrentIndex(index, self.selectionModel().SelectionFlag.NoUpdate)
        else:
            super().mousePressEvent(event)
        self.publish_selection()
        if plain_click and index.isValid() and self._desk.looking_back is None:
            self._clicked(index, point)

    def _clicked(self, index: QModelIndex, point: QPoint) -> None:
        line = self.lines[index.row()]
        if isinstance(line, Footer):
            if index.column() == Column.NAME:
                self._open_editor()
            for text, rect in footer_links(line, self.rowViewportPosition(index.row()), self.edges).items():
                if rect.contains(point):
                    self.link_clicked.emit(line.side.id, text, self.viewport().mapToGlobal(rect.bottomLeft()))
        elif isinstance(line, CreatureLine) and index.column() in (*DROPDOWNS, Column.STATE):
            self._open_cell(line, Column(index.column()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.chosen_chips and not self.editors.open_editor:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self.chosen_chips and not self.editors.open_editor:
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        line, column = self._current_line(), self.currentIndex().column()
        if self._desk.looking_back is not None:
            return
        if self.chosen_chips:
            self._ask_wound("")
        elif isinstance(line, CreatureLine) and column == Column.DIE and line.cells[Column.DIE].boxed:
            faces = range(1, self._desk.round.rules.die + 1)
            answer = partial(typed.enter_die, self._desk, self._meant(line))
            Prompt(self.viewport(), f"Die for {line.row.name}", answer, picks=faces, at=self._anchor())
        else:
            super().mouseDoubleClickEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        index = self.currentIndex().row() if by_key else self.rowAt(event.pos().y())
        at = self.viewport().mapToGlobal(self._anchor()) if by_key else event.globalPos()
        if index < 0 or self._desk.looking_back is not None:
            return
        if isinstance(self.lines[index], CreatureLine):
            self.creature_menu_wanted.emit(at)
        else:
            self.side_menu_wanted.emit(self.lines[index].side.id, at)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (chip := self.chip_at(event.pos())):
            round = self._desk.shown
            row, member, _ = round.member(chip.creature)
            hp = f"{plain(member.hp)} of {member.max_hp} hit points" if member.hp is not None else ""
            sums = [turn.sum.in_full for _, turn in round.turns_of(member.id)[:1]]
            notes = (f"{flag.text} {flag.detail.lower()}" for flag in flags(round, row, member))
            text = "\n".join(
                filter(None, (names(round, [member.id]), hp, member.action.label, *sums, *notes))
            )
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().viewportEvent(event)
