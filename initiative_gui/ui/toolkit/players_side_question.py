"""Asking which side is the players', before anything of a roster can reach their screen."""

from collections.abc import Callable

from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from ...importing.draft import Draft
from ...importing.sides import name_players_side, players_side, possible_players_sides, side_name
from ..toolkit.widgets import button
from ..toolkit.windows import open_dialog
from .parts import PreparingDialog, listing

_MOST_NAMES = 8


def settle_players_side(parent: QWidget, drafts: list[Draft], go_on: Callable[[list[Draft]], object]) -> None:
    """`go_on` gets the drafts at once, or with the GM's answer in them. Cancelling never calls it."""
    if players_side(drafts).sure:
        go_on(drafts)
        return
    question = open_dialog(PlayersSideQuestion(parent, drafts))
    question.accepted.connect(lambda: go_on(name_players_side(drafts, question.answer)))


class PlayersSideQuestion(PreparingDialog):
    def __init__(self, parent: QWidget, drafts: list[Draft]) -> None:
        super().__init__(parent, "Which side is the players’?", 560, 300)
        self.subtitle.setText("The players see the hit points and spells of their own side, and of no other.")
        self._names = possible_players_sides(drafts)
        self.sides = listing("Sides", {"Side": 170, "Who is on it": 0})
        for name in self._names:
            rows = [draft["name"] for draft in drafts if side_name(draft).casefold() == name.casefold()]
            who = ", ".join(rows[:_MOST_NAMES]) + "…" * (len(rows) > _MOST_NAMES)
            QTreeWidgetItem(self.sides, [name, who] if rows else ["None of them", "The party comes later"])
        self.sides.setCurrentIndex(self.sides.model().index(0, 0))
        self.sides.doubleClicked.connect(self.accept)
        choose = button("Choose", self.accept, "primary")
        choose.setDefault(True)
        self.column.addWidget(self.sides, 1)
        self.add_footer((), (button("Cancel", self.reject), choose))
        self.sides.setFocus()

    @property
    def answer(self) -> str:
        return self._names[self.sides.currentIndex().row()]
