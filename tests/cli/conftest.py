import json

import pytest

from initiative_gui.cli import arguments, main
from initiative_gui.storage.folders import Folders


class Command:
    def __init__(self, capsys, folders):
        self._capsys, self.folders = capsys, folders

    def text(self, *words):
        assert main(list(map(str, words))) == 0
        return self._capsys.readouterr().out

    def json(self, *words):
        return json.loads(self.text(*words, "--json"))

    def error(self, *words):
        assert main(list(map(str, words))) == 2
        printed = self._capsys.readouterr()
        assert not printed.out and printed.err.count("\n") == 1
        return printed.err


@pytest.fixture
def initiative(capsys, monkeypatch, tmp_path):
    folders = Folders(tmp_path / "config", tmp_path / "data")
    monkeypatch.setattr(arguments, "user_folders", lambda: folders)
    return Command(capsys, folders)
