"""The entry line: short commands such as `br 6` and `1-5 asleep 15`, read into edits."""

from .completion import completions
from .entries import ParsedEntry, read_entry

__all__ = ["ParsedEntry", "completions", "read_entry"]
