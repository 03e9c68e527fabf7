"""What speed buys: the lines, and beside them the table of their figures."""

from dataclasses import dataclass
from fractions import Fraction

from PySide6.QtCore import QRectF, QSizeF

from ...model.odds.chance import Chance, percent
from ..toolkit.painting import CENTRE, RIGHT, SMALL, Type
from .canvas import LINE, Canvas
from .lines import Lines, draw_key

_FIGURES, _HEADINGS = Type(12), Type(12, bold=True)
_PARTS = ("First", "Tie", "Last")
_COLUMN, _GAP = 44, 12
_LEAST_PITCH, _MOST_PITCH = 15, 24
_LINE_COLUMN = 80
_LEAST_PLOT = 300


@dataclass(frozen=True, kw_only=True)
class SpreadChart(Lines):
    """The table has one rule set in full, and then a column for each line."""

    detailed_name: str
    detailed: tuple[Chance, ...]
    columns: tuple[tuple[Fraction, ...], ...]  # the lines' shares, rounded as they are to be written
    column_headings: tuple[str, ...]
    columns_name: str

    @property
    def _table_width(self) -> int:
        columns = _LINE_COLUMN * len(self.columns)
        return _COLUMN * (1 + len(_PARTS)) + columns + 2 * _GAP

    @property
    def least_size(self) -> QSizeF:
        return QSizeF(_LEAST_PLOT + self._table_width + 40, 130 + LINE + _LEAST_PITCH * len(self.ticks))

    def _rows(self) -> list[tuple[str, ...]]:
        by_spread = zip(self.ticks, self.detailed, *self.columns, strict=True)
        return [(tick, *map(percent, (*chance, *shares))) for tick, chance, *shares in by_spread]

    def figures(self) -> list[str]:
        headings = (
            "Spread",
            *(f"{self.detailed_name}: {part.lower()}" for part in _PARTS),
            *(f"{name}: {self.columns_name.lower()}" for name, _ in self.lines),
        )
        return [*super().figures(), *("\t".join(row) for row in (headings, *self._rows()))]

    def plot(self, canvas: Canvas, area: QRectF) -> None:
        table = area.adjusted(area.width() - self._table_width, 0, 0, 0)
        super().plot(canvas, area.adjusted(0, 0, -self._table_width - 2 * _GAP, 0))
        pitch = min(_MOST_PITCH, (table.height() - 3 * LINE) / len(self.ticks))

        def cell(column: int, top: float, height: float) -> QRectF:
            gaps = (column > 0) + (column > len(_PARTS))
            left = table.left() + column * _COLUMN + gaps * _GAP
            wider = _LINE_COLUMN - _COLUMN
            left += wider * max(0, column - len(_PARTS) - 1)
            return QRectF(left - 4 * (column > 0), top, _COLUMN + wider * (column > len(_PARTS)), height)

        first_line = len(_PARTS) + 1
        over_parts = cell(1, table.top(), LINE).united(cell(len(_PARTS), table.top(), LINE))
        canvas.text(over_parts, self.detailed_name, SMALL, RIGHT, canvas.ink.muted)
        if self.lines:
            over_lines = QRectF(over_parts.topRight(), table.topRight()).adjusted(0, 0, -4, LINE)
            canvas.text(over_lines, self.columns_name, SMALL, RIGHT, canvas.ink.muted)
        top = table.top() + 2 * LINE - 2
        canvas.text(cell(0, top, LINE).adjusted(-8, 0, 8, 0), "Spread", _HEADINGS, CENTRE)
        for column, heading in enumerate(_PARTS, 1):
            canvas.text(cell(column, top, LINE), heading, _HEADINGS, RIGHT)
        for index, heading in enumerate(self.column_headings):
            under = cell(first_line + index, top, LINE)
            canvas.text(under, heading, Type(11, bold=True), RIGHT)
            draw_key(canvas, index, under.adjusted(_LINE_COLUMN - 32, -LINE, 0, -LINE))
        for number, row in enumerate(self._rows()):
            top = table.top() + 3 * LINE + number * pitch
            if number % 2 == 0:
                canvas.stripe(QRectF(table.left(), top, table.width(), pitch))
            for column, text in enumerate(row):
                style, align = (_FIGURES, RIGHT) if column else (_HEADINGS, CENTRE)
                canvas.text(cell(column, top, pitch), text, style, align)
