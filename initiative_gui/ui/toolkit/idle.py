"""Work that can wait, done in short steps so that a key never waits for more than one."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

_DONE = object()


def run_when_idle(owner: QObject, steps: Iterator[object]) -> None:
    """Takes one item at a time, with any keys and painting between. It ends with its `owner`."""

    def take_step() -> None:
        if next(steps, _DONE) is not _DONE:
            run_when_idle(owner, steps)

    QTimer.singleShot(1, owner, take_step)
