"""Write the table of verbs into the sheet of keys.

python scripts/make_keys_page.py
"""

import re
from pathlib import Path

from initiative_gui.model.input.verbs import VERBS

PAGE = Path(__file__).parents[1] / "docs" / "keys.md"
_HEAD = "| After the who | Does |\n|---|---|\n"


def with_verbs(page: str) -> str:
    lines = (
        f"| `{'`, `'.join((verb.spell(verb.example), *verb.words[1:]))}` | {verb.does} |\n"
        for verb in VERBS.values()
    )
    return re.sub(re.escape(_HEAD) + r"(\|.*\n)*", lambda _: _HEAD + "".join(lines), page)


if __name__ == "__main__":
    PAGE.write_text(with_verbs(PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
