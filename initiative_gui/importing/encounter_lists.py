"""An encounter as note-taking programs list it: `creatures:`, and under it lines such as `- 4: Kobold`."""

import re
from collections.abc import Iterator

from .draft import Draft, check_creatures

_LIST = re.compile(r"^creatures: *((?:\n *- .*)+)", re.M)
# `- Ogre`, `- 1d4: Kobold`, `- 2: [[Goblin]]`, `- 3: Goblin, 7, 15`, where 7 is hit points and 15 the AC
_ENTRY = re.compile(
    r" *- +(?:([\dd+]{1,8}): *)?[\[\"' ]*([^\W\d][^,:\]\"]*)[\]\"]*(?:, *(\d+))?(?:, *(-?\d+))?[^:]*"
)


def find_encounter_lists(text: str) -> Iterator[tuple[int, int, list[Draft]]]:
    """Where each starts and ends, and its creatures, whose places are left blank."""
    for found in _LIST.finditer(text):
        entries = [_ENTRY.fullmatch(line) for line in found[1].split("\n")[1:]]
        check_creatures(len(entries))
        if all(entries):
            cells = (
                dict(zip(("count", "name", "hp", "ac"), each.groups(""), strict=True))
                for each in entries
                if each
            )
            yield found.start(), found.end(), [Draft("", each) for each in cells]
