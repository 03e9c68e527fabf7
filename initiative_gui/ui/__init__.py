"""The window, with a folder or module for each area of it."""

import builtins

import PySide6  # noqa: F401

# From here on PySide would read the source of every module that is imported, to look for its optional
# `__feature__` spellings. None is used, and the search takes a twentieth of the time to start.
builtins.__import__ = builtins.__orig_import__  # type: ignore[attr-defined]
