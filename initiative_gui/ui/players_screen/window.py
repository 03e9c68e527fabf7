"""The players' window: it follows the store, and goes full screen on the display that the GM chooses."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from ...reports.scene import scene_of
from ..store.session_store import SessionStore
from ..toolkit.theme import px
from ..toolkit.widgets import Choice, button, label
from ..toolkit.windows import stand_apart
from .stage import Stage


def show_players_screen(store: SessionStore, parent: QWidget) -> QWidget:
    screen = PlayersScreen(store, parent)
    stand_apart(screen)
    screen.show()
    return screen


class PlayersScreen(QWidget):
    def __init__(self, store: SessionStore, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.addActions(parent.actions())  # Next and Undo work whichever of the two windows has the keys
        self.setWindowTitle("Players’ screen")
        self._store, self._main = store, parent
        self.stage = Stage(scene_of(store.session.fight))
        self._displays = Choice()
        self._displays.setAccessibleName("Display")
        self._displays.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._bar = QFrame()
        self._bar.setProperty("role", "bar")
        bar = QHBoxLayout(self._bar)
        bar.addWidget(label("Display"))
        bar.addWidget(self._displays)
        bar.addWidget(button("Full screen", self._switch_full_screen, "primary"))
        bar.addWidget(label("Esc brings this bar back.", "muted"), 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._bar)
        layout.addWidget(self.stage, 1)
        self.resize(960, 540 + px(48))

        full_screen = QShortcut(self)
        own_keys = QKeySequence.keyBindings(QKeySequence.StandardKey.FullScreen)  # macOS takes F11
        full_screen.setKeys([QKeySequence("F11"), *(keys for keys in own_keys if keys.toString() != "F11")])
        full_screen.activated.connect(self._switch_full_screen)
        QShortcut(QKeySequence(Qt.Key.Key_Escape), self).activated.connect(self.showNormal)
        store.changed.connect(self._follow)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._list_displays)
        app.screenRemoved.connect(self._list_displays)
        self._list_displays()

    def _follow(self) -> None:
        self.stage.show_scene(scene_of(self._store.session.fight))

    def _list_displays(self) -> None:
        """The one offered first is not the GM's own, if there is another."""
        screens = QGuiApplication.screens()
        self._displays.clear()
        for number, screen in enumerate(screens, 1):
            name = screen.model() or screen.name() or f"Display {number}"
            self._displays.addItem(f"{name} ({screen.size().width()} × {screen.size().height()})")
        own = self._main.screen()
        self._displays.setCurrentIndex(next((at for at, each in enumerate(screens) if each is not own), 0))

    def _switch_full_screen(self) -> None:
        if self.isFullScreen():
            self.showNormal()
            return
        display = QGuiApplication.screens()[self._displays.currentIndex()]
        # Some systems go by the window's screen, and others by its position.
        self.setScreen(display)
        self.move(display.availableGeometry().topLeft())
        self.showFullScreen()
        if display is not self._main.screen():
            self._main.activateWindow()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._switch_full_screen()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self._bar.setHidden(self.isFullScreen())
        super().changeEvent(event)
