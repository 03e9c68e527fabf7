"""The downloads' smoke test presses keys blind, and runs only at a release. This says sooner if they move."""

import importlib
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from initiative_gui.ui.help.manual import Manual


@pytest.fixture
def smoke(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "packaging")
    return importlib.import_module("smoke_test")


def test_its_keys_play_a_round(raid, smoke):
    assert smoke.WINDOW_TITLE in raid.window.windowTitle()
    raid.press(*[smoke.NEXT] * 20)
    assert raid.round.number > 1


def test_its_keys_save_a_pdf(raid, smoke, qtbot):
    raid.press(smoke.PRINT)
    dialog = QApplication.activeModalWidget()
    qtbot.waitUntil(dialog.isActiveWindow)
    assert smoke.PRINT_TITLE in dialog.windowTitle()
    raid.press(*smoke.PRESS_THE_PDF_BUTTON)
    asking = dialog.findChild(QFileDialog)
    assert (asking.windowTitle(), asking.defaultSuffix()) == ("Save As", "pdf")
    asking.reject()
    dialog.reject()


def test_its_key_opens_the_manual(raid, smoke):
    raid.press(smoke.MANUAL)
    manual = raid.window.findChild(Manual)
    assert smoke.MANUAL_TITLE in manual.windowTitle()
    manual.close()
