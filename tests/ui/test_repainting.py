"""What is left unpainted, or put off, must not show."""

from PySide6.QtCore import QObject, QPoint, QRect, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from initiative_gui.ui.toolkit.idle import run_when_idle


def is_up_to_date(view):
    """Whether the screen has what the view would paint now."""
    QApplication.processEvents()
    window, viewport = view.window(), view.viewport()
    area = QRect(viewport.mapTo(window, QPoint()), viewport.size())
    pictures = window.screen().grabWindow(window.winId()).copy(area), window.grab(area)
    shown, fresh = (each.toImage().convertToFormat(QImage.Format.Format_RGB32) for each in pictures)
    return shown == fresh


def test_the_board_follows_every_entry_and_its_undo(raid):
    raid.press("Space", "Space")
    entries = (
        "ogre 1",
        "ogre set ac 9",
        "party set ac 1",
        "party set thac0 3",
        "party blessed 1",
        "1-5 asleep 15",
        "ogre set name Grug",
        "grug dead",
    )
    for entry in entries:
        before = raid.round
        raid.enter(entry)
        assert raid.round != before
        assert is_up_to_date(raid.page.board), entry
    for entry in reversed(entries):
        raid.press("Ctrl+Z")
        assert is_up_to_date(raid.page.board), f"undoing {entry}"


def test_other_events_come_between_idle_steps(qtbot):
    owner, done = QObject(), []

    def steps():
        yield QTimer.singleShot(0, lambda: done.append("key"))
        yield done.append("second step")

    run_when_idle(owner, steps())
    qtbot.waitUntil(lambda: len(done) == 2)
    assert done == ["key", "second step"]
