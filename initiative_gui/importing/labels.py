"""Finding stat blocks in running text by their labels, since their punctuation cannot be relied on.

Every pattern here either scans the text once or looks at a bounded stretch, so that time stays linear.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, pairwise
from typing import NamedTuple

from .blocks import TELLING, VITAL, WORDY, Block, BlockColumn, is_block
from .draft import check_creatures
from .vocabulary import vocabulary

FAR = 400  # characters without a label, after which a block has ended

_BETWEEN = r"(?:\.(?=\s?\d)|(?!\n\n)[\s:=*_|]){0,80}+"
# After a colon anything may follow, such as "Armor Class: see below".
_COLON = r"[*_]{0,2}:[\s*_|]{0,80}+"
_NUMBER = r"(?=\d|(?-i:[lO][\dlO]*\b))"  # a scanner makes l of 1, and O of 0
_DASH = r"(?:[-−–] ?(?=\d))?"  # a minus, or only punctuation
# What must follow a label, so that "damage" or "move" in a sentence is none.
_FOLLOWED_BY = {
    "name": r"(?:(?<=[:\t])|(?<=[:|* ] ))(?=\w)",
    "ac": rf"(?:{_NUMBER}|(?=--|—|n/a))",
    "hd": rf"(?:{_NUMBER}|(?=[½¼]|d\d))",
    "hp": _NUMBER,
    "thac0": _NUMBER,
    "move": r"(?=\(?\d|(?:fl|sw|br|cl)\w{0,3}\s?\d|nil)",
    "attacks": rf"(?:{_NUMBER}|(?=½|\+\d|nil)|(?<=t[kt] )|(?<=tks ))",
    "damage": (
        r"(?!\d\d?[,;]?\s*(?:c|co|con|w)\s*\d)"  # a D before a C or a W is a Dexterity or a saving throw
        r"(?!(?<=damage )(?:from|every|each|up to|to|on|if|when|against|and)\b)"  # `2d6 damage from fire`
        r"(?=[\w+(])"
    ),
    "speed": r"(?=\d)",
    "size": r"(?=(?:[tsmlhg]|tiny|small|man|medium|large|huge|gargantuan)\b)",
    "xp": r"(?=\d|[A-Z]{1,4}/\d)",
}
_OPENERS = ("ac", "hd", "hp", "thac0", "move")

# The text before an opening label is a heading if it has a line of its own, or ends in a colon or a bracket.
_OWN_LINE = re.compile(r"\n[^\w\n]*(?:\d\S* +\W*)?[A-Z][^\n:;]*\n\W*$|\n\s*\n[^:]*[^\W\d][^:]*$")
_INTRODUCES = re.compile(r"[^\W\d]{2}[^\n;]{0,16}\s*[:(\[—][\s*_]*$")
_STARTS_LINE = re.compile(r"\n[^\w\n]*(?:\d\S* +\W*)?[A-Z][a-z][^\n:;]*$")
_STOP = re.compile(
    r"(?<![,/(+-])(?<! or)\n(?![a-z(]|\d+[,;.)]|\d* ?[☐□]|[,;/]|[-+] ?\d+\b(?! [A-Z][a-z]))"  # unless wrapped
    r"|\n(?=\n|\*\*|#+ )|(?<=\.)\s+(?=[A-Z\d])"  # a paragraph or a sentence
    # The next block's heading: `Ogre:`, `2 wolves (`, `Zombies (3)`
    r"|(?:(?<=[;,]\s)\d+\s[A-Za-z]|[A-Z])[a-z]{2,}(?: [A-Za-z]+){0,3}(?:\s\(\w+\))?\s*[:(]\s*$"
    r"|(?<=\d )[A-Z][a-z]{2,}(?: [A-Za-z]+){0,3}\s\(\d+\)\s$"
)
# `(3 HD, 14 hp each`. Anywhere but in a list of statistics, it is a remark: `regains 3 hp`.
_FIGURE_FIRST = re.compile(
    r"(?:(?<=[\d)\]D][,;]\s)|(?:(?<=\()|(?<=:\s))(?=\S{1,8}\s?HD[,;]))"
    r"(\d{1,3}(?:[-+/]\d)?)(\s?)(HD|hp|HP)(?=[,;)]| each|\.?$(?!\n\d))",
    re.M,
)
# `AC6/2HD/18THAC0`
_FIGURE_TOUCHING = re.compile(r"(?<=[/(])(\d{1,3}(?:[-+]\d)?)(HD|AC|THAC0|hp|HP|ML)(?=[/,;)])")
_HOW_MANY_HERE = re.compile(r"There (?:are|is) \w+ (?:in this \w+|here|of them)\W*$")
_UNKNOWN_LABEL = re.compile(r"(?:\n|[;|] ?)[*_]*(?:[#A-Z][A-Za-z ]{1,20}[*_]*:|[A-Z]{4,} (?=[A-Z\d]))")
_VERB = re.compile(r"\b(?:is|are|has|have|of|to|hit|an?|as|at|gives?)\s$")
_IN_MID_VALUE = re.compile(r"(?<![;|\n])(?<![;|] )[a-z][a-z ]*+(?!:)")
_LONGEST_REMARK = 120
_OPEN_BRACKET = re.compile(r"\([^()]*$")
_CLOSE_BRACKET = re.compile(r"[^();]{0,80}\)")
_BREAK = re.compile(r"\n|[.!?]\s")


class Label(NamedTuple):
    field: str
    start: int
    end: int  # where its value starts


def _spelling(label: str) -> str:
    pattern = r"\s*".join(map(re.escape, label.split()))
    if label != label.lower():
        return f"(?-i:{pattern})"
    # A whole word in the middle of a sentence is prose: "they attack 3 rounds later".
    return f"(?-i:(?<![a-z] )|(?![a-z])){pattern}" if len(label) > 3 else pattern


def _initials(spellings: Iterable[str]) -> str:
    """A quick look ahead, which spares trying every label at every word."""
    return f"(?=[{re.escape(''.join(sorted({label[0] for label in spellings})))}])"


@cache
def _labels() -> re.Pattern[str]:
    def alternative(field: str, spellings: list[str]) -> str:
        label = "|".join(map(_spelling, sorted(spellings, key=len, reverse=True)))
        follows = _FOLLOWED_BY.get(field, r"(?=[\w+(])")
        value = "" if field in WORDY else f"{_BETWEEN}(?={_DASH}{follows})"
        if field not in ("name", "damage", *WORDY):
            value = rf"(?:{_COLON}|{value})"
        return rf"{_initials(spellings)}(?P<{field}>(?:{label})(?![a-z'’]){value})"

    fields = vocabulary().labels
    any_initial = _initials(chain(*fields.values()))
    any_field = "|".join(map(alternative, fields, fields.values()))
    return re.compile(rf"(?<![^\W_]){any_initial}(?:{any_field})", re.I)


def _find_labels(text: str) -> Iterator[Label]:
    """But for those in a remark on the value before: `SA venom (save at -1)`."""
    value_start = remark_end = -FAR
    in_words = False
    for match in _labels().finditer(text):
        label = Label(match.lastgroup or "", match.start(), match.end())
        if label.start - value_start < _LONGEST_REMARK and label.start > remark_end:
            before = _OPEN_BRACKET.search(text, value_start, label.start)
            after = before and _CLOSE_BRACKET.match(text, label.start)
            # `2 wolves (AC 7, HD 3)` is a block, and `HD 3 (hp 14)` gives the hit points.
            if before and after and not is_block(_fields_among(text[before.start() : after.end()])):
                remark_end = after.end()
        if in_words and label.field in WORDY and _IN_MID_VALUE.match(text, label.start):
            continue  # `Special: +2 on saves vs. spells`
        if label.start >= remark_end or (label.field == "hp" and text[label.start - 1] in "(["):
            value_start, in_words = label.end, label.field in WORDY
            yield label


def _fields_among(text: str) -> set[str]:
    return {match.lastgroup or "" for match in _labels().finditer(text)}


def fields_in(text: str) -> set[str]:
    """Those whose labels stand in the text, outside its remarks."""
    return _fields_among(re.sub(r"\([^()]*\)", "", text))


def _is_creature(text: str, group: list[Label]) -> bool:
    """Its statistics must stand in a list. A sentence that mentions two of them is no creature."""
    telling = [label for label in group if label.field in TELLING]
    if not is_block({label.field for label in telling}):
        return False
    figures = sum(bool(re.search(r"[\d½¼]", text[label.end : label.end + 12])) for label in telling)
    in_sentence = _VERB.search(text, max(0, group[0].start - 10), group[0].start)
    gaps = (re.sub(r"\([^()]*\)", "", text[one.end : other.start]) for one, other in pairwise(group))
    listed = sum(
        len(re.findall(r"\b[a-z]{2,}\b", gap)) < 3 and not re.search(r"[a-z] $", gap) for gap in gaps
    )
    return len(telling) > 4 or (figures > (2 if in_sentence else 1) and 2 * listed >= len(telling) - 1)


def _groups(text: str) -> Iterator[tuple[list[Label], bool]]:
    """Runs of labels, and whether each was cut off only because a label came again."""
    group: list[Label] = []
    fields: set[str] = set()
    repeated, depth = False, 0
    for label in _find_labels(text):
        gap = text[group[-1].end : label.start] if group else ""
        closed = depth > 0 and _closing(gap, depth) is not None
        new = not group or closed or len(gap) > FAR or _is_heading(gap, label, fields)
        again = label.field in _OPENERS and label.field in fields and is_block(fields)
        if new or (again and not gap.rstrip().endswith("(")):
            if group:
                yield group, repeated
            group, fields, repeated, depth = [], set(), not new, int(_bracket_before(text, label) is not None)
        elif depth:
            depth += gap.count("(") - gap.count(")")
        group.append(label)
        fields.add(label.field)
    if group:
        yield group, repeated


def _is_heading(gap: str, label: Label, fields: set[str]) -> bool:
    if label.field == "name":
        return True
    if label.field not in (*_OPENERS, *WORDY):
        return False
    if label.field == "hp" and "hp" not in fields and _HOW_MANY_HERE.search(gap):
        return False
    if _OWN_LINE.search(gap):
        return label.field not in WORDY or "\n\n" in gap or "xp" in fields
    unfinished = bool(fields & VITAL) and not is_block(fields) and not _BREAK.search(gap)
    if _INTRODUCES.search(gap[-60:]):
        return not unfinished
    return bool(_STARTS_LINE.search(gap)) and (label.field in fields or not fields & VITAL)


def _bracket_before(text: str, label: Label) -> int | None:
    """Where the bracket opens that a block stands in: `(AC 6`, `(F3; AC 4`."""
    start = max(0, label.start - 40)
    bracket = re.search(r"\((?:\s*|[^()\d:][^():]*)$", text[start : label.start])
    return start + bracket.start() if bracket else None


def _closing(text: str, depth: int) -> int | None:
    for bracket in re.finditer(r"[()]", text):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return bracket.start()
    return None


def find_blocks(text: str) -> Iterator[Block]:
    text = _FIGURE_FIRST.sub(r"\3\2\1", text)  # of the same length, so that positions hold
    text = _FIGURE_TOUCHING.sub(r"\2\1", text)
    found: list[list[Label]] = []
    follows_block = False
    for group, repeated in _groups(text):
        if _is_creature(text, group) and not (repeated and follows_block and _is_tail(group)):
            found.append(group)
            check_creatures(len(found))
            follows_block = True
        elif repeated and follows_block:
            found[-1] += group
        else:
            follows_block = False
    for group, following in zip(found, [*found[1:], None], strict=False):
        yield _block(text, group, following[0].start if following else len(text))


def _is_tail(group: list[Label]) -> bool:
    """The rest of a block, after a remark such as `SD AC 2 against missiles`."""
    return (
        sum(label.field in VITAL for label in group) < 2
        and group[0].field == "ac"
        and not any(label.field in ("thac0", "attacks", "damage") for label in group)
    )


def _block(text: str, group: list[Label], limit: int) -> Block:
    opening, last = _bracket_before(text, group[0]), group[-1].end
    rest = text[last : min(limit, last + FAR)]
    inside = text[group[0].start : last]
    closing = None if opening is None else _closing(rest, max(1, 1 + inside.count("(") - inside.count(")")))
    if closing is not None and "\n\n" not in rest[:closing]:
        value_end, end = last + closing, last + closing + 1
    else:
        stop = _STOP.search(rest)
        value_end = end = last + (stop.start() if stop else len(rest))
    ends = (*(label.start for label in group[1:]), value_end)
    values = [
        (label.field, _value(text[label.end : until])) for label, until in zip(group, ends, strict=True)
    ]
    return Block(group[0].start if opening is None else opening, end, [BlockColumn(values)])


def _value(text: str) -> str:
    """An unknown label, at the start of a line or of an item in the list, ends the value before it."""
    return _UNKNOWN_LABEL.split(text, 1)[0]
