"""The window, with a folder or module for each area of it."""

import builtins

import PySide6  # noqa: F401

# From here on PySide would read the source of every module that is imported, to look for its optional
# `__feature__` spellings. None is used, and the search takes a twentieth of the time to start.
# The name is PySide's own and undocumented, so a version without it only starts slower.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
