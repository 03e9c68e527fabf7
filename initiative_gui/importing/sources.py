"""Files and pasted text, each sent to the reader that suits it."""

import re
from pathlib import Path

from ..model.catalogue.tables import Catalogue
from ..model.state import limits
from ..model.state.dice import Roller
from ..model.state.value import Refused
from .draft import Reading, join_readings
from .grids import grid_of, read_grid, separator_of, tidy
from .guessing import with_guesses
from .stat_blocks import read_blocks
from .workbooks import WORKBOOKS, read_workbook

SUFFIXES = (".csv", ".tsv", ".txt", ".md", *WORKBOOKS)
MOST_BYTES = 10_000_000


def read_file(path: Path, catalogue: Catalogue, roll: Roller) -> Reading:
    try:
        limits.at_most(path.stat().st_size, MOST_BYTES, "bytes in a file to import")
        if path.suffix.lower() in WORKBOOKS:
            return _guessed(read_workbook(path, catalogue), catalogue, roll)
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
    return _guessed(_read_text(tidy(text), catalogue), catalogue, roll)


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
    return join_readings([read_grid(grid_of(table, "|"), "Line"), read_blocks(prose, catalogue)])
