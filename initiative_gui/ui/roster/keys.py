"""What keys do in the roster. Those that mean nothing in a cell go on to the entry line."""

from functools import partial

from PySide6.QtCore import QItemSelectionModel, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QWidget

from ...model.engine.planning import procedure_of
from ...model.input.verbs import AMOUNTS, read_hit_point_cell
from ...model.state.names import names
from ..store.selection import Selection
from ..store.session_store import SessionStore
from ..toolkit.prompt import Prompt
from ..toolkit.widgets import DELETE_KEYS, ENTER_KEYS, is_typing
from .columns import Column
from .editors import DROPDOWNS, HIT_POINTS_HINT, CellEditors
from .lines import CreatureLine, Footer, RosterLine
from .paint_rows import chips_corner
from .table import RosterTable

Key = Qt.Key
Hint = QAbstractItemDelegate.EndEditHint
_STARTS_OF_NUMBERS = frozenset("0123456789+-=")
_TABBED_THROUGH = (Column.NAME, Column.ACTION, Column.TARGET, Column.HP, Column.AC, Column.THAC0)


class RosterKeys(RosterTable):
    creature_menu_wanted = Signal(QPoint)
    dice_done = Signal()  # the last blank die was filled
    removal_wanted = Signal()

    def __init__(self, store: SessionStore, selection: Selection) -> None:
        super().__init__(store, selection)
        self.editors = CellEditors(store, self.roster, self._meant)
        self.editors.blank_die_filled.connect(self._blank_die_filled)
        self._next_die_is_due = False
        self.setItemDelegate(self.editors)
        triggers = QAbstractItemView.EditTrigger
        self.setEditTriggers(triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed)

    def _meant(self, line: CreatureLine) -> list[int]:
        """An edit in one of several selected rows goes to them all."""
        own, selected = [member.id for member in line.row.members], self.selected_creatures()
        return selected if set(own) & set(selected) else own

    def _current_line(self) -> RosterLine | None:
        return self.lines[self.currentIndex().row()] if self.currentIndex().isValid() else None

    def _is_editable(self) -> bool:
        return bool(self.roster.flags(self.currentIndex()) & Qt.ItemFlag.ItemIsEditable)

    def _go_to_column(self, line: int, column: int) -> None:
        """The selection stays, so that what is typed next is for all of it too."""
        self.selectionModel().setCurrentIndex(
            self.roster.index(line, column), QItemSelectionModel.SelectionFlag.NoUpdate
        )

    def go_to_blank_die(self, after: int = -1) -> bool:
        for index in (*range(after + 1, len(self.lines)), *range(after + 1)):
            line = self.lines[index]
            if isinstance(line, CreatureLine) and line.cells[Column.DIE].wanted:
                self.go_to(index, Column.DIE)
                return True
        return False

    def _blank_die_filled(self) -> None:
        self._next_die_is_due = self.editors.open_editor is not None
        if self._next_die_is_due or not self.hasFocus():
            return
        if not self.go_to_blank_die(self.currentIndex().row()):
            self.clearSelection()
            self.dice_done.emit()

    def start_adding(self, side: int) -> None:
        self.go_to(next(n for n, line in enumerate(self.lines) if line.key == ("footer", side)), Column.NAME)
        self._open_editor()

    def _open_editor(self) -> None:
        if self._is_editable() and not self.editors.open_editor:
            self.edit(self.currentIndex())
            if self.editors.open_editor and self.currentIndex().column() in DROPDOWNS:
                self.editors.open_editor.offer("")

    def closeEditor(self, editor: QWidget, hint: Hint) -> None:
        super().closeEditor(editor, Hint.NoHint)
        if self._next_die_is_due:
            self._blank_die_filled()
        elif hint in (Hint.EditNextItem, Hint.EditPreviousItem):
            self._tab_on(forwards=hint == Hint.EditNextItem)

    def _tab_on(self, forwards: bool) -> None:
        """Along the row. From the line for adding, into the row that was just added."""
        at, column = self.currentIndex().row(), self.currentIndex().column()
        if isinstance(self._current_line(), Footer) and isinstance(self.lines[at - 1], CreatureLine):
            at -= 1
            self.go_to(at, Column.NAME)
        shown = [each for each in _TABBED_THROUGH if not self.isColumnHidden(each)]
        if forwards:
            ahead = [each for each in shown if each > column]
        else:
            ahead = [each for each in reversed(shown) if each < column]
        if ahead and isinstance(self._current_line(), CreatureLine):
            self._go_to_column(at, ahead[0])
            self._open_editor()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        line, key, column = self._current_line(), event.key(), Column(max(0, self.currentIndex().column()))
        if self.editors.open_editor:
            return  # the editor passes on the Enter that closes it
        if key in (Key.Key_Left, Key.Key_Right) and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._step_through_chips(1 if key == Key.Key_Right else -1)
        elif is_typing(event):
            self._typed(event, line, column)
        elif key == Key.Key_Escape:
            self.chosen_chips = []
            self.clearSelection()
            event.ignore()
        elif not self._store.can_edit:
            super().keyPressEvent(event)
        elif key in DELETE_KEYS and isinstance(line, CreatureLine):
            self._delete(line, column)
        elif key in ENTER_KEYS:
            self._open_cell(column)
        else:
            super().keyPressEvent(event)

    def _typed(self, event: QKeyEvent, line: RosterLine | None, column: Column) -> None:
        text = event.text()
        is_figure = column not in (Column.NAME, *DROPDOWNS) and text in _STARTS_OF_NUMBERS
        # A click on a name only selects, so what is typed next is an entry and not a new name.
        starts_an_edit = is_figure or column in DROPDOWNS or isinstance(line, Footer)
        if text == " " or not starts_an_edit or not self._is_editable():
            event.ignore()
        elif self.chosen_chips:
            self._ask_wound(text)
        elif isinstance(line, CreatureLine) and text.isdigit() and self._takes_one_digit(line, column):
            self.editors.enter(line, column, text)
        else:
            super().keyPressEvent(event)
            event.accept()  # Qt hands the key to the new editor, and then says that it was not used

    def _takes_one_digit(self, line: CreatureLine, column: Column) -> bool:
        round = self._store.round
        takes_totals = procedure_of(round).takes_totals and line.side.players
        return column is Column.DIE and round.rules.die <= 10 and not takes_totals

    def _open_cell(self, column: Column) -> None:
        if self.chosen_chips:
            self._ask_wound("")
        elif column is Column.STATE:
            self.creature_menu_wanted.emit(self.viewport().mapToGlobal(self._anchor()))
        else:
            self._open_editor()

    def _delete(self, line: CreatureLine, column: Column) -> None:
        if column is Column.NAME or self.chosen_chips:
            self.removal_wanted.emit()
        elif column is not Column.HP and self._is_editable():
            self.editors.enter(line, column, "")

    def _step_through_chips(self, step: int) -> None:
        line = self._current_line()
        if isinstance(line, CreatureLine) and line.chips:
            ids = [chip.creature for chip in line.chips]
            last = self.chosen_chips[-1] if self.chosen_chips else None
            at = ids.index(last) + step if last in ids else min(step, 0)
            self.go_to(self.currentIndex().row(), Column.HP)
            self.chosen_chips = [ids[at % len(ids)]]
            self.publish_selection()

    def _anchor(self) -> QPoint:
        """Just under the chosen chip or the current cell."""
        line, index = self._current_line(), self.currentIndex()
        corner = chips_corner(self.rowViewportPosition(index.row()) + 4)
        chips = line.chips if isinstance(line, CreatureLine) else ()
        for chip in chips:
            if chip.creature in self.chosen_chips:
                return chip.rect.bottomLeft() + corner
        return self.visualRect(index).bottomLeft()

    def _ask_wound(self, text: str) -> None:
        if who := self.selected_creatures():
            question = f"Damage to {names(self._store.round, who)}"
            answer, hint = partial(self._store.perform, read_hit_point_cell, who), HIT_POINTS_HINT
            at = self._anchor()
            prompt = Prompt(self.viewport(), question, answer, hint=hint, picks=AMOUNTS, at=at)
            prompt.field.insert(text)
