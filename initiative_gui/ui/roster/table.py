"""The roster's table: its layout, selection and drawing. Keys are in `keys`, and clicks in `view`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import accumulate

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPoint,
    QRect,
    QSignalBlocker,
    QSize,
    Qt,
)
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QHeaderView

from ..store.selection import Selection
from ..store.session_store import SessionStore
from ..toolkit.bare_table import BareTable
from ..toolkit.idle import run_when_idle
from ..toolkit.painting import draw_box, draw_icon, fill, with_fringe
from ..toolkit.speech import is_heard
from ..toolkit.theme import colours, px
from ..toolkit.widgets import AnyIndex
from .columns import DIE_COLUMNS, SIDE_BOXES, Column, widths
from .geometry import cell_rect
from .lines import GAP_BETWEEN_SIDES, CreatureLine, Footer, LineMaker, RosterLine, SideHeading
from .looks import Looks
from .model import RosterModel
from .paint_sides import draw_heading
from .painted_lines import PaintedLines, lines_in_view

Hint = QAbstractItemView.ScrollHint
_OUT_OF_VIEW = 20  # far enough to hide a card's round corners


class RosterTable(BareTable):
    """One view draws a card for each side, so that the arrow keys and the selection run through them all."""

    def __init__(self, store: SessionStore, selection: Selection) -> None:
        super().__init__("Roster")
        self._store, self._selection = store, selection
        self._maker = LineMaker()
        self._heights: list[int] = []
        self._widths: list[int] = [0] * len(Column)
        self._has_been_drawn = self._shows_odds = False
        self._holds_back_selection = False
        self._painted = PaintedLines()
        self._kept_columns: Sequence[Column] = ()  # shown even if empty, while a creature is typed in
        self.drop_line: int | None = None  # the line above which dragged rows would land
        self.chosen_chips: list[int] = []
        self.roster = RosterModel(store, self)
        self.setModel(self.roster)
        self.drop_headings()
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        store.shown_changed.connect(self.refresh)
        selection.changed.connect(self._give_way_to_the_board)
        self.refresh()

    @property
    def lines(self) -> list[RosterLine]:
        return self.roster.lines

    @property
    def edges(self) -> list[int]:
        return list(accumulate(self._widths, initial=0))

    def refresh(self) -> None:
        round = self._store.shown
        wanted = widths(round, self.viewport().width(), self._kept_columns)
        lines = self._maker.lines(round, tuple(accumulate(wanted, initial=0)), self._store.catalogue.combat)
        if [line.key for line in lines] != [line.key for line in self.lines]:
            self._heights = []
        self.roster.show(lines)
        # If its row has gone, Qt may have moved it to where no cell is.
        if not self.roster.flags(self.currentIndex()):
            self.selectionModel().clearCurrentIndex()
        if wanted != self._widths:
            self._widths = wanted
            for column, column_width in enumerate(wanted):
                self.setColumnHidden(column, not column_width)
                self.setColumnWidth(column, column_width)
            self.viewport().update()
        if (heights := [line.height for line in lines]) != self._heights:
            self._heights = heights
            with QSignalBlocker(self.verticalHeader()):  # or the table would paint itself a second time
                for index, height in enumerate(heights):
                    self.setRowHeight(index, height)
            # It takes its room from the log first, or a scroll bar would show for a moment.
            self.updateGeometry()
            if parent := self.parent():
                QApplication.sendPostedEvents(parent, QEvent.Type.LayoutRequest)
            self.updateGeometries()  # last, since a scroll bar that comes or goes starts this afresh
        self._repaint_changes()

    def _tops(self) -> list[int]:
        return list(accumulate(self._heights, initial=-self.verticalOffset()))

    def _repaint_changes(self) -> None:
        store, viewport = self._store, self.viewport()
        self._looks = Looks(self.edges, store.can_edit, self._shows_odds, store.session.fight.finished)
        if self.hasFocus():  # the cursor overlaps two lines
            viewport.update()
            return
        in_view = lines_in_view(self.lines, self._tops(), viewport.rect())
        # One rectangle around them all, since Qt clips slowly to a ragged area.
        if outdated := list(self._painted.outdated(in_view, self._looks)):
            viewport.update(with_fringe(reduce(QRect.united, outdated)))
        viewport.update(0, 0, self.width(), self.pinned_heading_height())

    # Qt would paint everything after either of these.

    def dataChanged(self, first: AnyIndex, last: AnyIndex, roles: Sequence[int] = ()) -> None:
        if self._has_been_drawn and is_heard():
            super().dataChanged(first, last, roles)  # which also tells the screen reader

    def doItemsLayout(self) -> None:
        self.updateGeometries()

    def sizeHint(self) -> QSize:
        """Tall enough for all its lines."""
        return QSize(super().sizeHint().width(), sum(self._heights) + 2 * self.frameWidth())

    @property
    def shows_reserves(self) -> bool:
        return self._maker.reserves_shown

    def toggle_reserves(self) -> None:
        self._maker.reserves_shown = not self._maker.reserves_shown
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.refresh()

    def selected_lines(self) -> set[int]:
        spans = self.selectionModel().selection().toList()
        return {line for span in spans for line in range(span.top(), span.bottom() + 1)}

    def _lines_shown_selected(self) -> set[int]:
        """Beside chosen chips, a lone creature has its row in place of one."""
        if not self.chosen_chips:
            return self.selected_lines()
        members = self._store.shown.members
        rows = (members[each].row for each in self.chosen_chips if each in members)
        alone = {row.id for row in rows if not row.is_group}
        return {number for number, line in enumerate(self.lines) if line.key in alone}

    def selected_creatures(self) -> list[int]:
        if chips := [creature for creature in self.chosen_chips if creature in self._store.shown.members]:
            return chips
        lines = (self.lines[index] for index in sorted(self.selected_lines()) if index < len(self.lines))
        return [member.id for line in lines if isinstance(line, CreatureLine) for member in line.row.members]

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        if self.chosen_chips:
            self.chosen_chips = []
            self.viewport().update()
        for changed in (selected, deselected):
            self.viewport().update(with_fringe(self.visualRegionForSelection(changed).boundingRect()))
        if self.selectionModel().hasSelection() or not self._selection.turns:
            self._publish()

    def currentChanged(self, current: AnyIndex, previous: AnyIndex) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()  # the cursor reaches beyond its cell

    def _give_way_to_the_board(self) -> None:
        if self._selection.turns:
            self.clearSelection()
            self.viewport().update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.MouseFocusReason:  # a click is about to select something else
            self.publish_selection()

    def publish_selection(self) -> None:
        self._publish()
        self.viewport().update()

    def _publish(self) -> None:
        if not self._holds_back_selection:
            self._selection.pick(tuple(self.selected_creatures()))

    @contextmanager
    def selecting(self) -> Iterator[None]:
        """Others hear only of the outcome: a chip's whole group is selected on the way to it."""
        self._holds_back_selection = True
        try:
            yield
        finally:
            self._holds_back_selection = False
        self.publish_selection()

    def keep_columns(self, columns: Sequence[Column]) -> None:
        if columns != self._kept_columns:
            self._kept_columns = columns
            self.refresh()

    def visualRect(self, index: AnyIndex) -> QRect:
        if index.isValid() and index.column() in SIDE_BOXES:
            return self._drawn_rect(index)
        return super().visualRect(index)

    def _drawn_rect(self, index: AnyIndex) -> QRect:
        line = self.lines[index.row()]
        margin = line.margin if isinstance(line, SideHeading) else 0
        return cell_rect(self.edges, index.column(), self.rowViewportPosition(index.row()) + margin)

    def indexAt(self, point: QPoint) -> QModelIndex:
        index = super().indexAt(point)
        line = self.lines[index.row()] if index.isValid() else None
        if isinstance(line, SideHeading) and line.cells.has_boxes:
            boxes = (self.roster.index(index.row(), column) for column in SIDE_BOXES)
            return next((box for box in boxes if self._drawn_rect(box).contains(point)), index)
        return index.siblingAtColumn(Column.ACTION) if index.column() in SIDE_BOXES else index

    def go_to(self, line: int, column: Column) -> None:
        flags = QItemSelectionModel.SelectionFlag
        self.chosen_chips = []
        self.selectionModel().setCurrentIndex(
            self.roster.index(line, column), flags.ClearAndSelect | flags.Rows
        )
        self.setFocus()

    def select(self, who: Sequence[int]) -> None:
        """Their rows, and their chips if they are only some of a group."""
        flags, members = QItemSelectionModel.SelectionFlag, self._store.shown.members
        rows = {members[creature].row.id for creature in who}
        for index, line in enumerate(self.lines):
            if line.key in rows:
                cell = self.roster.index(index, Column.NAME)
                self.selectionModel().setCurrentIndex(cell, flags.Select | flags.Rows)
        if set(self.selected_creatures()) != set(who):
            self.chosen_chips = list(who)
        self.publish_selection()

    def take_focus(self) -> None:
        current = self.currentIndex()
        if current.isValid():
            self.go_to(current.row(), Column(current.column()))
        else:
            self.go_to(1, Column.NAME)

    def cell_rect(self, line: int, column: int) -> QRect:
        return self.visualRect(self.roster.index(line, column))

    def line_of(self, key: object) -> int:
        return next(index for index, line in enumerate(self.lines) if line.key == key)

    def pinned_heading(self) -> int:
        """The line of the heading whose rows are at the top."""
        under = self.lines[max(0, self.rowAt(self.lines[0].height))]
        return self.line_of(("heading", under.side.id))

    def pinned_heading_height(self) -> int:
        """A side's heading stays at the top while its rows scroll."""
        if not (self.lines and self.verticalOffset()):
            return 0
        heading = self.pinned_heading()
        return self.lines[heading].height if self.rowViewportPosition(heading) < 0 else 0

    def scrollTo(self, index: AnyIndex, hint: Hint = Hint.EnsureVisible) -> None:
        super().scrollTo(index, hint)
        covered = self.pinned_heading_height() - self.rowViewportPosition(index.row())
        if index.isValid() and covered > 0:
            self.verticalScrollBar().setValue(self.verticalOffset() - covered)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        tops = self._tops()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw_cards(painter, tops)
            in_view = lines_in_view(self.lines, tops, self.viewport().rect())
            selected = self._lines_shown_selected()
            self._painted.draw(painter, event.region(), in_view, self._looks, selected, self.chosen_chips)
            current = self.currentIndex()
            if self.hasFocus() and current.isValid() and not self.chosen_chips:
                self._draw_cursor(painter, current)
            if self.drop_line is not None:
                fill(painter, QRect(1, tops[self.drop_line] - 1, self.edges[-1] - 2, 3), colours().accent)
            self._draw_pinned_heading(painter)
        if not self._has_been_drawn:
            self._has_been_drawn = True
            run_when_idle(self, self._work_out_odds())

    def _work_out_odds(self) -> Iterator[object]:
        """They are slow only the first time, so the fight is shown first and takes keys between rows."""
        for each in list(lines_in_view(self.lines, self._tops(), self.viewport().rect())):
            if isinstance(each.line, CreatureLine):
                yield each.line.cells[Column.CHANCE]
        self._shows_odds = True
        self._repaint_changes()

    def has_pad(self, index: AnyIndex) -> bool:
        """Whether its number can be picked with the mouse."""
        if not self.roster.flags(index) & Qt.ItemFlag.ItemIsEditable:
            return False
        line, column = self.lines[index.row()], index.column()
        return column in DIE_COLUMNS or (column == Column.HP and isinstance(line, CreatureLine))

    def _draw_cursor(self, painter: QPainter, current: QModelIndex) -> None:
        """Only a cell that takes typing has the bright ring."""
        rect, look = self._drawn_rect(current).translated(0, 1), colours()
        is_typed_in = self.roster.flags(current) & Qt.ItemFlag.ItemIsEditable
        draw_box(painter, rect, "", look.accent if is_typed_in else look.muted, 4, 2 if is_typed_in else 1)
        if self.has_pad(current) and self.state() != self.State.EditingState:
            tab = QRect(rect.right() - px(11), rect.bottom() - px(10), px(11), px(10))
            draw_box(painter, tab, look.accent, radius=3)
            draw_icon(painter, tab, "chevron-down", look.on_accent, 10)

    def _draw_cards(self, painter: QPainter, tops: list[int]) -> None:
        top, height = 0, self.viewport().height()
        for index, line in enumerate(self.lines):
            if isinstance(line, SideHeading):
                top = max(tops[index], -_OUT_OF_VIEW)
            elif isinstance(line, Footer) and tops[index + 1] > 0 and top < height:
                bottom = tops[index + 1] - (0 if line.is_last else GAP_BETWEEN_SIDES)
                card = QRect(0, top, self.edges[-1], min(bottom, height + _OUT_OF_VIEW) - top)
                draw_box(painter, card, colours().card, colours().line, 8)

    def _draw_pinned_heading(self, painter: QPainter) -> None:
        if height := self.pinned_heading_height():
            edges = self.edges
            fill(painter, QRect(1, 0, edges[-1] - 2, height), colours().field)
            fill(painter, QRect(1, height, edges[-1] - 2, 1), colours().line)
            heading = self.lines[self.pinned_heading()]
            assert isinstance(heading, SideHeading)
            draw_heading(painter, edges, self._looks.of_heading(heading), 0)
