"""Lining a table up in a terminal."""

from collections.abc import Sequence


def in_columns(lines: Sequence[Sequence[str]], gap: str) -> str:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(gap.join(map(str.ljust, line, widths)).rstrip() for line in lines)
