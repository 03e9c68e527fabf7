"""Finding blocks with a label to a line, as monster manuals have them.

The page is read as a grid first: the first cell is the label, and a blank one continues the row above.
So nothing inside a value, such as the HD of `THAC0: 4 HD: 17`, can start a statistic or a creature.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, zip_longest
from typing import NamedTuple

from .blocks import TELLING, WORDY, Block, is_block
from .grids import cells_of_line
from .labels import fields_in
from .side_by_side import LabelRow, columns_of
from .vocabulary import key, vocabulary

_MOST_WRAPPED = 12  # lines of one value
_MOST_ROWS = 200
_LONGEST_WRAP = 80  # characters
_FULL_BLOCK = 8  # known labels
_MARKUP = r"[-*_>•+ ]{0,8}+"
_BEFORE_COLON = re.compile(
    rf"{_MARKUP}([#%]? ?[^\W\d][^\W\d0 ]*0?(?:[ ./'’&-]{{1,2}}[^\W\d]+){{0,3}})[*_ .]{{0,3}}:"
)
_IN_CAPITALS = re.compile(r"[A-Z][A-Z./]{2,}(?: [A-Z./]{2,}){0,2} (?=\d|[A-Z]?[a-z])")
_SENTENCE = re.compile(r"\s*#|[^\w\n]*[A-Z]\S* (?:\S+ +){5}|.*[a-z]{2}[.!]\W*$")
_TITLE = re.compile(r"[*_]*[A-Z][^\d:;]{2,40}")


class _PageLine(NamedTuple):
    start: int
    text: str
    cells: list[str]  # none, unless tabs or bars part it
    field: str = ""  # blank with no label, and "unknown" for one that is not in the vocabulary
    label: str = ""
    value: str = ""  # where there are no cells

    @property
    def is_blank(self) -> bool:
        return not any(self.cells) if self.cells else not re.search(r"[^\s|:+=-]", self.text)

    @property
    def is_known(self) -> bool:
        return self.field not in ("", "unknown")


@cache
def _fields() -> dict[str, str]:
    return {key(label): field for field, labels in vocabulary().labels.items() for label in labels}


@cache
def _known_label() -> re.Pattern[str]:
    labels = sorted(
        (each for labels in vocabulary().labels.values() for each in labels), key=len, reverse=True
    )
    spelled = (" ?".join(map(re.escape, label.split())) for label in labels if len(label) > 1)
    return re.compile(rf"{_MARKUP}(?=[A-Z#%]|h[pd]|ac)((?i:{'|'.join(spelled)}))(?![^\W\d_]|['’/-][^\W\d])")


def _label_of(text: str) -> tuple[str, str, str]:
    """The field, the label's key, and the rest of the text."""
    colon, known = _BEFORE_COLON.match(text), _known_label().match(text)
    if colon and key(colon[1]) in _fields():
        return _fields()[key(colon[1])], key(colon[1]), text[colon.end() :]
    # `Damage Reduction:` is a label of its own, but `MORALE Varies by size:` is not.
    if known and not colon and known[1].istitle() and _fields().get(key(known[1])) in ("special", "spells"):
        return "", "", text  # a heading in the prose, such as `Special Attacks`
    if known and (not colon or (known[1].isupper() and not colon[1].isupper())):
        return _fields().get(key(known[1]), "unknown"), key(known[1]), text[known.end() :]
    unknown = colon or _IN_CAPITALS.match(text)
    return (
        ("unknown", "", text[unknown.end() :])
        if unknown and text[unknown.end() :].strip("*_ ")
        else ("", "", text)
    )


def _read_line(start: int, text: str) -> _PageLine:
    cells = cells_of_line(text)
    if not cells or (len(cells) == 2 and not cells[0] and _label_of(cells[1])[0] in TELLING):
        return _PageLine(start, text, [], *_label_of(text.strip()))
    if not cells[0]:
        return _PageLine(start, text, cells)
    field, label, rest = _label_of(cells[0] + ":" * (":" not in cells[0]))
    if re.search(r"\d", rest) or sum(_fields().get(key(cell[:30])) in TELLING for cell in cells[1:]):
        return _PageLine(start, text, [], *_label_of(text.strip()))  # `AC 5 | HD 3`
    return _PageLine(start, text, cells, field or "unknown", label)


def find_label_rows(text: str) -> Iterator[Block]:
    # Only as far ahead as a block can reach, so that too long a text is refused before all of it is read.
    unread = (_read_line(line.start(), line[0]) for line in re.finditer(r"^.*$", text, re.M))
    lines = list(islice(unread, _MOST_ROWS))
    index = done = 0
    while index < len(lines):
        lines += islice(unread, max(0, index + 2 * _MOST_ROWS - len(lines)))
        if not lines[index].is_known:
            index += 1
            continue
        end = _end_of_run(lines, index)
        if _is_stacked(lines[index:end], lines[index - 1].text if index > done else ""):
            first = _first_label(lines, index, done)
            aligned = _tabs_only_align(lines[first:end])
            rows = _rows([_squeezed(line) if aligned else line for line in lines[first:end]])
            top = _top_of_header(lines, first, done)
            headers = [
                (_squeezed(line) if aligned else line).cells or [line.text]
                for line in lines[top:first]
                if not line.is_blank
            ]
            start = lines[top].start
            if not headers and first > done and len(columns_of(rows, [])) > 1:  # parted only by spaces
                above = next(
                    (each for each in lines[max(done, first - 2) : first][::-1] if not each.is_blank), None
                )
                headers, start = ([[above.text]], above.start) if above else ([], start)
            yield Block(
                start, lines[end - 1].start + len(lines[end - 1].text), columns_of(rows, headers), True
            )
            done = end
        index = end


def _end_of_run(lines: list[_PageLine], first: int) -> int:
    """Past the last line of the block whose first known label is on line `first`."""
    seen: set[str] = set()
    end = last_label = first
    before_title = None
    above = lines[first]  # the last line that is not blank
    for index in range(first, min(len(lines), first + _MOST_ROWS)):
        line, after_blank = lines[index], lines[index - 1].is_blank
        if line.is_blank:
            if index - last_label > 2 and above.cells:
                break
            continue
        if line.is_known:
            name = line.label if line.field in WORDY or line.field == "attacks" else line.field
            if name in seen or (line.field == "name" and seen & TELLING):
                return before_title or end
            seen.add(name)
            end, last_label = index + 1, index
        elif line.cells or line.field:
            if (after_blank and not line.field) or len(fields_in(line.value) & TELLING) > 1:
                break
            # After the last label, a row of words is the next table's header.
            if line.cells and end == index and re.search(r"[\d)]", line.text):
                end = index + 1
            last_label = index
        elif _is_unfinished(above.text, line.text) and (not after_blank or above.text.rstrip().endswith(",")):
            end = index + 1 if end == index else end
        elif (
            after_blank and _is_double_spaced(lines, first) and above.field and len(line.text) < _LONGEST_WRAP
        ):
            before_title = end
        elif after_blank or index - last_label > _MOST_WRAPPED or _SENTENCE.match(line.text):
            break
        elif _is_title(line.text):
            if not is_block(seen) and (line.text.isupper() or above.text.rstrip().endswith(".")):
                break
            before_title = end if is_block(seen) and len(seen) < _FULL_BLOCK else before_title
        above = line
    return end


def _is_double_spaced(lines: list[_PageLine], first: int) -> bool:
    return lines[first + 1].is_blank and not lines[first].cells


def _is_title(text: str) -> bool:
    """But not the first half of a label, such as `HIT⏎DICE`."""
    return bool(_TITLE.fullmatch(text.strip())) and not any(
        label.startswith(key(text)) for label in _fields()
    )


def _is_unfinished(line: str, following: str) -> bool:
    wraps = following[:1].islower() or re.match(
        r"\(|\d+ ?[☐□]|[\d+–-]{1,7} ?(?:HD|hp)\b[^:]{0,20}:", following
    )
    return bool(wraps or line.count("(") > line.count(")") or re.search(r"(?:[,/]| or| and) *$", line))


def _is_stacked(run: list[_PageLine], above: str) -> bool:
    """Not if it is a block in running text, some of whose lines happen to start with a label."""
    fields = {line.field for line in run}
    if not is_block(fields):
        return False
    figures = sum(
        line.field in TELLING and bool(re.search(r"[\d½¼]", line.value + "".join(line.cells[1:])))
        for line in run
    )
    if not figures and sum(bool(line.value.strip() or any(line.cells[1:])) for line in run) < _FULL_BLOCK:
        return False
    if sum(line.is_known and bool(line.cells) for line in run) > 1 or len(columns_of(_rows(run), [])) > 1:
        return True
    in_values = fields_in("\n".join(line.value for line in run if line.field in TELLING))
    punctuated = sum(line.text.rstrip().endswith((";", ",")) for line in run if line.field in TELLING)
    many = sum(line.is_known for line in run) > 5
    return not (in_values & TELLING) - fields and (
        many or (punctuated < 2 and not fields_in(above) & TELLING)
    )


def _first_label(lines: list[_PageLine], first: int, done: int) -> int:
    """Unknown labels may come before the first known one."""
    for index in range(first - 1, max(done, first - _MOST_WRAPPED) - 1, -1):
        line = lines[index]
        # In a table of two columns, a title differs from a label only in its punctuation.
        alike = index == first - 1 and len(line.cells) == 2 and ":" not in lines[first].text
        is_label = line.field and (
            not line.cells or line.cells[0].endswith(":") or (alike and "|" not in line.text)
        )
        if is_label and not _SENTENCE.match(line.value) and not fields_in(line.value) & TELLING:
            first = index
        elif not line.is_blank or line.cells:
            break
    return first


def _top_of_header(lines: list[_PageLine], first: int, done: int) -> int:
    if first - 2 >= done and not lines[first - 1].text.strip() and lines[first - 2].cells[:1] == [""]:
        first -= 1  # a blank line under the header
    top = first
    while top > max(done, first - 4) and (lines[top - 1].cells or "--" in lines[top - 1].text):
        if lines[top - 1].is_blank and "--" not in lines[top - 1].text and top < first:
            break
        top -= 1
    return top if any(any(line.cells) for line in lines[top:first]) else first


def _tabs_only_align(lines: list[_PageLine]) -> bool:
    """As in a word processor, where it takes one tab or several to reach the next column."""
    rows = [line.cells[1:] for line in lines if line.field in TELLING]
    used = {index for cells in rows for index, cell in enumerate(cells) if cell}
    return max(used, default=-1) >= max((sum(map(bool, cells)) for cells in rows), default=0)


def _squeezed(line: _PageLine) -> _PageLine:
    return line._replace(cells=line.cells[:1] + list(filter(None, line.cells[1:])))


def _rows(lines: list[_PageLine]) -> list[LabelRow]:
    rows: list[LabelRow] = []
    for line in lines:
        cells = line.cells[1:] or [line.value.strip()]
        if line.field:
            rows.append(LabelRow(line.field if line.is_known else "other", cells))
        elif not line.is_blank:
            pairs = zip_longest(rows[-1].cells, cells, fillvalue="")
            rows[-1] = rows[-1]._replace(cells=[f"{above}\n{below}".strip() for above, below in pairs])
    return rows
