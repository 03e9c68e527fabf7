"""Who is surprised: by typed or rolled dice, or just by the GM's say."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ..model.edits import surprise
from ..model.names import creature_name
from ..model.roster import Side
from .desk import Desk
from .theme import px
from .widgets import Number, label


class _SideLine:
    def __init__(self, side: Side, faces: int) -> None:
        self.side = side
        self.die, self.modifier, self.surprised = Number(), Number(), QCheckBox("Surprised")
        self.die.setRange(0, faces)
        self.die.setSpecialValueText(" ")
        self.modifier.setRange(-20, 20)
        self.die.setAccessibleName(f"Die for {side.name}")
        self.modifier.setAccessibleName(f"Modifier for {side.name}")
        self.surprised.setAccessibleName(f"{side.name} surprised")


class SurpriseDialog(QDialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Surprise")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._desk, round = desk, desk.round
        self._faces = surprise.surprise_die(round)
        rolling = surprise.sides_that_roll_for_surprise(desk.session.fight)
        self.lines = [_SideLine(round.side(side), self._faces) for side in rolling]

        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        for column, title in enumerate(("SIDE", f"D{self._faces}", "MODIFIER")):
            grid.addWidget(label(title, "heading"), 0, column)
        for index, line in enumerate(self.lines, 1):
            for column, widget in enumerate(
                (label(line.side.name[:40]), line.die, line.modifier, line.surprised)
            ):
                grid.addWidget(widget, index, column)
            line.die.valueChanged.connect(partial(self._judge, line))
            line.modifier.valueChanged.connect(partial(self._judge, line))
            line.surprised.toggled.connect(self._list_the_surprised)
        self.exempt = QListWidget()
        self.exempt.setAccessibleName("Exempt from surprise")
        self.exempt.setFixedHeight(px(150))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Roll blank dice", QDialogButtonBox.ButtonRole.ActionRole).clicked.connect(
            self._roll
        )
        buttons.addButton("Go on", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        column_of_all = QVBoxLayout(self)
        column_of_all.setSpacing(px(10))
        column_of_all.addWidget(label("Surprise", "title"))
        explanation = (
            "Type each side’s die, roll it, or just tick who is surprised. "
            "The others get a free round, without spells."
        )
        column_of_all.addWidget(label(explanation, "muted", wrap=True))
        column_of_all.addLayout(grid)
        column_of_all.addWidget(label("TICK ANYONE WHO IS NOT SURPRISED WITH THEIR SIDE", "heading"))
        column_of_all.addWidget(self.exempt)
        column_of_all.addWidget(buttons)
        self.setMinimumWidth(px(460))

    def _judge(self, line: _SideLine, _: int) -> None:
        if line.die.value():
            line.surprised.setChecked(
                surprise.is_surprised(self._desk.round, line.die.value(), line.modifier.value())
            )

    def _roll(self) -> None:
        for line in self.lines:
            if not line.die.value():
                line.die.setValue(self._desk.roll(self._faces))

    def _surprised_sides(self) -> list[int]:
        return [line.side.id for line in self.lines if line.surprised.isChecked()]

    def _exempted(self) -> list[int]:
        items = map(self.exempt.item, range(self.exempt.count()))
        return [
            item.data(Qt.ItemDataRole.UserRole)
            for item in items
            if item.checkState() == Qt.CheckState.Checked
        ]

    def _list_the_surprised(self) -> None:
        round, exempted, sides = self._desk.round, self._exempted(), self._surprised_sides()
        self.exempt.clear()
        for row, creature, _ in round.members.values():
            if row.side in sides and creature.in_fight:
                item = QListWidgetItem(creature_name(round, creature.id), self.exempt)
                item.setData(Qt.ItemDataRole.UserRole, creature.id)
                item.setCheckState(
                    Qt.CheckState.Checked if creature.id in exempted else Qt.CheckState.Unchecked
                )

    def accept(self) -> None:
        self._desk.change_round(
            "Surprise", lambda round: surprise.surprise(round, self._surprised_sides(), self._exempted())
        )
        super().accept()
