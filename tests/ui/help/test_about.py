import re
import tomllib
from pathlib import Path

from PySide6.QtWidgets import QApplication, QLabel

from initiative_gui import __version__

ROOT = Path(__file__).parents[3]


def test_about_gives_the_version_and_every_licence(raid):
    raid.choose("Help", "About")
    about = QApplication.activeModalWidget()
    words = " ".join(each.text() for each in about.findChildren(QLabel))
    assert __version__ in words and "unofficial" in words
    assert about.text.toPlainText() == (ROOT / "LICENSE").read_text(encoding="utf-8")

    needed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    names = {re.match(r"[\w-]+", each)[0] for each in needed}
    named_otherwise = {"PySide6-Essentials": "Qt", "jinja2": "Jinja"}
    for part in {named_otherwise.get(name, name) for name in names} | {"Lucide icons", "Python"}:
        about.parts.setCurrentText(part)
        assert about.parts.currentText() == part
        assert "Copyright" in about.text.toPlainText()
    raid.click_button("Close", about)
