"""The top of the window: the fight, its rules, the round, and the one main button."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMenu, QPushButton, QWidget

from ..model.edits.play import next_move
from ..model.edits.rules import chosen_rules
from ..model.planning import procedure_of
from ..model.procedures import PROCEDURES
from ..model.round import Round
from ..model.rules import Rules
from ..storage.tables import published_rules
from .desk import Desk
from .fight_menus import use_rules
from .icons import icon
from .painting import RIGHT, SMALL, Type, draw_text, text_width
from .theme import colours, px
from .widgets import Choice, ShortLabel, button, icon_button, label, menu_text


def round_title(round: Round) -> str:
    return round.label.replace("Round ", f"{procedure_of(round).round_word} ")


def main_move_text(desk: Desk) -> str:
    if desk.looking_back is not None:
        return "Back to now"
    if desk.session.fight.finished:
        return "Next fight"
    return next_move(desk.round).value.replace(" round", f" {procedure_of(desk.round).round_word.lower()}")


class _MainButton(QPushButton):
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if text_width(self.text(), Type(15, bold=True)) + px(68) < self.width():
            with QPainter(self) as painter:
                draw_text(
                    painter,
                    self.rect().adjusted(0, 0, -px(14), 0),
                    "Space",
                    colours().on_accent,
                    SMALL,
                    RIGHT,
                )


class TopBar(QFrame):
    def __init__(self, desk: Desk, main_move: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self.setMinimumWidth(px(640))  # less than its layout asks, since it drops buttons to fit
        self._desk = desk
        self._house_rules: list[Rules] = []
        self._offered: list[Rules] = []
        self.fight = button("", lambda: None, "title")
        self.fight.setAccessibleName("Fight")
        self.fight.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # puts the arrow after the name
        self.fight.setIcon(icon("chevron-down"))
        self.rules = Choice()
        self.rules.setAccessibleName("Rules")
        self.rules.setMaxVisibleItems(20)
        self.rules.activated.connect(
            lambda index: use_rules(desk, self._offered[index], self._offered[index].name)
        )
        self.options = button("Options", lambda: None)
        self.earlier = icon_button("Earlier round", icon("chevron-left"), lambda: self.look(-1))
        self.later = icon_button("Later round", icon("chevron-right"), lambda: self.look(1))
        self.round, self.stage = label(role="title"), ShortLabel("accent")
        self.stage.setIndent(px(8))
        self.main = _MainButton()
        self.main.setProperty("role", "main")
        self.main.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.main.clicked.connect(lambda: main_move())
        self._shortcuts: list[QPushButton] = []

        self.right = QWidget()
        right = QHBoxLayout(self.right)
        right.setContentsMargins(0, 0, 0, 0)
        right.setSpacing(px(2))
        for widget in (self.round, self.earlier, self.later, self.stage, self.main):
            right.addWidget(widget, widget is self.stage)
        self._left = QHBoxLayout()
        self._left.addWidget(self.fight)
        self._left.addSpacing(px(10))
        self._left.addWidget(self.rules)
        self._left.addWidget(self.options)
        row = QHBoxLayout(self)
        row.setContentsMargins(px(8), px(3), px(10), px(6))
        row.addLayout(self._left)
        row.addStretch()
        row.addWidget(self.right)
        desk.shown_changed.connect(self.refresh)

    def add_shortcut(self, text: str, pressed: Callable[[], object] | QMenu) -> QPushButton:
        """A button for a command that is also in the menus. A narrow window drops the last ones."""
        made = button(text, (lambda: None) if isinstance(pressed, QMenu) else pressed)
        if isinstance(pressed, QMenu):
            made.setMenu(pressed)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._shortcuts.append(made)
        self._left.addWidget(made)
        return made

    def offer_house_rules(self, rule_sets: list[Rules]) -> None:
        self._house_rules = rule_sets
        self.refresh()

    def look(self, step: int) -> None:
        desk = self._desk
        at = len(desk.session.fight.past) if desk.looking_back is None else desk.looking_back
        desk.look_back(max(0, at + step))

    def refresh(self) -> None:
        desk, round, fight = self._desk, self._desk.shown, self._desk.session.fight
        name = self.fight.fontMetrics().elidedText(fight.name, Qt.TextElideMode.ElideRight, px(210))
        self.fight.setText(menu_text(name) + " ")
        self.round.setText(round_title(round))
        stage = "Fight" if round.started else "Declare"
        self.stage.set_text("As played" if round.closed else "Finished" if fight.finished else stage)
        self.earlier.setVisible(bool(fight.past))
        self.later.setVisible(bool(fight.past))
        self.earlier.setEnabled(desk.looking_back != 0)
        self.later.setEnabled(desk.looking_back is not None)
        self.main.setText(main_move_text(desk))
        self.main.setFixedWidth(px(196))
        self._show_rules(chosen_rules(round))
        self._fit()

    def _show_rules(self, rules: Rules) -> None:
        """The fight's own rules stand in for those of the same name, since they have the GM's options."""
        known = [*map(published_rules, PROCEDURES), *self._house_rules]
        offered = list({each.name: each for each in (*known, rules)}.values())
        if offered != self._offered:
            self._offered = offered
            self.rules.clear()
            self.rules.addItems([each.name for each in offered])
        self.rules.setFixedWidth(px(204))
        self.rules.setCurrentIndex(offered.index(rules))
        for widget in (self.rules, self.options):
            widget.setEnabled(self._desk.looking_back is None)

    def _fit(self) -> None:
        always = self.fight.sizeHint().width() + self.rules.width() + self.options.sizeHint().width() + px(50)
        room = self.width() - self.right.width() - always
        for shortcut in self._shortcuts:
            room -= shortcut.sizeHint().width() + self._left.spacing()
            shortcut.setVisible(room >= 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
