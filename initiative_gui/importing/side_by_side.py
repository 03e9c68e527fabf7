"""Parting a manual's rows into a column for each creature."""

import re
from itertools import zip_longest
from typing import NamedTuple

from .blocks import BlockColumn

_REMARK = r"(?: ?[(\[][^()\[\]]*[)\]])*"
_NONE = r"N/A|Nil|None|Varies|Variable|Special|See (?:below|text)"
_FIGURE = r"[-−–]?[\d½¼](?:[\d½¼d/+*–-]|,\d)*+(?: ?\+ ?\d+(?:/hp)?)?(?: ?(?:hp|HP)\b)?\**"
_FIGURES = rf"(?:{_FIGURE}{_REMARK}(?:(?:,| or| to|, or) {_FIGURE}{_REMARK})*|{_NONE})"
_ATTACK = rf"(?:{_FIGURE}|[A-Z][a-z]+)(?: (?!or |and )[a-z]+)*{_REMARK}"
# One creature's share of a line, where only spaces part the columns, as in text from a PDF.
_SHARES = {
    field: re.compile(pattern)
    for field, pattern in {
        **dict.fromkeys(("ac", "hd", "hp", "thac0", "xp", "damage", "resistance"), _FIGURES),
        "morale": rf"(?:[A-Z][a-z.]+ ?\([^()]*\)|{_FIGURES}|[A-Z][a-z]+)",
        "size": rf"[A-Z][a-z]*(?:(?:-| to | or )[A-Za-z]+)?{_REMARK}",
        "move": rf"(?:[\d’'\"]+(?: ?ft)?{_REMARK}(?: [a-z]+)?{_REMARK}(?:[,;] (?:[A-Z][a-z] )?)?)+|{_NONE}",
        "attacks": rf"{_ATTACK}(?:(?:[,;]|,? and|,? or) (?:{_ATTACK}|[a-z ]+{_REMARK}))*",
    }.items()
}
_LONGEST = 600  # characters of a line that is parted by its spaces


class LabelRow(NamedTuple):
    field: str
    cells: list[str]  # after the label. Lines that continue a cell are joined to it


def columns_of(rows: list[LabelRow], headers: list[list[str]]) -> list[BlockColumn]:
    vital = [row for row in rows if row.field in ("ac", "hd", "hp", "thac0")]
    count = max(max((index + 1 for index, cell in enumerate(row.cells) if cell), default=1) for row in vital)
    spaced = count == 1
    if spaced:
        voters = [*vital, *(row for row in rows if row.field in ("size", "morale") and row.cells)]
        counts = [len(_shares(row.field, row.cells[0])) for row in voters if row.cells]
        count = max(
            [1, *(each for each in counts if counts.count(each) > 1 and each in counts[: len(vital)])]
        )
    if count == 1:
        header = "\t".join(filter(None, headers[0])) if len(headers) == 1 else _names(headers, 1)[0][0]
        return [BlockColumn([(row.field, " ".join(row.cells)) for row in rows], header)]
    parted = [(row.field, _by_spaces(row, count) if spaced else _by_cells(row, count)) for row in rows]
    names, sure = _names([row.cells for row in rows if row.field == "name"] or headers, count)
    unsplit = frozenset([field for field, cells in parted if cells is None] + ["name"] * (not sure))
    return [
        BlockColumn(
            [(field, cells[index]) for field, cells in parted if cells and field != "name"], name, unsplit
        )
        for index, name in enumerate(names)
    ]


def _by_cells(row: LabelRow, count: int) -> list[str] | None:
    """A value that is written only once holds for all."""
    if len(row.cells) == 1:
        return row.cells * count
    return row.cells[:count] if len(row.cells) >= count else None


def _shares(field: str, value: str) -> list[str]:
    """Empty, unless the shares make up the whole line."""
    gaps = re.split(r" {2,}", value.strip())
    if len(gaps) > 1 and "\n" not in value and field != "ac":
        return gaps
    text = " ".join(value[:_LONGEST].split()).strip(":*_ ")
    share = _SHARES.get(field)
    return [each.strip() for each in share.findall(text)] if share and not share.sub("", text).strip() else []


def _by_spaces(row: LabelRow, count: int) -> list[str] | None:
    shares, words = _shares(row.field, row.cells[0]), row.cells[0].split()
    if len(shares) in (1, count):
        return shares * (count // len(shares))
    each = words[: len(words) // count]
    return [" ".join(each)] * count if each * count == words else None


def _names(headers: list[list[str]], count: int) -> tuple[list[str], bool]:
    """Header rows are joined by column. False if it is not certain where one name ends."""
    if len(headers) == 1 and len(headers[0]) == 1 < count:
        line = headers[0][0].strip("#*_ ")
        parts = re.split(r" {2,}", line) if "  " in line else line.split()
        size, left_over = divmod(len(parts), count)
        if left_over or not size:
            return [""] * count, False
        return [" ".join(parts[index * size : (index + 1) * size]) for index in range(count)], size == 1
    # The corner is empty, and is lost if the copying began at the first name.
    rows = [row if len(row) == count and row[0] else row[1:] for row in headers]
    names = [_join_lines(list(filter(None, column))) for column in zip_longest(*rows, fillvalue="")]
    return (names + [""] * count)[:count], True


def _join_lines(lines: list[str]) -> str:
    """`Stego-⏎saurus` is one word."""
    text = re.sub(r"-\s+(?=[a-z])", "", "\n".join(lines))
    return re.sub(r"(?<=[-/])\n", "", text).replace("\n", " ")
