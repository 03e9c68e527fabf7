"""What the program remembers between starts."""

from contextlib import suppress

import msgspec

from ..model.state.rules import Rules
from ..model.state.value import Refused
from .consistency import check_stored_rules
from .disk import set_aside, write_whole
from .folders import Folders
from .migrations import FORMAT, SETTINGS_STEPS, format_of, upgrade

THEMES = ("system", "light", "dark")
TEXT_SIZES = range(50, 301)


class Settings(msgspec.Struct, omit_defaults=True):
    window: bytes = b""
    theme: str = "system"
    text_size: int = 100  # percent
    rules: Rules | None = None  # the last that were used
    recent: list[str] = []  # session files, newest first

    def __post_init__(self) -> None:
        if self.theme not in THEMES or self.text_size not in TEXT_SIZES or "\0" in "".join(self.recent):
            raise ValueError("no such theme, text size or file")


def load_settings(folders: Folders) -> tuple[Settings, str]:
    """The settings, and a notice for the GM if damaged ones had to be set aside."""
    try:
        content = folders.settings_file.read_bytes()
        settings = msgspec.json.decode(upgrade(content, format_of(content), SETTINGS_STEPS), type=Settings)
    except (FileNotFoundError, NotADirectoryError):
        return Settings(), ""
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        notice = "The settings could not be read, so the standard ones are in use."
        with suppress(OSError):
            notice += f" The old file is kept as {set_aside(folders.settings_file)}."
        return Settings(), notice
    try:
        settings.rules = check_stored_rules(settings.rules)
    except Refused:
        settings.rules = None
    return settings, ""


def save_settings(folders: Folders, settings: Settings) -> None:
    """Settings are not worth interrupting a fight for, so a failure passes in silence."""
    with suppress(OSError, UnicodeError):
        folders.config.mkdir(parents=True, exist_ok=True)
        write_whole(
            folders.settings_file, msgspec.json.encode({"format": FORMAT, **msgspec.to_builtins(settings)})
        )
