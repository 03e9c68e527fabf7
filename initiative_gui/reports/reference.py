"""The reference card: the rules in use, with whatever the house has changed in them."""

from collections.abc import Iterator
from itertools import pairwise

from ..model.action import Kind
from ..model.board import plain
from ..model.catalogue import THROWN, Catalogue
from ..model.procedures import procedure_for
from ..model.procedures.contract import Procedure
from ..model.rules import Rules
from .document import (
    Block,
    Cell,
    Column,
    Document,
    Paragraph,
    Sheet,
    Table,
    aside,
    cell,
    strong,
    table_row,
    text,
)

_PAIRS_ACROSS = 3


def reference_card(rules: Rules, catalogue: Catalogue) -> Document:
    procedure = procedure_for(rules)
    chosen = (f"{each.label}: {each.choices[procedure.option(each)].lower()}." for each in procedure.options)
    blocks = (
        Paragraph(text(procedure.outline.format(die=f"d{rules.die}"))),
        Paragraph(text(strong("Options"), aside(" ".join(chosen)))),
        *_tables(procedure),
        *_speeds(procedure, catalogue),
    )
    subtitle = f"House rules, from {procedure.title}" if rules.house else "Reference card"
    return Document(f"{rules.name} (reference card)", (Sheet(rules.name, subtitle, blocks),))


def _tables(procedure: Procedure) -> Iterator[Block]:
    small: list[Block] = []
    for table in procedure.tables:
        numbers = procedure.rules.tables[table.id]
        if table.banded:
            yield _bands(table.title, numbers)
        elif len(numbers) < _PAIRS_ACROSS:
            figures = (f"{name}: {plain(number)}." for name, number in numbers.items())
            small.append(Paragraph(text(strong(table.title), *figures)))
        else:
            yield _pairs(table.title, [(cell(name), number) for name, number in numbers.items()])
    yield from small


def _bands(title: str, numbers: dict[str, int]) -> Table:
    """The first band takes in everything under it, and the last everything over."""
    lows, results = zip(*sorted((int(low), result) for low, result in numbers.items()), strict=True)
    spans = [str(low) if low == above - 1 else f"{low}–{above - 1}" for low, above in pairwise(lows)]
    headings = [f"≤{lows[1] - 1}", *spans[1:], f"≥{lows[-1]}"] if spans else ["any"]
    columns = tuple(Column(heading, 1, centred=True) for heading in headings)
    return Table(title, columns, (table_row(strong(plain(result)) for result in results),))


def _pairs(title: str, pairs: list[tuple[Cell, int]]) -> Table:
    """Names with their numbers, to be read down each column."""
    height = -(-len(pairs) // _PAIRS_ACROSS)
    rows = []
    for index in range(height):
        cells = [
            each for name, number in pairs[index::height] for each in (cell(strong(plain(number))), name)
        ]
        rows.append(table_row(cells + [Cell()] * (2 * _PAIRS_ACROSS - len(cells))))
    return Table(title, (Column("", 1, centred=True), Column("", 6)) * _PAIRS_ACROSS, tuple(rows))


def _speeds(procedure: Procedure, catalogue: Catalogue) -> Iterator[Table]:
    for title, kind in (("Weapon speeds", Kind.WEAPON), ("Item speeds", Kind.ITEM)):
        actions = (each for each in catalogue.actions if each.kind is kind and not each.name.endswith(THROWN))
        pairs = [
            (cell(action.name, aside(f"×{action.rate}" if action.rate not in ("", "1") else "")), speed)
            for action in sorted(actions, key=lambda action: action.name)
            if (speed := procedure.speed(action)) is not None
        ]
        if pairs:
            yield _pairs(title, pairs)
