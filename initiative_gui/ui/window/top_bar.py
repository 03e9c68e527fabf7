"""The top of the window: the fight, its rules, the round, and the one main button."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QWidget

from ...model.display.rounds import round_title
from ...model.edits.rules import chosen_rules
from ...model.state.rules import Rules
from ..commands.fight_menus import offered_rules, use_rules
from ..commands.main_move import main_move_text
from ..store.session_store import SessionStore
from ..toolkit.icons import icon
from ..toolkit.painting import RIGHT, SMALL, Type, draw_text, text_width
from ..toolkit.theme import colours, px
from ..toolkit.widgets import Choice, ShortLabel, icon_button, label, menu_button, menu_text


class _MainButton(QPushButton):
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if text_width(self.text(), Type(15, bold=True)) + px(68) < self.width():
            with QPainter(self) as painter:
                room = self.rect().adjusted(0, 0, -px(14), 0)
                draw_text(painter, room, "Space", colours().on_accent, SMALL, RIGHT)


class TopBar(QFrame):
    def __init__(self, store: SessionStore, main_move: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self.setMinimumWidth(px(500))  # less than its layout asks, since it drops buttons to fit
        self._store = store
        store.house_rules_changed.connect(self.refresh)
        self._offered: list[Rules] = []
        self.fight = menu_button("", "title")
        self.fight.setAccessibleName("Fight")
        self.rules = Choice()
        self.rules.setAccessibleName("Rules")
        self.rules.setFixedWidth(px(204))
        self.rules.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.rules.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.rules.setMaxVisibleItems(20)
        self.rules.activated.connect(lambda index: use_rules(store, self._offered[index]))
        self.options, self.surprise = menu_button("Options"), menu_button("Surprise")
        self.earlier = icon_button("Earlier round", icon("chevron-left"), lambda: store.look_by(-1))
        self.later = icon_button("Later round", icon("chevron-right"), lambda: store.look_by(1))
        self.round, self.stage = label(role="title"), ShortLabel("accent")
        self.stage.setIndent(px(8))
        self.main = _MainButton()
        self.main.setProperty("role", "main")
        self.main.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.main.setFixedWidth(px(196))
        self.main.clicked.connect(lambda: main_move())
        self._controls: list[QWidget] = []

        self.right = QWidget()
        right = QHBoxLayout(self.right)
        right.setContentsMargins(0, 0, 0, 0)
        right.setSpacing(px(2))
        for widget in (self.round, self.earlier, self.later, self.stage, self.main):
            right.addWidget(widget, widget is self.stage)
        self._left = QHBoxLayout()
        self._left.addWidget(self.fight)
        self._left.addSpacing(px(10))
        self.add_control(self.rules)
        self.add_control(self.options)
        self.add_control(self.surprise)
        row = QHBoxLayout(self)
        row.setContentsMargins(px(8), px(3), px(10), px(6))
        row.addLayout(self._left)
        row.addStretch()
        row.addWidget(self.right)
        store.shown_changed.connect(self.refresh)

    def add_control(self, control: QWidget) -> None:
        self._controls.append(control)
        self._left.addWidget(control)

    def refresh(self) -> None:
        store, round, fight = self._store, self._store.shown, self._store.session.fight
        self.round.setText(round_title(round))
        if round.closed:
            self.stage.set_text("As played")
        elif fight.finished:
            self.stage.set_text("Finished")
        else:
            self.stage.set_text("Fight" if round.started else "Declare")
        self.earlier.setVisible(bool(fight.past))
        self.later.setVisible(bool(fight.past))
        self.earlier.setEnabled(store.looking_back != 0)
        self.later.setEnabled(store.is_looking_back)
        self.main.setText(main_move_text(store))
        self._show_rules()
        self._fit()

    def _show_rules(self) -> None:
        if (offered := offered_rules(self._store)) != self._offered:
            self._offered = offered
            self.rules.clear()
            self.rules.addItems([each.name for each in offered])
        self.rules.setCurrentIndex(offered.index(chosen_rules(self._store.shown)))
        for widget in (self.rules, self.options):
            widget.setEnabled(self._store.can_edit)

    def _fit(self) -> None:
        """A narrow window drops controls from the right. The menus have them all."""
        room = self.width() - self.right.width() - px(36)
        name, most = self._store.session.fight.name, min(px(210), room - px(30))
        shown = self.fight.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, most)
        self.fight.setText(menu_text(shown))
        room -= self.fight.sizeHint().width()
        for control in self._controls:
            room -= max(control.minimumWidth(), control.sizeHint().width()) + self._left.spacing()
            control.setVisible(room >= 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
