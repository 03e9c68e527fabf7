"""Shows one page of the manual, and follows its links."""

from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from ..toolkit.theme import px
from .pages import is_for_users
from .typesetting import runs, typeset


class Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.path = Path()
        self.setAccessibleName("Page")
        self.setOpenLinks(False)
        # Were it to come and go, it would change the width that the pictures are fitted to.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.anchorClicked.connect(self._follow)
        self.sourceChanged.connect(self._arrive)

    def show_page(self, path: Path) -> None:
        self._follow(QUrl.fromLocalFile(path))

    def _follow(self, link: QUrl) -> None:
        target = QUrl.fromLocalFile(self.path).resolved(link)
        if not target.isLocalFile():
            QDesktopServices.openUrl(target)
        elif (page := Path(target.toLocalFile())).suffix == ".md" and page.is_file() and is_for_users(page):
            self.setSource(target)

    def _arrive(self, source: QUrl) -> None:
        self.path = Path(source.toLocalFile())  # `source()` is still the page before
        self._dress()
        self.scrollToAnchor(source.fragment())

    def _dress(self) -> None:
        self.document().setDocumentMargin(px(22))
        typeset(self.document())
        self._fit_pictures()

    def _fit_pictures(self) -> None:
        document = self.document()
        room = max(1, self.viewport().width() - 2 * round(document.documentMargin()))
        for run in runs(document):
            if not run.format.isImageFormat():
                continue
            look = run.format.toImageFormat()
            picture = QImage(str(self.path.parent / look.name()))
            width = min(room, picture.width())
            # Qt's own scaling drops pixels, which makes the words in a screenshot unreadable.
            fitted = picture.scaledToWidth(
                round(width * self.devicePixelRatio()), Qt.TransformationMode.SmoothTransformation
            )
            name = document.baseUrl().resolved(QUrl(look.name()))
            document.addResource(QTextDocument.ResourceType.ImageResource, name, fitted)
            look.setWidth(width)
            run.selected.setCharFormat(look)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_pictures()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:  # another theme, or text size
            self._dress()
