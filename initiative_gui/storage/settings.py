"""What the program remembers between starts."""

import msgspec

from ..model.rules import Rules


class Settings(msgspec.Struct, omit_defaults=True):
    window: bytes = b""
    theme: str = "system"  # or light, or dark
    text_size: int = 100  # percent
    rules: Rules | None = None  # the last that were used
    recent: list[str] = []  # session files, newest first
