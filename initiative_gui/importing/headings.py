"""Who a stat block is about, from the words before it: `Bog Lurkers (3):`, `There are 4 raiders`."""

import re
from typing import NamedTuple

from ..model.catalogue.monsters import find_monster
from ..model.catalogue.tables import Catalogue
from ..model.state import limits
from .vocabulary import vocabulary

_NUMBERS = vocabulary().numbers
_NUMBER = "|".join(sorted(_NUMBERS, key=len, reverse=True))
_COUNT = rf"\d{{0,3}}d\d{{1,3}}(?:\+\d{{1,3}})?|\d{{1,5}}(?:[-–]\d{{1,3}})?|(?:{_NUMBER})(?:-(?:{_NUMBER}))?"
_WORDS = r"(?:\d(?:st|nd|rd|th)\S* )?[^\W\d][^\s,:]*(?: [^\s,:\d]+){0,7}"
_COUNT_AFTER = re.compile(rf" ?(?:[(\[][x×]?({_COUNT})(?: [^()]*)?[)\]]| [x×] ?(\d{{1,5}}))$", re.I)
_COUNT_BEFORE = re.compile(
    rf"(?<![\w.+-])(?<!room )(?<!level )(?<!area )\(?({_COUNT})\)?(?: ?[x×])? ({_WORDS})$", re.I
)
_COUNT_FIRST = re.compile(rf"\(?({_COUNT})\)?(?: ?[x×])? ([^\W\d].*)", re.I)
# What a number counts when it is not the block's creatures: `200 gp guarded by a mimic`.
_NOT_COUNTED = re.compile(
    r"(?:[cseg]p|pp|rounds?|turns?|hours?|feet|foot|ft|yards?)\b|(?!.* with ).* (?:by|and) (?:an?|the) "
)
_AFTER_ARTICLE = re.compile(rf".*\b(?:an?|the) ({_WORDS})$", re.I)
_BEYOND_NAME = re.compile(r" (?:with|armed|wielding|led|who|are|is|stands?|waits?|lurks?|hides?|here)\b.*")
_LEAD_IN = re.compile(r"(?:an?|the|in|on|at|inside|here|there|behind|if|when) ", re.I)
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!Sgt)(?<!Capt)[.!?;] |: ")
_CAPITALISED = r"[A-ZÀ-Þ][a-zß-ÿ'’-]+"
_HALF_NAME = re.compile(
    rf"(?:^ ?|(?<=[a-z.!?] ))(?:{_CAPITALISED} ){{0,2}}({_CAPITALISED})(?: of)?(?: the)?$"
)
# A Markdown heading, `The Mill`, `12. Mill`, or a line in bold.
_TITLE = re.compile(r"\s*(?:#|The |\d+\w?[.:)] |\*\*.*\*\*\s*$)")
_DESCRIBED = re.compile(
    r"^([#* ]*[A-Z][^\n.:;!?]{1,30})\n+[*_]*[A-Z][^\n]*(?:\n[^\n]+){0,4}?[.!][*_ ]*\n\W*\Z", re.M
)
_LONGEST = 5  # words in a name that is no guess


class Heading(NamedTuple):
    name: str = ""
    how_many: str = ""
    sure: bool = False


def heading_start(before: str) -> int:
    """Where the heading starts in the text before a block: its last line, and any that wraps onto it."""
    if described := _above_description(before):
        return described.start()
    lines = re.sub(r"[\W_]+$", "", before).split("\n")
    taken = [lines.pop()]
    while lines and len(taken) < 8 and _wraps(_plain(lines[-1]), _plain(" ".join(taken))):
        taken.insert(0, lines.pop())
    if lines and (half := _first_half(lines[-1], before[sum(len(line) + 1 for line in lines) :])):
        lines[-1] = lines[-1][: half.start()]
        return len("\n".join(lines))
    return sum(len(line) + 1 for line in lines)


def _above_description(before: str) -> re.Match[str] | None:
    """A name on a line of its own, with a sentence or two between it and the statistics."""
    found = None
    while match := _DESCRIBED.search(before, found.end(1) if found else 0):
        found = match
    words = _plain(found[1]).lower().split() if found else []
    return found if 0 < len(words) < _LONGEST and words[-1] not in vocabulary().no_names else None


def _first_half(line: str, heading: str) -> re.Match[str] | None:
    """The words that end a line, if they seem to start the name on the next: `Bog⏎Lurkers (3):`."""
    on_its_own = re.fullmatch(r"[^\n:(]+\s[^\n:(]+\n\W*", heading)
    if on_its_own or not heading[:1].isupper() or _TITLE.match(line) or _COUNT_FIRST.match(heading):
        return None
    half = _HALF_NAME.search(line.rstrip())
    if not half or half[1].lower() in vocabulary().no_names or _LEAD_IN.match(heading):
        return None
    # `Goblins⏎Goblin chief:` is a title and a name.
    return None if half[1].removesuffix("s") in heading else half


def _wraps(line: str, following: str) -> bool:
    if not line or line[-1] in ".!?:":
        return False
    ends_in_count = re.search(rf"(?:^|(?<![A-Za-z])[a-z]+ )(?:{_COUNT})[x×]?(?: [^\W\d]+){{0,2}}$", line)
    unfinished = re.search(r",$| -$| LV\d", line) or not re.match(r"[^\Wa-z]\S*\s*\S*[^\W\d]", following)
    return bool(unfinished or (ends_in_count and not re.search(r"^\d|\(\d", following)))


def _plain(text: str) -> str:
    return " ".join(re.sub(r"[*_#>‡†`|•]", "", text).split())


def read_heading(text: str, catalogue: Catalogue) -> Heading:
    if described := _above_description(text):
        return _read_line(described[1], catalogue)._replace(sure=False)
    whole = re.sub(r"(?<![\w-])(?![Hh]alf)([^\W\d]+)- ?\n(?=[a-z])", r"\1", text)  # `Hobgob-⏎lins`
    heading = _read_line(re.sub(r"(?<=\w)- ?\n", "-", whole), catalogue)
    # The first line may have been a title, and the hyphen a part of the name.
    joined = whole != text or re.match(r"[^\d\n,]*[a-z] ?\n[A-Z]", text)
    return heading._replace(sure=False) if joined and not find_monster(catalogue, heading.name) else heading


def _read_line(text: str, catalogue: Catalogue) -> Heading:
    text = _plain(text).strip(" :;,.=([-–—")
    count = ""
    if after := _COUNT_AFTER.search(text):
        count, text = after[1] or after[2], text[: after.start()]
    sentence = _SENTENCE_END.split(text)[-1].strip(" ,")
    parts = re.split(r", | [-–—] ", sentence)
    first = _BEYOND_NAME.sub("", parts[0])
    before = _COUNT_BEFORE.search(sentence) or _COUNT_FIRST.fullmatch(first)
    if not count and before and not _NOT_COUNTED.match(before[2]):
        count, name = before[1], before[2]
    elif len(parts) == 2 and (find_monster(catalogue, sentence) or (count and " " not in parts[1])):
        name = f"{parts[1]} {parts[0]}"
    elif len(first.split()) <= _LONGEST and first[:1].isupper() and not _LEAD_IN.match(first):
        name = first
    elif described := _AFTER_ARTICLE.match(parts[-1]):
        name = described[1]
    else:
        name = " ".join(parts[-1].split()[-_LONGEST:])
    name = re.sub(r"^(?:and|or|plus) ", "", _BEYOND_NAME.sub("", name))[: limits.NAME_LENGTH]
    if not re.search(r"[^\W\d]", name):
        return Heading()
    if spelled := sum(_NUMBERS.get(word, 0) for word in count.lower().split("-")):
        count = str(spelled)
    short = len(name.split()) < _LONGEST and not (count and re.search(r"(?<!of) (?:an?|the) ", name))
    sure = short and (bool(count) or len(sentence.split()) <= _LONGEST or name == first)
    return Heading(name[0].upper() + name[1:], count, sure)
