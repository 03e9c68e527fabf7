"""Where the pages break. Left to itself, Qt splits a row that wraps, and strands a table's headings."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtGui import QTextBlock, QTextDocument, QTextFormat, QTextTable, QTextTableCell


class PageSlice(NamedTuple):
    """A stretch of a document that is laid out as one long scroll."""

    top: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top


class _Piece(NamedTuple):
    """What a page may start with: a paragraph, a table, or one of its later rows."""

    top: float
    headings: PageSlice | None = None  # to be repeated above it
    fresh: bool = False  # it starts a page in any case


def paginate(text: QTextDocument, height: float, scale: float) -> list[list[PageSlice]]:
    """The strips of each page. `scale` turns the lengths in the text's formats into those of its layout."""
    pieces = list(_pieces(text, scale))
    bottoms = [*(piece.top for piece in pieces[1:]), text.size().height()]
    pages: list[list[PageSlice]] = []
    room = 0.0
    for piece, bottom in zip(pieces, bottoms, strict=True):
        top = piece.top
        if pages and not piece.fresh and bottom - top <= room:
            pages[-1][-1] = pages[-1][-1]._replace(bottom=bottom)
            room -= bottom - top
            continue
        above = [piece.headings] if piece.headings else []
        while top < bottom:  # more than once only for a piece that is taller than a page
            room = height - sum(strip.height for strip in above)
            strip = PageSlice(top, min(bottom, top + room))
            pages.append([*above, strip])
            room, top, above = room - strip.height, strip.bottom, []
    return pages


def _pieces(text: QTextDocument, scale: float) -> Iterator[_Piece]:
    tables = {frame.firstPosition(): frame for frame in text.rootFrame().childFrames()}
    block = text.begin()
    while block.isValid():
        table = tables.get(block.position())
        if isinstance(table, QTextTable):
            yield from _rows(table, scale)
            block = text.findBlock(table.lastPosition())
        elif block.text():
            fresh = block.blockFormat().pageBreakPolicy() & QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore
            yield _Piece(_top(block), fresh=bool(fresh))
        block = block.next()


def _top(block: QTextBlock) -> float:
    return block.document().documentLayout().blockBoundingRect(block).top()


def _rows(table: QTextTable, scale: float) -> Iterator[_Piece]:
    def top(row: int) -> float:
        cell = table.cellAt(row, 0)
        return (
            _top(cell.firstCursorPosition().block()) - cell.format().toTableCellFormat().topPadding() * scale
        )

    start = table.document().documentLayout().frameBoundingRect(table).top()
    yield _Piece(start)
    first = table.format().headerRowCount()
    if first < table.rows():
        headings = PageSlice(start, top(first))
        for row in range(first + 1, table.rows()):
            if not _stays_with_row_above(table, row):
                yield _Piece(top(row), headings)


def _stays_with_row_above(table: QTextTable, row: int) -> bool:
    """No page ends on a side's shaded heading, or between a group and the hit points beneath it."""
    above, this = table.cellAt(row - 1, 0), table.cellAt(row, 0)
    if _is_shaded(this):
        return False
    return _is_shaded(above) or above.columnSpan() < this.columnSpan() == table.columns()


def _is_shaded(cell: QTextTableCell) -> bool:
    return cell.format().hasProperty(QTextFormat.Property.BackgroundBrush)
