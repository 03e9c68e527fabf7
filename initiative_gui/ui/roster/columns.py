"""The roster's columns, and how they share the width."""

from enum import IntEnum

from ...model.planning import procedure_of
from ...model.roster import Side
from ...model.round import Round
from ..theme import px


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
_WIDTHS = (126, 150, 72, 38, 50, 52, 52, 42, 104, 30, 46, 92)
_SHARES_OF_SPARE = {Column.NAME: 0.3, Column.ACTION: 0.35, Column.TARGET: 0.15, Column.STATE: 0.2}
# In a narrow window these go, in this order. The details panel and the dropdown still have them.
_DISPENSABLE = (Column.THAC0, Column.AC, Column.CHANCE, Column.FIRST_FIGURE, Column.TARGET)


def figure_columns(round: Round, side: Side) -> dict[Column, str]:
    """The procedure's own columns, with their headings."""
    headings = procedure_of(round).figure_headings(side.players)
    return dict(zip(FIGURES[len(FIGURES) - len(headings) :], headings, strict=True))


def heading(round: Round, side: Side, column: Column) -> str:
    if column is Column.DIE and not procedure_of(round).side_rolls(side.players):
        return ""
    return figure_columns(round, side).get(column, _HEADINGS[column])


def widths(round: Round, available: int) -> list[int]:
    """0 for a column that is not shown."""
    used = {column for side in round.sides for column in figure_columns(round, side)}
    wanted = [0 if column in FIGURES and column not in used else px(_WIDTHS[column]) for column in Column]
    for column in _DISPENSABLE:
        if sum(wanted) > available + px(40):
            wanted[column] = 0
    spare = available - sum(wanted)
    for column, share in _SHARES_OF_SPARE.items():
        if wanted[column]:
            wanted[column] = max(px(40), wanted[column] + int(spare * share))
    wanted[Column.STATE] += available - sum(wanted)
    return wanted
