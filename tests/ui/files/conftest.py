import pytest
from PySide6.QtCore import QEvent

from initiative_gui.storage.folders import Folders
from initiative_gui.storage.session_file import write_session
from tests.storage.skirmish import played, skirmish
from tests.ui.files.host import Host


@pytest.fixture
def folders(tmp_path):
    return Folders(tmp_path / "config", tmp_path / "data")


@pytest.fixture
def launch(qapp, folders):
    """Start the program; each call is another window, or another evening."""
    hosts = []

    def launched():
        hosts.append(Host(folders))
        return hosts[-1]

    yield launched
    for host in hosts:
        host.files.close()
        host.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def ford(tmp_path):
    """A session file, two steps into its first round."""
    path = tmp_path / "games" / "Ford.initiative"
    path.parent.mkdir()
    write_session(path, played(skirmish(), 2))
    return path


@pytest.fixture
def host(launch, ford):
    host = launch()
    assert host.files.open(ford)
    return host
