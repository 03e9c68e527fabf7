"""Stat blocks among prose: a draft for each creature, and the rest listed as unread."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from ..model.catalogue.tables import Catalogue
from .block_values import Values, fill_draft
from .cells import UNNAMED
from .draft import Draft, Reading, Unread, check_creatures
from .headings import Heading, heading_start, read_heading
from .labels import FAR, find_blocks

_NEW_LINE = re.compile(r"\n(?![a-z])")
_FIGURE = re.compile(r"[-−–]?[\d½¼].*(?<![,;])")
_COLUMN_GAP = re.compile(r" *[\t|][\t| ]*| {2,}")
_WORD_WITH_REMARK = re.compile(r"(?:[A-Za-z.]+ (?=\(\d))?[^\s(]+(?: ?\([^()]*\))?")


def read_blocks(text: str, catalogue: Catalogue) -> Reading:
    line_ends = [match.start() for match in re.finditer("\n", text)]
    reading = Reading([], [])

    def place(position: int) -> str:
        return f"Line {bisect_left(line_ends, position) + 1}"

    def pass_over(start: int, end: int) -> None:
        for prose in re.finditer(r"[^\W_].*(?:\n.*\S.*)*", text[start:end]):
            reading.unread.append(Unread(place(start + prose.start()), prose[0].strip(), "Not a stat block"))

    blocks = list(find_blocks(text))
    starts, done = [], 0
    for block in blocks:
        earliest = min(block.start, max(done, block.start - FAR))
        named_within = block.values[0][0] == "name"
        starts.append(block.start if named_within else earliest + heading_start(text[earliest : block.start]))
        done = block.end

    done = creatures = 0
    for block, start, following in zip(blocks, starts, [*starts[1:], len(text)], strict=False):
        pass_over(done, start)
        rest_of_line = _NEW_LINE.split(text[block.end : min(following, block.end + FAR)])[0]
        done = block.end + len(rest_of_line)
        original = Draft(place(block.start), {"notes": text[start:done].strip()})
        for heading, values in _creatures(text[start : block.start], block.values, catalogue):
            draft = original.with_cell("name", heading.name).with_cell("count", heading.how_many)
            if not heading.sure:
                why = "Taken from the words before the block." if heading.name else "The block has no name."
                draft = draft.with_guess("name", heading.name or UNNAMED, why)
            reading.drafts.append(fill_draft(draft, values, catalogue))
            creatures += reading.drafts[-1].least_count
            check_creatures(creatures)
    pass_over(done, len(text))
    return reading


def _creatures(above: str, values: Values, catalogue: Catalogue) -> Iterator[tuple[Heading, Values]]:
    """One creature, or several if they stand side by side as on a page of a monster manual."""
    given = dict(reversed(values))
    above = given["name"].partition("\n")[0] if "name" in given else above
    count = _columns_in(given)
    if count == 1:
        yield read_heading(above, catalogue), values
        return
    names = _in_columns(above.strip("\n\t -:|").rpartition("\n")[2], count)
    columns = [(field, _in_columns(value, count)) for field, value in values]
    for index in range(count):
        heading = read_heading(names[index], catalogue)
        if names.count(names[index]) > 1:
            heading = Heading(f"{heading.name or UNNAMED} {index + 1}")
        yield heading, [(field, parts[index]) for field, parts in columns]


def _columns_in(given: dict[str, str]) -> int:
    """As many as two of AC, Hit Dice and the like agree on."""
    lines = [given.get(field, "") for field in ("ac", "hd", "hp", "thac0")]
    if not any("\n" in line or "\t" in line for line in lines):
        return 1
    figures = (parts for parts in map(_parts, lines) if all(map(_FIGURE.fullmatch, parts)))
    counts = [len(parts) for parts in figures]
    return max([1, *(count for count in counts if counts.count(count) > 1)])


def _parts(value: str) -> list[str]:
    line = value.partition("\n")[0].strip(" \t|*")
    parts = _COLUMN_GAP.split(line)
    return parts if len(parts) > 1 else _WORD_WITH_REMARK.findall(re.sub(r" ?\+ ", "+", line))


def _in_columns(value: str, count: int) -> list[str]:
    """A value that is not written once for each holds for all."""
    parts = _parts(value)
    return parts if len(parts) == count else [value] * count
