"""The effects that are running, each with its last round."""

from functools import partial

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu

from ...model.display.flags import Flag, Tone
from ...model.edits.effects import set_last_round
from ...model.engine.effects import Running, last_round, running_effects, through
from ...model.input.verbs import VERBS
from ...model.state import limits
from ..store.session_store import SessionStore
from ..toolkit.painted_list import PaintedList
from ..toolkit.painting import SMALL, draw_pill, draw_text
from ..toolkit.prompt import Prompt
from ..toolkit.theme import colours, px


class RunningEffects(PaintedList[Running]):
    def __init__(self, store: SessionStore) -> None:
        super().__init__("Running effects")
        self._store = store
        store.shown_changed.connect(self._refresh)

    def _refresh(self) -> None:
        """Those that end soonest come first."""
        running = running_effects(self._store.shown)
        self.show_items(sorted(running, key=lambda each: each.effect.left or limits.NUMBER))

    def wording(self, item: Running) -> str:
        until = through(self._store.shown, item.effect)
        return f"{item.effect.name.capitalize()}, {item.bearers}" + (f" · {until}" if until else "")

    def draw(self, painter: QPainter, rect: QRect, item: Running) -> None:
        tone = Tone.WARNING if item.effect.left == 1 else Tone.EFFECT
        draw_pill(painter, rect, Flag(self.wording(item), tone))

    def draw_empty(self, painter: QPainter, rect: QRect) -> None:
        draw_text(painter, rect.adjusted(px(4), 0, 0, 0), "No effects are running.", colours().muted, SMALL)

    def fill_menu(self, menu: QMenu, item: Running, at: QPoint) -> None:
        if self._store.can_edit:
            name = item.effect.name
            menu.addAction("Change its last round…", partial(self._ask_last_round, item, at))
            menu.addAction("End it", partial(self._store.perform, VERBS["end-effect"].read, item.who, name))

    def _ask_last_round(self, item: Running, at: QPoint) -> None:
        store, name = self._store, item.effect.name

        def changed(text: str) -> bool:
            return store.change_round(
                f"Length of {name}",
                lambda round: set_last_round(
                    round, item.who, name, limits.whole_number(text, "A round") if text else None
                ),
            )

        last, rounds = (
            last_round(store.round, item.effect),
            range(store.round.number, store.round.number + 15),
        )
        question = f"{item.bearers}: {name} through round"
        Prompt(self, question, changed, text=str(last or ""), hint="Blank for no end", picks=rounds, at=at)
