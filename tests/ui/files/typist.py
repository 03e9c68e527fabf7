"""A program that reopens the last session and makes entries until it is killed."""

import time
from itertools import count

from PySide6.QtWidgets import QApplication

from initiative_gui.model.edits import hit_points, play
from initiative_gui.storage import saver
from tests.storage.skirmish import seeded_dice
from tests.ui.files.host import OGRE, Host

ENTRY_SECONDS = 0.01
SLOWEST_DISK_SECONDS = 0.05


def entry(session, number):
    if number % 3 == 0:
        return play.advance(session, seeded_dice(number))
    wound = hit_points.damage if number % 3 == 1 else hit_points.heal
    return session.with_round(wound(session.round, [OGRE], 5))


def type_until_killed(folders, entries_so_far, tell):
    """Entries are the test's clock. It stands still while a busy machine holds up a write."""
    writing_since, write_whole = [], saver.write_whole

    def watched(*arguments):
        writing_since.append(time.monotonic())
        write_whole(*arguments)
        writing_since.clear()

    saver.write_whole = watched
    app = QApplication(["typist", "-platform", "offscreen"])
    host = Host(folders)
    host.files.reopen_last()
    tell.send(host.store.session)
    for number in count(entries_so_far + 1):
        host.store.apply("Entry", lambda session, number=number: entry(session, number))
        tell.send(number)
        app.processEvents()
        time.sleep(ENTRY_SECONDS)
        while any(time.monotonic() - since > SLOWEST_DISK_SECONDS for since in writing_since):
            time.sleep(ENTRY_SECONDS)
