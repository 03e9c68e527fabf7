import pytest
from PySide6.QtWidgets import QWidget

from initiative_gui.model.state.session import new_session
from initiative_gui.storage.tables import bundled_catalogue, published_rules
from initiative_gui.ui.store.session_store import SessionStore


@pytest.fixture
def parent(qtbot):
    widget = QWidget()
    qtbot.addWidget(widget)
    widget.show()
    return widget


@pytest.fixture
def store(parent):
    """An empty fight, with dice that show their highest face."""
    return SessionStore(
        new_session(published_rules("2e-individual")), bundled_catalogue(), lambda faces: faces, parent
    )
