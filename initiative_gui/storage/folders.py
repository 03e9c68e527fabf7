"""Where the program keeps the GM's things."""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple

import platformdirs

from .. import PROGRAM_NAME
from .disk import real_path


class Folders(NamedTuple):
    config: Path
    data: Path

    @property
    def settings_file(self) -> Path:
        return self.config / "settings.json"

    @property
    def library_file(self) -> Path:
        return self.data / "library.json"

    @property
    def fault_log(self) -> Path:
        return self.data / "faults.log"

    @property
    def unnamed_sessions(self) -> Path:
        return self.data / "sessions"

    @property
    def backups(self) -> Path:
        return self.data / "backups"

    @property
    def locks(self) -> Path:
        return self.data / "locks"

    def is_unnamed(self, session_file: Path) -> bool:
        return session_file.parent == real_path(self.unnamed_sessions)


def key_for(path: Path) -> str:
    """A short name that stands for one file, among the backups and the locks."""
    digest = hashlib.sha256(os.fsencode(os.path.normcase(path))).hexdigest()
    return f"{path.stem[:40]}-{digest[:12]}"


def user_folders() -> Folders:
    return Folders(
        platformdirs.user_config_path(PROGRAM_NAME, appauthor=False),
        platformdirs.user_data_path(PROGRAM_NAME, appauthor=False),
    )
