"""The entry line: short commands such as `br 6` and `1-5 asleep 15`, read into edits."""

from .completion import completions
from .entries import Order, read_entry

__all__ = ["Order", "completions", "read_entry"]
