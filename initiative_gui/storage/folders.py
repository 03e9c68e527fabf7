"""Where the program keeps the GM's things."""

from pathlib import Path
from typing import NamedTuple

import platformdirs

from .. import PROGRAM_NAME


class Folders(NamedTuple):
    config: Path
    data: Path

    @property
    def settings_file(self) -> Path:
        return self.config / "settings.json"

    @property
    def library_file(self) -> Path:
        return self.data / "library.json"


def user_folders() -> Folders:
    return Folders(
        platformdirs.user_config_path(PROGRAM_NAME, appauthor=False),
        platformdirs.user_data_path(PROGRAM_NAME, appauthor=False),
    )
