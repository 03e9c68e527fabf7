"""Makes the download for the system that it runs on: `python packaging/build.py [FOLDER]`."""

import argparse
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from initiative_gui import PROGRAM_NAME, __version__

HERE = Path(__file__).resolve().parent
RESOURCES = HERE.parent / "resources"
DRAWING = RESOURCES / "icons" / "initiative-board.svg"


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def draw_icons(icon: Path) -> None:
    picture = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(str(DRAWING)).render(painter)
    picture.save(f"{icon}.png")
    with Image.open(f"{icon}.png") as drawn:
        drawn.save(f"{icon}.ico")
        drawn.save(f"{icon}.icns")


def add_licences(folder: Path) -> None:
    shutil.copytree(RESOURCES / "licences", folder / "Licences")
    shutil.copy(RESOURCES / "icons" / "LICENSE", folder / "Licences" / "Lucide icons.txt")


def draw_installer_panel(icon: Path, panel: Path) -> None:
    """The picture beside the installer's first and last pages, at twice its size for sharp screens."""
    picture = Image.new("RGB", (328, 628), "#f2f0eb")
    with Image.open(icon) as drawn:
        small = drawn.resize((200, 200))
    picture.paste(small, (64, 48), small)
    picture.save(panel)


def windows_installer(work: Path, stem: Path) -> None:
    folder = work / "initiative-board"
    add_licences(folder)
    draw_installer_panel(work / "icon.png", work / "panel.bmp")
    settings = {
        "VERSION": __version__,
        "FOLDER": folder,
        "ICON": work / "icon.ico",
        "PANEL": work / "panel.bmp",
        "OUTPUT": f"{stem}.exe",
    }
    defines = (f"-D{name}={value}" for name, value in settings.items())
    run("makensis", "-WX", *defines, HERE / "windows" / "installer.nsi")


def macos_disk_image(work: Path, stem: Path) -> None:
    disk = work / "disk"
    add_licences(disk)
    shutil.move(work / f"{PROGRAM_NAME}.app", disk)
    (disk / "Applications").symlink_to("/Applications")
    run("hdiutil", "create", "-ov", "-volname", PROGRAM_NAME, "-srcfolder", disk, f"{stem}.dmg")


def linux_archive(work: Path, stem: Path) -> None:
    folder = work / "initiative-board"
    add_licences(folder)
    shutil.copytree(HERE / "linux", folder, dirs_exist_ok=True)
    shutil.copy(DRAWING, folder)
    shutil.make_archive(str(stem), "gztar", work, folder.name)


SYSTEMS = {
    "win32": ("windows", windows_installer),
    "darwin": ("macos", macos_disk_image),
    "linux": ("linux", linux_archive),
}


def build(folder: Path) -> None:
    system, wrap = SYSTEMS[sys.platform]
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        draw_icons(work / "icon")
        places = (f"--distpath={work}", f"--workpath={work / 'build'}")
        run(sys.executable, "-m", "PyInstaller", *places, HERE / "initiative-board.spec", "--", work / "icon")
        wrap(work, folder / f"initiative-board-{__version__}-{system}-{platform.machine().lower()}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=HERE.parent / "dist")
    build(parser.parse_args().folder.resolve())
