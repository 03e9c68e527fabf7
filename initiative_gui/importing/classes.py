"""A character's class and level, as modules write them: `F3`, `Ftr4/MU5`, `F/M 7/7`, `7th-level fighter`."""

import re
from typing import NamedTuple

from .vocabulary import vocabulary

_NAMES = {name.casefold(): name for name in vocabulary().classes} | {
    short.casefold(): name for name, shorts in vocabulary().classes.items() for short in shorts
}
_IN_FULL = "(?i:{})".format(
    "|".join(sorted(vocabulary().classes, key=len, reverse=True)).replace("-", "[- ]")
)
_SHORT = "|".join(
    sorted((each for shorts in vocabulary().classes.values() for each in shorts), key=len, reverse=True)
)
_CLASS = rf"(?:{_IN_FULL}|{_SHORT})"
_LEVELS = r"\d\d?(?:/\d\d?){0,2}"
_ORDINAL = r"\d\d?(?:st|nd|rd|th)"
_RACE = r"(?:[A-Za-z-]+ ){0,3}?"
_NAMED = rf"{_IN_FULL}(?:/{_IN_FULL}){{0,2}}"
_FORMS = re.compile(
    rf"(?<![\w-])(?:{_ORDINAL}(?:/{_ORDINAL}){{0,2}}[- ](?i:level|lvl) {_RACE}{_NAMED}(?=s?\b)"
    rf"|(?i:level|lvl?) ?{_LEVELS} {_RACE}{_NAMED}\b"
    rf"|(?:{_NAMED}:?|{_CLASS}(?:/{_CLASS}){{1,2}}) (?:(?i:level) )?{_LEVELS}(?![\w+/-])"
    rf"|{_CLASS}\d\d?(?:/{_CLASS}\d\d?){{0,2}}(?=[;,:)]|$))"
)


class ClassAndLevel(NamedTuple):
    name: str  # `Fighter/Mage`
    level: str  # `7/7`
    start: int  # where it stands in the text


def find_class(text: str) -> ClassAndLevel | None:
    if not (found := _FORMS.search(text)):
        return None
    names = re.findall(rf"(?<![A-Za-z]){_CLASS}(?![A-Za-z])", found[0])
    return ClassAndLevel(
        "/".join(_NAMES.get(name.casefold().replace(" ", "-"), name) for name in names),
        "/".join(re.findall(r"\d+", found[0])),
        found.start(),
    )
