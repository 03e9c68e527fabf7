"""Run in a new process: types from the moment that the window is drawn, and prints what each thing cost."""

import json

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from .first_paint import run_until_painted
from .measuring import timed, wait

_BETWEEN_KEYS_MS = 60  # a very fast typist


def _type(window):
    field = window.page.entry.field

    def press(key):
        QTest.keyClick(field, key)
        QApplication.processEvents()

    def slowest_key(text):
        field.clear()
        costs = []
        for letter in text:
            costs.append(timed(press, letter))
            wait(_BETWEEN_KEYS_MS)
        return max(costs)

    costs = {
        "a key sent at the first paint": timed(press, "7"),
        "the first action lookup": slowest_key("7: magic mi"),
        "the first monster search": slowest_key("+8 gnol"),
    }
    slowest_key("7 3")
    costs["the first entry"] = timed(press, Qt.Key.Key_Return)
    print(json.dumps(costs))


run_until_painted(_type)
