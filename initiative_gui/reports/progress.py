"""How far the making of a document has come."""

from collections.abc import Callable
from functools import partial

from .document import Block, Document, OnDemand, Sheet

Progress = Callable[[float], object]
"""Is told the fraction that is done. It may raise an exception to stop the job."""


def ignore_progress(fraction: float) -> None:
    pass


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """For a job that makes up that stretch of a larger one."""
    return lambda fraction: progress(start + (end - start) * fraction)


def with_progress(document: Document, progress: Progress) -> Document:
    """The same document, which reports each block as it is read."""
    count = len(document.sheets)

    def read_block(sheet: Sheet, sheets_done: int, index: int) -> Block:
        progress((sheets_done + index / len(sheet.blocks)) / count)
        return sheet.blocks[index]

    def read_sheet(index: int) -> Sheet:
        sheet = document.sheets[index]
        blocks = (partial(read_block, sheet, index, block) for block in range(len(sheet.blocks)))
        return sheet._replace(blocks=OnDemand(blocks))

    return Document(document.name, OnDemand(partial(read_sheet, index) for index in range(count)))
