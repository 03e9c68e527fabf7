"""Typing into the roster's cells."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, Signal
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from ...model.edits.sides import rename_side
from ...model.engine.planning import procedure_of
from ...model.input.request import Reader
from ...model.input.roster_verbs import read_newcomers
from ...model.input.verbs import STATISTIC_VERBS, VERBS, read_hit_point_cell
from ...model.state.round import Round
from ..store.session_store import SessionStore
from ..toolkit.suggestions import SuggestingField, Suggestion
from ..toolkit.theme import px
from ..toolkit.widgets import AnyIndex
from .columns import Column
from .lines import ROW_HEIGHT, CreatureLine, Footer
from .model import RosterModel
from .offers import action_offers, newcomer_offers, target_offers

DROPDOWNS = (Column.ACTION, Column.TARGET)

HIT_POINTS_HINT = "6 is damage, +4 is healing, =12 or 12/20 sets hit points"
_READERS: dict[Column, Reader] = {
    Column.NAME: VERBS["name"].read,
    Column.ACTION: VERBS["action"].read,
    Column.TARGET: VERBS["target"].read,
    Column.DIE: VERBS["die"].read,
    Column.FIGURE: VERBS["speed"].read,
    Column.ACTS: VERBS["total"].read,
    Column.HP: read_hit_point_cell,
    Column.AC: STATISTIC_VERBS["ac"].read,
    Column.THAC0: STATISTIC_VERBS["thac0"].read,
}
_HINTS = {
    Column.DIE: "The die’s face, or =12 for a finished total",
    Column.FIGURE: "The action’s speed, or a time such as 2 rounds. Blank goes back to the table’s",
    Column.ACTS: "A finished total, in place of the sum",
    Column.HP: HIT_POINTS_HINT,
}
_FIRST_HIT_POINTS_HINT = "Hit points: 12, 12/20, dice to roll, or one for each member: 5, 7, 3"


def _no_offers(text: str) -> list[Suggestion]:
    return []


class CellEditors(QStyledItemDelegate):
    hinted = Signal(str)
    blank_die_filled = Signal()

    def __init__(
        self, store: SessionStore, model: RosterModel, meant: Callable[[CreatureLine], list[int]]
    ) -> None:
        """`meant` gives the creatures that an edit in a line applies to."""
        super().__init__(model)
        self._store, self._model, self._meant = store, model, meant
        self.open_editor: SuggestingField | None = None

    def enter(self, line: CreatureLine, column: Column, text: str) -> None:
        who = [member.id for member in line.row.members] if column is Column.NAME else self._meant(line)
        read = _READERS[column]
        if column is Column.HP and _lacks_hit_points(line) and not text.startswith(("-", "+", "=")):
            read = VERBS["hit-points"].read
        elif column is Column.HP:
            members = self._store.round.members
            who = [each for each in who if members[each].creature.is_present or "," in text] or who
        elif _takes_totals(self._store.round, line, column):
            read = VERBS["total"].read
        was_blank = column is Column.DIE and line.cells[column].wanted
        if self._store.perform(read, who, text) and was_blank and text:
            self.blank_die_filled.emit()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: AnyIndex) -> QWidget:
        line, column, store = self._model.lines[index.row()], Column(index.column()), self._store
        suggest: Callable[[str], list[Suggestion]] = _no_offers
        text, hint = line.side.name, ""
        if isinstance(line, CreatureLine):
            text, hint = line.cells[column].typed, _HINTS.get(column, "")
            if column is Column.ACTION:
                suggest = partial(action_offers, store, line.row, line.cells.active[0])
            elif column is Column.TARGET:
                suggest = partial(target_offers, store.round, line.row)
            elif column is Column.HP and _lacks_hit_points(line):
                hint = _FIRST_HIT_POINTS_HINT
            elif _takes_totals(store.round, line, column):
                text, hint = "", _HINTS[Column.ACTS]
        elif isinstance(line, Footer):
            text, hint = "", "A name, or a number and a name: 8 orcs, 2d4 goblins"
            suggest = partial(newcomer_offers, store, line.side)
        editor = self.open_editor = SuggestingField(suggest, parent, eager=column in DROPDOWNS)
        editor.setAccessibleName(index.data() or "Cell")
        editor.setText(text)
        editor.selectAll()
        editor.picked.connect(self.finish)
        self.hinted.emit(hint)
        return editor

    def setEditorData(self, editor: QWidget, index: AnyIndex) -> None:
        """An editor is filled once, when it is made. Qt would refill it at every change to the session."""

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: AnyIndex) -> None:
        cell: QRect = option.rect  # type: ignore[attr-defined]
        least = px(260 if isinstance(self._model.lines[index.row()], Footer) else 50)
        editor.setGeometry(cell.left(), cell.top(), max(cell.width(), least), px(ROW_HEIGHT) + 1)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: AnyIndex) -> None:
        assert isinstance(editor, SuggestingField)
        editor.take_highlighted()
        if not editor.isModified():
            return
        editor.setModified(False)
        line, column, text = self._model.lines[index.row()], Column(index.column()), editor.text().strip()
        if isinstance(line, CreatureLine):
            if text or column is not Column.HP:
                self.enter(line, column, text)
        elif isinstance(line, Footer):
            if text:
                self._store.perform(read_newcomers, (), text, line.side.id)
        else:
            self._store.change_round("Rename side", lambda round: rename_side(round, line.side.id, text))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        editor = self.open_editor
        # A click elsewhere is no choice: only Enter, Tab or a command takes a guess from the list.
        if editor and watched is editor and event.type() == QEvent.Type.FocusOut and editor.is_guessing:
            editor.withdraw()
            editor.setModified(False)
        return super().eventFilter(watched, event)

    def destroyEditor(self, editor: QWidget, index: AnyIndex) -> None:
        if editor is self.open_editor:
            self.open_editor = None
            self.hinted.emit("")
        super().destroyEditor(editor, index)

    def finish(self) -> None:
        """Commit and close the editor, if one is open."""
        if editor := self.open_editor:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)


def _takes_totals(round: Round, line: CreatureLine, column: Column) -> bool:
    if column is Column.FIGURE:
        return procedure_of(round).figure_is_score(line.side.players)
    return column is Column.DIE and line.side.players and procedure_of(round).takes_totals


def _lacks_hit_points(line: CreatureLine) -> bool:
    return all(member.hp is None for member in line.row.members)
