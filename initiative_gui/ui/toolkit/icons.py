"""Lucide's icons in the theme's colours, and the program's own."""

from functools import cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from ...storage.tables import resource
from .theme import colours


def icon(name: str, colour: str = "") -> QIcon:
    return _drawn(name, colour or colours().muted, 64)


def application_icon() -> QIcon:
    return _drawn("initiative-board", "", 256)


@cache
def _drawn(name: str, colour: str, pixels: int) -> QIcon:
    svg = resource("icons", f"{name}.svg").read_text(encoding="utf-8").replace("currentColor", colour)
    pixmap = QPixmap(pixels, pixels)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.encode())).render(painter)
    return QIcon(pixmap)
