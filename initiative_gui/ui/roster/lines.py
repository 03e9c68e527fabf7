"""The lines of the roster: for each side a heading, its rows, and a line for adding more."""

from msgspec import Struct

from ...model.engine.planning import procedure_of
from ...model.state.roster import Row, Side, State
from ...model.state.round import Round
from ..toolkit.theme import px
from .cells import RowCells
from .chips import LINE_HEIGHT, Chip, lay_out_chips

ROW_HEIGHT = 24
GAP_BETWEEN_SIDES = 7
CHIP_INDENT = 24


class SideHeading(Struct):
    side: Side

    @property
    def key(self) -> object:
        return ("heading", self.side.id)

    @property
    def height(self) -> int:
        return px(ROW_HEIGHT + 2)


class CreatureLine(Struct):
    side: Side
    row: Row
    cells: RowCells
    chips: list[Chip] = []
    shows_scores: bool = False

    @property
    def key(self) -> object:
        return self.row.id

    @property
    def height(self) -> int:
        if self.chips:
            return px(ROW_HEIGHT) + self.chips[-1].rect.top() + px(LINE_HEIGHT)
        return px(ROW_HEIGHT) + (px(16) if self.shows_scores else 0)


class Footer(Struct):
    side: Side
    reserves: list[Row]
    is_empty: bool
    is_last: bool

    @property
    def key(self) -> object:
        return ("footer", self.side.id)

    @property
    def height(self) -> int:
        return px(ROW_HEIGHT - 1) + (0 if self.is_last else GAP_BETWEEN_SIDES)


RosterLine = SideHeading | CreatureLine | Footer


def _has_several_weapons(row: Row) -> bool:
    return len({each.label for each in (row.usual, *row.actions) if each.is_attack}) > 1


class LineMaker:
    """Remembers each group's chips, which seldom change from one edit to the next."""

    def __init__(self) -> None:
        self.reserves_shown = False
        self._chips: dict[int, tuple[Row, object, list[Chip]]] = {}

    def lines(self, round: Round, width: int) -> list[RosterLine]:
        lines: list[RosterLine] = []
        known, self._chips = self._chips, {}
        for side in round.sides:
            rows = round.rows_of(side.id)
            reserves = [row for row in rows if all(member.state is State.RESERVE for member in row.members)]
            folded = set() if self.reserves_shown else {row.id for row in reserves}
            scores = procedure_of(round).figure_is_score(side.players) and not round.closed
            lines.append(SideHeading(side))
            for row in rows:
                if row.id not in folded:
                    chips = self._chips_of(round, row, width, known) if row.is_group else []
                    has_choice = scores and _has_several_weapons(row)
                    lines.append(CreatureLine(side, row, RowCells(round, row), chips, has_choice))
            lines.append(Footer(side, reserves, not rows, side is round.sides[-1]))
        return lines

    def _chips_of(
        self, round: Round, row: Row, width: int, known: dict[int, tuple[Row, object, list[Chip]]]
    ) -> list[Chip]:
        faces = round.dice.faces
        given = (width, px(100), [faces.get(member.id) for member in row.members])
        was = known.get(row.id)
        if not (was and was[0] is row and was[1] == given):
            was = (row, given, lay_out_chips(round, row, width - px(CHIP_INDENT + 6)))
        self._chips[row.id] = was
        return was[2]
