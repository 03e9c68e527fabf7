"""Excel and OpenDocument workbooks, read sheet by sheet."""

import datetime
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, parse
from zipfile import BadZipFile, ZipFile

from ..model.catalogue.tables import Catalogue
from ..model.state import limits
from ..model.state.value import Refused
from .draft import Reading, Unread, join_readings
from .grids import Grid, grid_strength, read_grid, tidy
from .stat_blocks import read_blocks
from .vocabulary import column_for

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
MOST_CELLS = 2_000_000
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Merge = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of its first cell, and of its last."""


def read_workbook(path: Path, catalogue: Catalogue) -> Reading:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    grids: dict[str, Grid] = {}
    merges: dict[str, list[Merge]] = {}
    hidden = []
    is_ods = path.suffix.lower() == ".ods"
    try:
        with CalamineWorkbook.from_path(path) as workbook:
            for about in workbook.sheets_metadata:
                if about.visible != SheetVisibleEnum.Visible:
                    hidden.append(Unread("Sheet", about.name, "It is hidden"))
                    continue
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
                height, width = sheet.end or (0, 0)
                limits.at_most(height * width, MOST_CELLS, "cells in a sheet")
                rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
                grids[about.name] = [(number, list(map(_cell_text, row))) for number, row in rows]
                merges[about.name] = [] if is_ods else sheet.merged_cell_ranges
        if is_ods:
            merges |= _ods_merges(path)
    except (CalamineError, ParseError, BadZipFile, ValueError) as error:
        raise Refused(f"{path.name} cannot be read as a workbook: {error}.") from error
    for name, grid in grids.items():
        _spread_sides(grid, merges[name])
    sheets = (_read_sheet(name, grid, catalogue) for name, grid in grids.items())
    return join_readings([*sheets, Reading([], hidden)])


def _ods_merges(path: Path) -> dict[str, list[Merge]]:
    """By sheet, the cells that are merged downwards. Calamine does not tell of them in this format."""
    with ZipFile(path) as archive:
        tables = parse(archive.open("content.xml")).iter(f"{_ODS}table")
    return {table.get(f"{_ODS}name", ""): list(_merges_in(table)) for table in tables}


def _merges_in(table: Element) -> Iterator[Merge]:
    top = 0
    for row in table.iter(f"{_ODS}table-row"):
        left = 0
        for cell in row:
            if (height := int(cell.get(f"{_ODS}number-rows-spanned", 1))) > 1:
                yield (top, left), (top + height - 1, left)
            left += int(cell.get(f"{_ODS}number-columns-repeated", 1))
        top += int(row.get(f"{_ODS}number-rows-repeated", 1))


def _spread_sides(grid: Grid, merged: list[Merge]) -> None:
    """A side written once, in a cell merged down its rows, holds for them all."""
    if not merged:
        return
    side_columns = {
        index for _, cells in grid for index, cell in enumerate(cells) if column_for(cell) == "side"
    }
    for (top, left), (bottom, _) in merged:
        if left in side_columns:
            for _, cells in grid[top + 1 : bottom + 1]:
                cells[left] = grid[top][1][left] if any(cells) else ""


def _read_sheet(name: str, grid: Grid, catalogue: Catalogue) -> Reading:
    strength = grid_strength(grid)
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
    return value.strftime("%Y-%m-%d") if isinstance(value, datetime.date) else tidy(str(value))
