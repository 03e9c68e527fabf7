"""The log, the running effects, and between them what the GM may want to do about the last entry."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout

from ...model.edits.spells import spells_to_keep
from ...model.engine.disruption import lost_spells
from ...model.input.verbs import VERBS
from ...model.state.names import creature_name
from ..store.session_store import SessionStore
from ..toolkit.theme import px
from ..toolkit.widgets import button, clear_layout
from .entries import LogEntries
from .running import RunningEffects

_LINKS_SHOWN = 2
_LINK_LENGTH = 30


class LogPanel(QFrame):
    def __init__(self, store: SessionStore) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._store = store
        self._shown: object = None
        self.entries, self.effects = LogEntries(store), RunningEffects(store)
        self._links = QVBoxLayout()
        self._links.setSpacing(0)
        row = QHBoxLayout(self)
        row.setContentsMargins(px(5), px(4), px(5), px(2))
        row.addWidget(self.entries, 3)
        row.addLayout(self._links)
        row.addWidget(self.effects, 2)
        store.shown_changed.connect(self._refresh)

    def _refresh(self) -> None:
        round = self._store.shown
        lost = spells_to_keep(round, lost_spells(round))
        shown = ([(each, creature_name(round, each)) for each in lost], self._store.can_edit)
        if shown == self._shown:
            return
        self._shown = shown
        links: list[tuple[str, Callable[[], object]]] = []
        for caster in lost:
            links.append((f"Keep {creature_name(round, caster)}’s spell", partial(self._keep, caster)))
        clear_layout(self._links)
        for text, pressed in links[:_LINKS_SHOWN] if self._store.can_edit else ():
            short = text if len(text) <= _LINK_LENGTH else text[:_LINK_LENGTH] + "…"
            self._links.addWidget(button(short, pressed, "link"))
        self._links.addStretch()

    def _keep(self, caster: int) -> None:
        self._store.perform(VERBS["keep-spell"].read, [caster])
