"""Tables: finding the header, and making a draft of each row under it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from ..model.state import limits
from ..model.state.value import Refused
from .draft import Draft, Reading, Unread, check_creatures
from .notation import unescape_formula
from .vocabulary import column_for, key

Grid = list[tuple[int, list[str]]]
"""Each row with its number, as an editor or a spreadsheet shows it."""

_SEPARATORS = "\t,;|"
_HEADER_WITHIN = 20_000  # characters
_MOST_HEADERS = 200  # down the side of a table
_TIDY = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})


def tidy(text: str) -> str:
    """With one kind of line end and of accent, and none of the invisible marks or fences of copied text."""
    plain = re.sub(r"\r\n?", "\n", text).translate(_TIDY)
    return re.sub(r"^```\w*$", "", unicodedata.normalize("NFC", plain), flags=re.M)


def header_strength(cells: list[str]) -> int:
    """How many columns the row names, if the name is one of them."""
    columns = {column_for(cell) for cell in cells if cell} - {None}
    return len(columns) if "name" in columns else 0


def grid_strength(grid: Grid) -> int:
    return max((header_strength(cells) for _, cells in grid), default=0)


def separator_of(text: str) -> tuple[str, int]:
    """The separator that gives the best header, and that header's strength."""
    start = text[:_HEADER_WITHIN]
    return max(
        ((each, grid_strength(grid_of(start, each))) for each in _SEPARATORS), key=lambda pair: pair[1]
    )


def grid_of(text: str, separator: str) -> Grid:
    if separator == "|":
        return [(number, _markdown_cells(line)) for number, line in enumerate(text.split("\n"), 1)]
    try:
        return list(_records(text, separator))
    except csv.Error as error:
        raise Refused(f"The table cannot be read: {error}. Is a quotation mark left open?") from error


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text + "\n\n").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    done = 0
    for cells in reader:
        if reader.line_num < len(lines):
            yield done + 1, cells
            done = reader.line_num
    # Only a quotation mark that is never closed gets to the end. It must not swallow the rows below.
    for number, line in enumerate(lines[done:], done + 1):
        yield number, next(csv.reader([line.rstrip("\n")], delimiter=separator, skipinitialspace=True), [])


def _markdown_cells(line: str) -> list[str]:
    if re.fullmatch(r"[-:|+= ]*", line):
        return []
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
    return [re.sub(r"^(\*\*|__|[*_`])(.+)\1$", r"\2", cell.strip()).replace("\\|", "|") for cell in cells]


def _columns(headers: list[str]) -> list[str | None]:
    """Of two headers for one column, its own name counts, or else the first."""
    columns: list[str | None] = [None] * len(headers)
    taken = set()
    meant = [(index, column) for index, header in enumerate(headers) if (column := column_for(header))]
    for index, column in sorted(meant, key=lambda pair: key(headers[pair[0]]) != key(pair[1])):
        if column not in taken:
            columns[index] = column
            taken.add(column)
    return columns


def read_grid(grid: Grid, place: str = "Row") -> Reading:
    """A later header starts another table, as when the monsters stand below the party."""
    rows = [(number, [cell.strip() for cell in cells]) for number, cells in grid if "".join(cells).strip()]
    if _is_sideways(rows):
        turned = zip_longest(*(cells for _, cells in rows), fillvalue="")
        return read_grid(list(enumerate(map(list, turned), 1)), re.sub("[Rr]ow$|Line$", "Column", place))
    least = 2 if any(header_strength(cells) > 1 for _, cells in rows) else grid_strength(rows)

    def is_header(index: int) -> bool:
        return index < len(rows) and header_strength(rows[index][1]) >= least

    headers: list[str] = []
    columns: list[str | None] = []
    reading = Reading([], [])
    for index, (number, cells) in enumerate(rows):
        where, text = f"{place} {number}", ", ".join(filter(None, cells))
        stands_alone = text in cells and number > rows[index - 1][0] + 1
        # A creature may be called Monster, but its row will have figures in it.
        starts_table = least > 1 and not any(map(str.isdecimal, cells))
        if is_header(index) and (not headers or cells == headers or starts_table):
            headers, columns = cells, _columns(cells)
        elif not headers or (stands_alone and is_header(index + 1)):
            reading.unread.append(Unread(where, text, "Above the header, so taken for a title"))
        elif reason := _why_not_a_row(cells, columns):
            reading.unread.append(Unread(where, text, *reason))
        else:
            reading.drafts.append(_draft(where, zip_longest(headers, columns, cells)))
            check_creatures(len(reading.drafts))
    return _with_sides_carried_down(_without_line_numbers(reading, headers))


def _is_sideways(rows: Grid) -> bool:
    """The headers run down the first column, and each creature has a column."""
    width = max((len(cells) for _, cells in rows), default=0)
    fits = len(rows) <= _MOST_HEADERS and 1 < width <= limits.CREATURES
    return fits and grid_strength(rows) < 2 <= header_strength([cells[0] for _, cells in rows])


def _without_line_numbers(reading: Reading, headers: list[str]) -> Reading:
    """A first column “No.” that runs 1, 2, 3… numbers the rows."""
    counts = [draft["count"] for draft in reading.drafts]
    running = len(counts) > 2 and counts == [str(number + 1) for number in range(len(counts))]
    if not running or key(headers[0]) not in ("no", "num", "number"):
        return reading
    why = f"“{headers[0]}” seems only to number the rows."
    return reading._replace(drafts=[draft.with_guess("count", "1", why) for draft in reading.drafts])


def _with_sides_carried_down(reading: Reading) -> Reading:
    """Each side is written once, on its first row, as merged cells come out when pasted or saved as text."""
    named = [draft["side"].casefold() for draft in reading.drafts if draft["side"]]
    if not 1 < len(named) == len(set(named)) or not reading.drafts[0]["side"]:
        return reading
    drafts, side = [], ""
    for draft in reading.drafts:
        side = draft["side"] or side
        why = f"The side is blank, so it is taken for “{side}”, as above."
        drafts.append(draft if draft["side"] else draft.with_guess("side", side, why))
    return reading._replace(drafts=drafts)


def _why_not_a_row(cells: list[str], columns: list[str | None]) -> tuple[str, bool] | None:
    """The reason, and whether it is a fault."""
    named = dict(zip(columns, cells, strict=False))
    name = named.get("name", "")
    is_comment = cells[0].startswith(("# ", "//")) and not named.get("count", "").isdecimal()
    if is_comment or (name.lower().rstrip(":") in ("total", "totals") and not named.get("side")):
        return "Taken for a comment or a total", False
    if not name:
        return "The row has no name", True
    if any(cells[len(columns) :]):
        return (
            "More cells than headers. A cell with a separator in it needs quotation marks",
            True,
        )
    one_line = (cell for column, cell in named.items() if column not in (None, "notes", "actions", "hp"))
    if any("\n" in cell and re.search(r"[,;\t]", cell) for cell in one_line):
        return "A quotation mark is left open, so several rows have run together", True
    return None


def _draft(place: str, given: Iterable[tuple[str | None, str | None, str | None]]) -> Draft:
    cells, extra = {}, []
    for header, column, cell in given:
        if cell and column:
            cells[column] = unescape_formula(cell)
        elif cell:
            extra.append(f"{header}: {cell}" if header else cell)
    return Draft(place, cells | {"notes": "\n".join(filter(None, (cells.get("notes"), *extra)))})
