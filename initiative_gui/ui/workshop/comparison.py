"""The odds of the rules being made, beside the original's."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from ...model.catalogue.tables import Catalogue
from ...model.odds.chance import Measure
from ...model.procedures import procedure_class
from ...model.state.rules import Rules
from ..odds.charts import losing_runs_chart, matchup_chart, spread_chart
from ..odds.controls import FighterForm
from ..odds.view import ChartView
from ..toolkit.theme import px
from ..toolkit.widgets import card


class Comparison(QWidget):
    refused = Signal(str)

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__()
        self._rule_sets: tuple[Rules, ...] = ()
        self._forms = (
            FighterForm(catalogue, "Player", "Lightning Bolt"),
            FighterForm(catalogue, "Foe", "Long sword"),
        )
        self.bars, self.lines = ChartView(), ChartView()
        pair = card()
        beside = QHBoxLayout(pair)
        beside.setContentsMargins(px(14), px(8), px(14), px(10))
        beside.setSpacing(px(20))
        for form in self._forms:
            beside.addWidget(form, 1)
            form.changed.connect(self._redraw)
            form.refused.connect(self.refused)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(px(8))
        column.addWidget(pair)
        column.addWidget(self.bars, 2)
        column.addWidget(self.lines, 3)

    def compare(self, original: Rules, changed: Rules) -> None:
        self._rule_sets = (original, changed)
        self._redraw()

    def _redraw(self) -> None:
        both = self._rule_sets
        has_runs = procedure_class(both[0].procedure).keeps_record
        for form in self._forms:
            form.ask_one_number(turns_lost=has_runs)
        self.bars.show_chart(matchup_chart(both, *(form.fighter for form in self._forms)))
        self.lines.show_chart(losing_runs_chart(both) if has_runs else spread_chart(both, Measure.FIRST))
