"""Who has the initiative, and who may not move."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from ...model.edits.dice import blank_roll_offs
from ...model.state.board import Standing, plain, signed
from ...model.state.round import Round
from ...reports.record import throws_text
from ...reports.wargame import coming_bonuses
from ..board.trays import RollOffTray
from ..store.session_store import SessionStore
from ..toolkit.theme import px
from ..toolkit.widgets import ShortLabel, label, set_role


def _total(standing: Standing) -> int:
    return standing.sum.total if standing.sum else 0


def _how_it_won(round: Round, winner: Standing) -> str:
    if winner.side in round.dice.totals:
        parts = ["as announced"]
    else:
        bonus = round.side(winner.side).bonus
        added = {"modifier": bonus, "catch-up": (winner.sum.modifier if winner.sum else 0) - bonus}
        parts = [f"die {round.dice.faces.get(winner.side)}"]
        parts += [f"{name} {signed(value)}" for name, value in added.items() if value]
    return ", ".join(parts + [f"roll-off {plain(each.total)}" for each in winner.roll_offs[-1:]])


class _LoserLine(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.total, self.name = label(role="strong"), label(role="strong")
        self.bonus, self.throws = ShortLabel("muted"), label(role="small")
        self.total.setFixedWidth(px(40))
        self.total.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.name.setMaximumWidth(px(140))
        self.throws.setMaximumWidth(px(190))
        row = QHBoxLayout(self)
        row.setContentsMargins(px(4), px(3), px(10), px(3))
        for part in (self.total, self.name, self.bonus, self.throws):
            row.addWidget(part, part is self.bonus)


class InitiativePanel(QWidget):
    def __init__(self, store: SessionStore) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.roll_offs = RollOffTray(store)
        self._card = QFrame()
        self._card.setMinimumHeight(px(122))
        self.total, self.heading = label(role="winning-total"), label()
        self.name, self.how = ShortLabel("winning-name"), label(role="muted", wrap=True)
        self.total.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.total.setMinimumWidth(px(60))
        words = QVBoxLayout()
        words.setSpacing(0)
        words.addStretch()
        for part in (self.heading, self.name, self.how):
            words.addWidget(part)
        words.addStretch()
        row = QHBoxLayout(self._card)
        row.addWidget(self.total)
        row.addLayout(words, 1)
        self._losers_heading = label("GROUND TROOPS MAY NOT MOVE", "heading")
        self._losers_heading.setContentsMargins(0, px(6), 0, 0)
        self._losers: list[_LoserLine] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(px(4))
        for widget in (self._card, self.roll_offs, self._losers_heading):
            self._column.addWidget(widget)
        self._column.addStretch(1)

    def show_round(self, round: Round) -> None:
        self.roll_offs.refresh()
        winner = next((each for each in round.standings if each.won), None)
        if winner:
            words = ("HAS THE INITIATIVE", round.side(winner.side).name, _how_it_won(round, winner))
        elif blank_roll_offs(round):
            words = ("THE INITIATIVE", "A tie", "Those tied for highest roll again.")
        else:
            words = ("THE INITIATIVE", "Not rolled yet", "Type each player’s die, or press Roll.")
        self.heading.setText(words[0])
        self.name.set_text(words[1])
        self.how.setText(words[2])
        self.total.setText(plain(_total(winner)) if winner else "–")
        set_role(self._card, "winning-card" if winner else "card")
        set_role(self.heading, "winning-heading" if winner else "heading")
        self.setAccessibleName(f"{words[0].capitalize()}: {words[1]}")
        losers = [each for each in round.standings if winner and not each.won]
        self._show_losers(round, sorted(losers, key=_total, reverse=True))

    def _show_losers(self, round: Round, losers: list[Standing]) -> None:
        while len(self._losers) < len(losers):
            self._losers.append(_LoserLine())
            self._column.insertWidget(self._column.count() - 1, self._losers[-1])
        self._losers_heading.setVisible(bool(losers))
        for index, line in enumerate(self._losers):
            line.setVisible(index < len(losers))
        coming = coming_bonuses(round)
        for line, loser in zip(self._losers, losers, strict=False):
            bonus = coming[loser.side]
            line.total.setText(plain(loser.sum.total) if loser.sum else "–")
            line.name.setText(round.side(loser.side).name)
            line.bonus.set_text(f"adds {signed(bonus)} next turn" if bonus else "")
            line.throws.setText(throws_text(loser))
