"""A document set in pages. The preview, the printer and the PDF all paint the same ones."""

from collections.abc import Iterable
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QFontMetricsF,
    QImage,
    QPagedPaintDevice,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextDocument,
)

from ... import PROGRAM_NAME
from ...reports.document import Document
from ...reports.html import as_html
from ...storage.disk import write_whole
from .breaks import PageSlice, paginate

PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}

# Pages are set at their own resolution, so that they do not depend on the screen or the printer.
_DOTS_AN_INCH = 720
_MARGIN = _DOTS_AN_INCH // 2
_FOOTER = _DOTS_AN_INCH // 5
_UNDER_FOOTER = _DOTS_AN_INCH // 3
_OVERHANG = 4 * _DOTS_AN_INCH // 72
_HELVETICA_ALPHABET_EMS = 12.7
# Qt 6.8.0 leaves a PDF's properties unclosed. The mend has the same length, so no offset in the file moves.
_UNCLOSED_PROPERTIES, _CLOSED_PROPERTIES = b"/Trapped /False\n2\n", b"/Trapped/False\n>>\n"
_Country = QLocale.Country
_USES_LETTER = (
    _Country.UnitedStates, _Country.Canada, _Country.Mexico, _Country.Philippines, _Country.Chile,
    _Country.Colombia, _Country.Venezuela, _Country.CostaRica, _Country.Guatemala, _Country.Panama,
    _Country.PuertoRico, _Country.ElSalvador, _Country.Nicaragua, _Country.Belize,
)  # fmt: skip


def local_paper() -> str:
    return "Letter" if QLocale().territory() in _USES_LETTER else "A4"


def _no_wider_than_helvetica(wanted: QFont) -> QFont:
    """The body's type. A bare Linux has only DejaVu Sans, which would overrun the columns and the page."""
    font = QFont(wanted.families())
    font.setPixelSize(10 * _DOTS_AN_INCH // 72)
    ems = QFontMetricsF(font).horizontalAdvance(ascii_lowercase) / font.pixelSize()
    if ems > _HELVETICA_ALPHABET_EMS * 1.05:
        font.setStretch(round(100 * _HELVETICA_ALPHABET_EMS / ems))
    return font


class Pages:
    def __init__(self, document: Document, paper: str) -> None:
        self.name = document.name
        self.paper = QPageSize(PAPERS[paper])
        self.size = QSizeF(self.paper.sizePixels(_DOTS_AN_INCH))
        self._body = self.size.shrunkBy(QMarginsF(_MARGIN, _MARGIN, _MARGIN, _UNDER_FOOTER + _FOOTER))
        self._ruler = QImage(1, 1, QImage.Format.Format_RGB32)
        screen_dots = self._ruler.logicalDpiY()
        self._ruler.setDotsPerMeterX(round(_DOTS_AN_INCH / 0.0254))
        self._ruler.setDotsPerMeterY(self._ruler.dotsPerMeterX())
        self._text = QTextDocument()
        self._text.setUndoRedoEnabled(False)
        self._text.setDocumentMargin(0)
        self._text.setHtml(as_html(document, screen_dots))
        self._font = _no_wider_than_helvetica(self._text.begin().begin().fragment().charFormat().font())
        narrowed = QFont()
        narrowed.setStretch(self._font.stretch())
        self._text.setDefaultFont(narrowed)
        self._text.documentLayout().setPaintDevice(self._ruler)
        self._text.setTextWidth(self._body.width())
        self._strips = paginate(self._text, self._body.height(), _DOTS_AN_INCH / screen_dots)
        self.count = len(self._strips)

    def paint(self, painter: QPainter, page: int, onto: QRectF) -> None:
        """`page` counts from 0."""
        scale = min(onto.width() / self.size.width(), onto.height() / self.size.height())
        painter.save()
        painter.translate(onto.topLeft())
        painter.scale(scale, scale)
        painter.translate(_MARGIN, _MARGIN)
        self._paint_footer(painter, page)
        for strip in self._strips[page]:
            self._paint_strip(painter, strip)
            painter.translate(0, strip.height)
        painter.restore()

    def _paint_strip(self, painter: QPainter, strip: PageSlice) -> None:
        area = QRectF(-_MARGIN, strip.top, self.size.width(), strip.height)
        context: Any = QAbstractTextDocumentLayout.PaintContext()  # PySide's stubs lack its fields
        # Letters and rules overhang their rows, and Qt would draw the neighbours that touch the strip.
        context.clip = area.adjusted(0, _OVERHANG, 0, -_OVERHANG)
        painter.save()
        painter.translate(0, -strip.top)
        painter.setClipRect(area.adjusted(0, -_OVERHANG, 0, _OVERHANG), Qt.ClipOperation.IntersectClip)
        self._text.documentLayout().draw(painter, context)
        painter.restore()

    def _paint_footer(self, painter: QPainter, page: int) -> None:
        painter.setFont(self._font)
        painter.setPen(Qt.GlobalColor.black)
        line = QRectF(0, self._body.height(), self._body.width(), _FOOTER)
        name = painter.fontMetrics().elidedText(
            self.name, Qt.TextElideMode.ElideRight, int(line.width() * 0.75)
        )
        align = Qt.AlignmentFlag
        painter.drawText(line, align.AlignBottom | align.AlignLeft, name)
        painter.drawText(line, align.AlignBottom | align.AlignRight, f"Page {page + 1} of {self.count}")

    def print_on(self, device: QPagedPaintDevice, chosen: Iterable[int]) -> bool:
        """False if the device would not take them. Its margins must be nil: the pages have their own."""
        painter = QPainter()
        if not painter.begin(device):
            return False
        for index, page in enumerate(chosen):
            if index:
                device.newPage()
            self.paint(painter, page, QRectF(device.pageLayout().fullRectPixels(device.logicalDpiX())))
        return painter.end()


def write_pdf(path: Path, document: Document, paper: str) -> None:
    """There must be a QGuiApplication, for the fonts."""
    pages, content = Pages(document, paper), QBuffer()
    content.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(content)
    writer.setTitle(document.name)
    writer.setCreator(PROGRAM_NAME)
    writer.setResolution(_DOTS_AN_INCH)
    writer.setPageSize(pages.paper)
    writer.setPageMargins(QMarginsF())
    pages.print_on(writer, range(pages.count))
    write_whole(path, bytes(content.data().data()).replace(_UNCLOSED_PROPERTIES, _CLOSED_PROPERTIES, 1))
