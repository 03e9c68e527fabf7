"""A session file from format 1 to format 2. `session_parts` has the walks through its JSON."""

from .session_parts import Json


def upgrade(document: Json) -> None:
    """A new field whose default is right for an old fight needs nothing here."""
