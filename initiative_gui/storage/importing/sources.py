"""Files and pasted text, each sent to the reader that suits it."""

import datetime
import re
from pathlib import Path

from ...model import limits
from ...model.catalogue import Catalogue
from ...model.dice import Roller
from ...model.value import Refused
from .draft import Reading, Unread, joined
from .grids import Grid, grid_of, header_strength, read_grid, separator_of, tidied
from .guessing import with_guesses
from .stat_blocks import read_blocks
from .vocabulary import column_for

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (".csv", ".tsv", ".txt", ".md", *WORKBOOKS)
MOST_BYTES = 10_000_000
MOST_CELLS = 2_000_000


def read_file(path: Path, catalogue: Catalogue, roll: Roller) -> Reading:
    try:
        limits.at_most(path.stat().st_size, MOST_BYTES, "bytes in a file to import")
        if path.suffix.lower() in WORKBOOKS:
            return _guessed(_read_workbook(path, catalogue), catalogue, roll)
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise Refused(f"{path.name} cannot be read: {error.strerror or error}.") from error
    except UnicodeDecodeError as error:
        raise _not_utf8(path) from error
    if "\0" in text:
        raise _not_utf8(path)
    return read_text(text, catalogue, roll)


def _not_utf8(path: Path) -> Refused:
    return Refused(
        f"{path.name} is not UTF-8 text. Save it again as “CSV UTF-8” in a spreadsheet, "
        "or with the encoding UTF-8 in a text editor."
    )


def read_text(text: str, catalogue: Catalogue, roll: Roller) -> Reading:
    """A table, stat blocks, or Markdown with both."""
    limits.at_most(len(text), MOST_BYTES, "characters in a text to import")
    return _guessed(_read_text(tidied(text), catalogue), catalogue, roll)


def _guessed(reading: Reading, catalogue: Catalogue, roll: Roller) -> Reading:
    return Reading(with_guesses(reading.drafts, catalogue, roll), reading.unread)


def _read_text(text: str, catalogue: Catalogue) -> Reading:
    separator, strength = separator_of(text)
    # One word, such as "Monster", may just as well be a heading above stat blocks.
    if strength < 2 and ((blocks := read_blocks(text, catalogue)).drafts or not strength):
        return blocks
    if separator != "|":
        return read_grid(grid_of(text, separator))
    table, prose = (re.sub(other, "", text, flags=re.M) for other in (r"^[^|\n]+$", r"^.*\|.*$"))
    return joined([read_grid(grid_of(table, "|"), "Line"), read_blocks(prose, catalogue)])


def _read_workbook(path: Path, catalogue: Catalogue) -> Reading:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    readings = []
    knows_merges = path.suffix.lower() != ".ods"  # calamine cannot tell them there
    try:
        with CalamineWorkbook.from_path(path) as workbook:
            for about in workbook.sheets_metadata:
                if about.visible != SheetVisibleEnum.Visible:
                    readings.append(Reading([], [Unread("Sheet", about.name, "It is hidden")]))
                    continue
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=knows_merges)
                height, width = sheet.end or (0, 0)
                limits.at_most(height * width, MOST_CELLS, "cells in a sheet")
                rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
                grid = [(number, list(map(_cell_text, row))) for number, row in rows]
                if knows_merges:
                    _spread_sides(grid, sheet.merged_cell_ranges)
                readings.append(_read_sheet(about.name, grid, catalogue))
    except CalamineError as error:
        raise Refused(f"{path.name} cannot be read as a workbook: {error}.") from error
    return joined(readings)


def _spread_sides(grid: Grid, merged: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A side written once, in a cell merged down its rows, holds for them all."""
    side_columns = {
        index for _, cells in grid for index, cell in enumerate(cells) if column_for(cell) == "side"
    }
    for (top, left), (bottom, _) in merged:
        if left in side_columns:
            for _, cells in grid[top + 1 : bottom + 1]:
                cells[left] = grid[top][1][left] if any(cells) else ""


def _read_sheet(name: str, grid: Grid, catalogue: Catalogue) -> Reading:
    strength = max((header_strength(cells) for _, cells in grid), default=0)
    if strength < 2:
        text = "\n".join("\t".join(cells).rstrip() for _, cells in grid)
        if (blocks := read_blocks(text, catalogue)).drafts or not text.strip():
            return blocks
        if not strength:
            return Reading([], [Unread("Sheet", name, "It has no header with a “name” column")])
    return read_grid(grid, f"{name}, row")


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.strftime("%Y-%m-%d") if isinstance(value, datetime.date) else tidied(str(value))
