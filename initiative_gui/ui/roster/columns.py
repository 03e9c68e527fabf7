"""The roster's columns, and how they share the width."""

from enum import IntEnum

from ...model.engine.planning import procedure_of
from ...model.state.roster import Side
from ...model.state.round import Round
from ..toolkit.painting import STRONG, text_width
from ..toolkit.theme import px


class Column(IntEnum):
    NAME = 0
    ACTION = 1
    TARGET = 2
    DIE = 3
    FIRST_FIGURE = 4
    FIGURE = 5
    ACTS = 6
    CHANCE = 7
    HP = 8
    AC = 9
    THAC0 = 10
    STATE = 11


CENTRED = frozenset(Column) - {Column.NAME, Column.ACTION, Column.TARGET, Column.HP, Column.STATE}
FIGURES = (Column.FIRST_FIGURE, Column.FIGURE)

_HEADINGS = ("", "Action", "Target", "Die", "", "", "Acts", "First", "Hit points", "AC", "THAC0", "State")
_WIDTHS = (110, 140, 62, 38, 50, 52, 52, 44, 104, 30, 48, 88)
# State has the rest.
_SHARES_OF_SPARE = {Column.NAME: 0.15, Column.ACTION: 0.15, Column.TARGET: 0.1, Column.HP: 0.05}
# In a narrow window these go, in this order. The details panel, the board and the menus still have them.
_DISPENSABLE = (
    Column.THAC0,
    Column.AC,
    Column.CHANCE,
    Column.FIRST_FIGURE,
    Column.TARGET,
    Column.FIGURE,
    Column.STATE,
    Column.ACTS,
)


def figure_columns(round: Round, side: Side) -> dict[Column, str]:
    """The procedure's own columns, with their headings."""
    headings = procedure_of(round).figure_headings(side.players)
    return dict(zip(FIGURES[len(FIGURES) - len(headings) :], headings, strict=True))


def heading(round: Round, side: Side, column: Column) -> str:
    if column is Column.DIE and not procedure_of(round).side_rolls(side.players):
        return ""
    return figure_columns(round, side).get(column, _HEADINGS[column])


def _longest_texts(round: Round) -> dict[Column, int]:
    actions = {row.members[0].action.label for row in round.rows}
    targeted = {target for row in round.rows for target in row.members[0].targets}
    names = (f"{row.name} 00–00" if row.is_group else row.name for row in round.rows)
    return {
        Column.NAME: max((text_width(name, STRONG) for name in names), default=0) + px(16),
        Column.ACTION: max(map(text_width, actions), default=0) + px(50),
        Column.TARGET: max((text_width(row.name) for row in round.rows if row.id in targeted), default=0),
    }


def widths(round: Round, available: int) -> list[int]:
    """0 for a column that is not shown. Spare room goes to long texts first, and then to all."""
    used = {column for side in round.sides for column in figure_columns(round, side)}
    wanted = [0 if column in FIGURES and column not in used else px(_WIDTHS[column]) for column in Column]
    for column in _DISPENSABLE:
        if sum(wanted) > available:
            wanted[column] = 0
    needs = _longest_texts(round).items()
    short = {column: max(0, min(need, px(260)) - wanted[column]) for column, need in needs if wanted[column]}
    granted = min(1.0, max(0, available - sum(wanted)) / max(1, sum(short.values())))
    for column, lack in short.items():
        wanted[column] += int(lack * granted)
    spare = available - sum(wanted)
    for column, share in _SHARES_OF_SPARE.items():
        if wanted[column]:
            wanted[column] = max(px(40), wanted[column] + int(spare * share))
    wanted[Column.STATE if wanted[Column.STATE] else Column.ACTION] += available - sum(wanted)
    return wanted
