"""Regular expressions that are compiled when first used. Most are not wanted until the GM types."""

import re
from collections.abc import Iterator
from typing import cast


class _Waiting:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        """Asked only once for each of a pattern's methods."""
        setattr(self, name, found := getattr(re.compile(self._source, self._flags), name))
        return found


_all: list[re.Pattern[str]] = []


def regex(source: str, flags: int = 0) -> re.Pattern[str]:
    """In place of `re.compile`, at the top of a module."""
    _all.append(pattern := cast(re.Pattern[str], _Waiting(source, flags)))
    return pattern


def compile_patterns() -> Iterator[object]:
    """One at each step."""
    return (pattern.match for pattern in _all)
