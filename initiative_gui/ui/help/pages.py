"""The manual's pages: the Markdown files of docs/, whose README lists them."""

import re
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(str(files("initiative_manual")))
CONTENTS = FOLDER / "README.md"
_FOR_DEVELOPERS = FOLDER / "developing"


class ManualPage(NamedTuple):
    part: str
    title: str
    path: Path


def contents() -> list[ManualPage]:
    return [
        ManualPage(section.partition("\n")[0], title, FOLDER / name)
        for section in CONTENTS.read_text(encoding="utf-8").split("\n## ")[1:]
        for title, name in re.findall(r"\[(.+?)\]\((.+?)\)", section)
        if is_for_users(FOLDER / name)
    ]


def is_for_users(page: Path) -> bool:
    return not page.resolve().is_relative_to(_FOR_DEVELOPERS.resolve())


def anchor(heading: str) -> str:
    """As GitHub names it, so that one link works in both places."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
