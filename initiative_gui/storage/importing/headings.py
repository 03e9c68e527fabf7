"""Who a stat block is about, from the words before it: `Bog Lurkers (3):`, `There are 4 raiders`."""

import re
from typing import NamedTuple

from ...model import limits
from ...model.catalogue import Catalogue
from ...model.monsters import find_monster

_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_COUNT = rf"\d{{0,3}}d\d{{1,3}}(?:\+\d{{1,3}})?|\d{{1,5}}(?:[-–]\d{{1,3}})?|{'|'.join(_NUMBERS)}"
_WORDS = r"(?:\d(?:st|nd|rd|th)\S* )?[^\W\d][^\s,:]*(?: [^\s,:\d]+){0,7}"
_COUNT_AFTER = re.compile(rf" ?(?:[(\[][x×]?({_COUNT})(?: [^()]*)?[)\]]| [x×] ?(\d{{1,5}}))$", re.I)
_COUNT_BEFORE = re.compile(
    rf"(?<![\w.+-])(?<!room )(?<!level )(?<!area )\(?({_COUNT})\)?(?: ?[x×])? ({_WORDS})$", re.I
)
_COUNT_FIRST = re.compile(rf"\(?({_COUNT})\)?(?: ?[x×])? ([^\W\d].*)", re.I)
_AFTER_ARTICLE = re.compile(rf".*\b(?:an?|the) ({_WORDS})$", re.I)
_BEYOND_NAME = re.compile(r" (?:with|armed|wielding|led|who|are|is|stands?|waits?|lurks?|hides?|here)\b.*")
_LEAD_IN = re.compile(r"(?:an?|the|in|on|at|inside|here|there|behind|if|when) ", re.I)
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!Sgt)(?<!Capt)[.!?;] |: ")
_LONGEST = 5  # words in a name that is no guess


class Heading(NamedTuple):
    name: str = ""
    how_many: str = ""
    sure: bool = False


def heading_start(before: str) -> int:
    """Where the heading starts in the text before a block: its last line, and any that wraps onto it."""
    lines = re.sub(r"[\W_]+$", "", before).split("\n")
    taken = [lines.pop()]
    while lines and len(taken) < 8 and _wraps(_plain(lines[-1]), _plain(" ".join(taken))):
        taken.insert(0, lines.pop())
    return sum(len(line) + 1 for line in lines)


def _wraps(line: str, following: str) -> bool:
    if not line or line[-1] in ".!?:":
        return False
    ends_in_count = re.search(rf"(?:^|(?<![A-Za-z])[a-z]+ )(?:{_COUNT})(?: [^\W\d]+){{0,2}}$", line)
    unfinished = re.search(r",$| -$| LV\d", line) or not re.match(r"[^\Wa-z]\S*\s*\S*[^\W\d]", following)
    return bool(unfinished or (ends_in_count and not re.search(r"^\d|\(\d", following)))


def _plain(text: str) -> str:
    return " ".join(re.sub(r"[*_#>‡†`|•]", "", text).split())


def read_heading(text: str, catalogue: Catalogue) -> Heading:
    text = _plain(text).strip(" :;,.=([-–—")
    count = ""
    if after := _COUNT_AFTER.search(text):
        count, text = after[1] or after[2], text[: after.start()]
    sentence = _SENTENCE_END.split(text)[-1].strip(" ,")
    parts = re.split(r", | [-–—] ", sentence)
    first = _BEYOND_NAME.sub("", parts[0])
    if not count and (before := _COUNT_BEFORE.search(sentence) or _COUNT_FIRST.fullmatch(first)):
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
    if count.lower() in _NUMBERS:
        count = str(_NUMBERS.index(count.lower()) + 1)
    sure = len(name.split()) < _LONGEST and (
        bool(count) or len(sentence.split()) <= _LONGEST or name == first
    )
    return Heading(name[0].upper() + name[1:], count, sure)
