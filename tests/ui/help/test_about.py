import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from PySide6.QtWidgets import QApplication, QLabel

from initiative_gui import __version__
from initiative_gui.ui.help.about import licences

ROOT = Path(__file__).parents[3]
NAMED_OTHERWISE = {
    "jinja2": "jinja",
    "pyside6-essentials": "qt",
    "shiboken6": "qt",
    "typing-extensions": "typing_extensions",
}


def installed_with(requirements):
    for each in map(Requirement, requirements):
        if not each.marker or each.marker.evaluate({"extra": ""}):
            yield each.name.lower()
            yield from installed_with(metadata.requires(each.name) or ())


def test_about_gives_the_version_and_shows_each_licence(raid):
    raid.choose("Help", "About")
    about = QApplication.activeModalWidget()
    words = " ".join(each.text() for each in about.findChildren(QLabel))
    assert __version__ in words and "unofficial" in words
    assert about.text.toPlainText() == (ROOT / "LICENSE").read_text(encoding="utf-8")

    for part, holder in {
        "Lucide icons": "Lucide",
        "Python": "Python Software Foundation",
        "Qt third-party code": "The FreeType Project",
        "python-calamine third-party code": "Johann Tuffe",
    }.items():
        about.parts.setCurrentText(part)
        assert holder in about.text.toPlainText()
    raid.click_button("Close", about)


def test_every_package_that_a_download_holds_has_its_licence():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    texts = {part.lower(): text for part, text in licences().items()}
    for package in set(installed_with(needed)):
        assert "Copyright" in texts.get(NAMED_OTHERWISE.get(package, package), ""), package
