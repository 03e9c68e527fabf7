"""Measures speed and memory as ratios, in one run. docs/performance.md has the method and the targets.

python scripts/benchmark.py [start] [memory] [actions] [files] [reading]
"""

import gc
import os
import platform
import random
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import PySide6
from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTableView

from initiative_gui.importing import read_text
from initiative_gui.model.catalogue.resolver import resolve_action
from initiative_gui.model.edits import hit_points, play, roster
from initiative_gui.model.state.recruit import Recruit
from initiative_gui.model.state.roster import Row
from initiative_gui.model.state.session import new_session
from initiative_gui.storage.folders import Folders
from initiative_gui.storage.session_file import read_session, write_session
from initiative_gui.storage.tables import bundled_catalogue, published_rules
from initiative_gui.ui.window.main_window import MainWindow

SIZE = (1366, 740)
WEAPONS = ("Long sword", "Long bow", "Spear", "Battle axe", "Dagger", "Magic Missile")
dice = random.Random(1)

# Run in a new process: at the first paint it prints the clock and its own memory, and leaves.
FIRST_PAINT = """
import os, sys, time
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

def report():
    print(time.time(), open("/proc/self/statm").read().split()[1], flush=True)
    os._exit(0)

class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, report)
        return False

def show(window, show=QMainWindow.show):
    window.installEventFilter(Watch(window))
    window.resize(1366, 740)
    show(window)

QMainWindow.show = show
if len(sys.argv) > 1:
    from initiative_gui.app import main
    main()
else:
    app, window = QApplication([]), QMainWindow()
    window.show()
    app.exec()
"""


def roll(faces):
    return dice.randint(1, faces)


def fight(creatures, rounds):
    """A fifth are characters, a row each; the rest are foes in groups of eight. All have targets."""
    characters, groups = creatures // 5, creatures // 10

    def recruit(name, index, side, count, target):
        row = Row(
            name, usual=resolve_action(bundled_catalogue(), WEAPONS[index % len(WEAPONS)]), ac=5, thac0=17
        )
        return Recruit(row, side, count, ((900, 900),), targets=(target,))

    recruits = [recruit(f"Hero {n}", n, "Party", 1, f"Band {n % groups}") for n in range(characters)]
    recruits += [recruit(f"Band {n}", n, "Foes", 8, f"Hero {n}") for n in range(groups)]
    session = new_session(published_rules("2e-individual"))
    session = session.with_round(roster.add_rows(session.round, recruits))
    for _ in range(rounds):
        session = play.start_round(session, roll)
        for creature in dice.sample(list(session.round.members), 10):
            session = session.with_round(hit_points.damage(session.round, [creature], 1))
        session = play.end_round(session, lambda _: 1)
    return play.start_round(session, roll)


def timed(act):
    began = time.perf_counter()
    act()
    return (time.perf_counter() - began) * 1000


def say(what, ours, base, unit, target=""):
    ratio = f"{ours / base:5.2f}×" + (f"  (at most {target}×)" if target else "")
    print(f"  {what:<44}{ours:9.1f} /{base:7.1f} {unit:<3} {ratio}")


def opened(folder, path):
    window = MainWindow(Folders(folder / "config", folder / "data"), roll)
    window.begin(path)
    window.resize(*SIZE)
    window.show()
    window.activateWindow()
    QTest.qWait(300)
    return window


def press(window, key, modifiers=Qt.KeyboardModifier.NoModifier):
    """With the repaint that it causes."""
    QTest.keyClick(window.page.entry.field, key, modifiers)
    QApplication.processEvents()


def start(folder, small, large):
    print("Start to first paint, 60 creatures / an empty QMainWindow")
    environment = os.environ | dict.fromkeys(
        ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "PYTHONPYCACHEPREFIX"), str(folder)
    )
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled already

    def run(*arguments):
        began = time.time()
        printed = subprocess.check_output(
            [sys.executable, "-c", FIRST_PAINT, *arguments], env=environment, stderr=subprocess.DEVNULL
        )
        painted, pages = map(float, printed.split())
        return (painted - began) * 1000, pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    runs = [(run(str(small)), run()) for _ in range(22)][1:]
    for index, (what, unit, target) in enumerate((("time", "ms", 3), ("memory", "MB", 2))):
        say(what, *(median(pair[side][index] for pair in runs) for side in (0, 1)), unit, target)


class PlainTable(QAbstractTableModel):
    DISPLAY = Qt.ItemDataRole.DisplayRole

    def rowCount(self, parent=None):
        return 500

    def columnCount(self, parent=None):
        return 14

    def data(self, index, role):
        return f"{index.row()}, {index.column()}" if role == self.DISPLAY else None


def costs(window):
    """The median of each action, in milliseconds. Saving goes on meanwhile, as it does at the table."""
    found = {}

    def measure(name, key, modifiers=Qt.KeyboardModifier.NoModifier):
        found.setdefault(name, []).append(timed(lambda: press(window, key, modifiers)))

    for _ in range(15):
        for name, entry in (
            ("damage", "7 1"),
            ("effect", "1-5 asleep 15"),
            ("change of action", "hero 1: club"),
            ("+8 orc", "+8 orc"),
        ):
            QTest.keyClicks(window.page.entry.field, entry[:-1])
            measure(f"last key of {name}", entry[-1])
            measure(name, Qt.Key.Key_Return)
            measure("undo", Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        measure("Next", Qt.Key.Key_Space)
        press(window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    while window.store.round.next_step:
        press(window, Qt.Key.Key_Space)
    for _ in range(9):
        measure("End round", Qt.Key.Key_Space)
        measure("Roll and start", Qt.Key.Key_Space)
        for _ in range(2):
            press(window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    medians = {name: median(times) for name, times in found.items()}
    keys = [medians.pop(name) for name in list(medians) if name.startswith("last key")]
    return medians | {"a typed key, with its preview": max(keys)}


def actions(folder, small, large):
    table = QTableView()
    table.setModel(PlainTable(table))
    table.resize(*SIZE)
    table.show()
    QTest.qWait(100)
    frame = median(timed(table.viewport().repaint) for _ in range(40))
    table.close()
    measured = []
    for path in (small, large):
        window = opened(folder, path)
        measured.append(costs(window))
        window.close()
    print("With repaint, 60 creatures / a full repaint of a plain 500×14 table")
    for name, cost in measured[0].items():
        say(name, cost, frame, "ms", 2)
    print("600 creatures and 100 rounds / 60 creatures and 10 rounds")
    for name, cost in measured[1].items():
        say(name, cost, measured[0][name], "ms", 4)


def files(folder, small, large):
    print("Opening, 600 creatures and 100 rounds / 60 and 10")
    sizes = [path.stat().st_size / 1e6 for path in (large, small)]
    times = [median(timed(partial(read_session, path)) for _ in range(5)) for path in (large, small)]
    say("size of the file", *sizes, "MB")
    say("time to read and check it", *times, "ms")

    print("The slowest of 200 keys, 600 creatures: while saving / while not")
    window, slowest = opened(folder, large), []
    for saving in (True, False):
        keys = []
        for _ in range(20):
            window.files.save_now()
            if saving:
                QTest.keyClicks(window.page.entry.field, "7 1")
                press(window, Qt.Key.Key_Return)
            for key in ("7", Qt.Key.Key_Backspace) * 5:
                keys.append(timed(partial(press, window, key)))
                time.sleep(0.015)
        slowest.append(max(keys))
    say("a typed key", *slowest, "ms")
    window.close()


def memory(folder, small, large):
    print("Memory, 60 creatures: after 10,000 edits / after 2,000")
    window, resident = opened(folder, small), {}
    for edit in range(1, 10_001):
        if edit % 100:
            window.page.entry.field.setText(f"{edit % 40 + 1} {'+1' if edit % 80 >= 40 else '1'}")
        press(window, Qt.Key.Key_Return if edit % 100 else Qt.Key.Key_Space)
        if edit in (2_000, 10_000):
            gc.collect()
            resident[edit] = (
                int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
            )
    say("resident", resident[10_000], resident[2_000], "MB")
    window.close()


def reading(folder, small, large):
    print("Reading stat blocks, 1 MB / 0.1 MB")
    block = "Bog Lurkers (3): AC 5; MV 6; HD 3+1; hp 14 each; #AT 2; Dmg 1d6/1d6; SZ L.\n"
    texts = {
        "blocks and prose": block + "The reeds part, and the water stirs. " * 20 + "\n",
        "labels alone": "AC hp ( HD ",
    }
    for name, text in texts.items():
        sized = [text * (size // len(text)) for size in (1_000_000, 100_000)]
        say(
            name,
            *(timed(partial(read_text, each, bundled_catalogue(), roll)) for each in sized),
            "ms",
        )


def main():
    parts = {part.__name__: part for part in (start, memory, actions, files, reading)}
    QApplication([])
    print(
        f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()},",
        f"Qt {PySide6.__version__}",
    )
    sessions = {"small.initiative": fight(60, 10), "large.initiative": fight(600, 100)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            for file, session in sessions.items():
                write_session(Path(scratch, file), session)
            parts[name](Path(scratch), *(Path(scratch, file) for file in sessions))


if __name__ == "__main__":
    main()
