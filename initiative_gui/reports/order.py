"""A round's order as a table: who acts when, the sum that put them there, and what happened."""

from bisect import bisect_left
from itertools import zip_longest

from ..model.display.lines import Line, doing, is_tie, lines_of
from ..model.display.log import describe
from ..model.state.board import DIE, Status, Step, Sum, Term, plain
from ..model.state.round import Event, Round
from .document import (
    Frame,
    RowKind,
    Table,
    TableCell,
    TableColumn,
    TableRow,
    aside,
    cell,
    names_column,
    strong,
    struck,
    table_row,
)


def order_of(round: Round, title: str = "") -> Table:
    columns = _columns(round)
    before, during, after = _log_by_step(round)
    rows = _outside_the_steps("Before the roll", before)
    phase = ""
    for index, step in enumerate(round.steps):
        if step.slot.phase not in ("", phase, step.slot.label):
            rows.append(table_row([cell(strong(step.slot.phase), across=len(columns))], RowKind.BAND))
        phase = step.slot.phase
        rows += _step_rows(round, step, during.get(index, []))
    if not round.steps:
        waiting = "Nobody acts." if round.started else "The dice have not been rolled."
        rows.append(table_row([cell(aside(waiting), across=len(columns))]))
    return Table(title, columns, (*rows, *_outside_the_steps("At the round’s end", after)))


def _columns(round: Round) -> tuple[TableColumn, ...]:
    """The last three share their part of the page by how much each has to say."""
    sums = max((len(sum_text(turn.sum, turn.action)) for _, turn in round.turns()), default=0)
    actions = max((len(doing(round, turn)) for _, turn in round.turns()), default=0)
    wants = {
        "Action": min(max(28, 4 + actions), 42),
        "Sum" if sums else "": min(max(10, 4 + sums), 34),
        "What happened": 42 if round.log else 30,
    }
    who = names_column("Who", (row.name for row in round.rows), 16)
    long_badges = any(len(step.slot.badge) > len("2nd") for step in round.steps)
    return (
        TableColumn("When", 9.5 if long_badges else 7.5, centred=True),
        TableColumn("", 1),
        who,
        *(
            TableColumn(heading, (91 - who.width) * want / sum(wants.values()))
            for heading, want in wants.items()
        ),
    )


def sum_text(total: Sum, action: str = "") -> str:
    """`4 + 5 − 2 hasted`: the die and the action's speed need no label beside the action."""

    def worded(term: Term, first: bool) -> str:
        number = plain(term.value) if first else f"{'−' if term.value < 0 else '+'} {abs(term.value)}"
        obvious = term.label == DIE or (action and term.label.startswith(action))
        return number if obvious else f"{number} {term.label}"

    terms = " ".join(worded(term, not index) for index, term in enumerate(total.terms))
    return terms if total.against is None else f"{total.in_brief} ({terms})"


def _log_by_step(round: Round) -> tuple[list[str], dict[int, list[str]], list[str]]:
    """The log before the roll, on each step by its index, and at the end."""
    ranks = [step.rank for step in round.steps]
    found: dict[int, list[str]] = {}
    for previous, entry in zip((None, *round.log), round.log, strict=False):
        # An entry whose step has since gone from the board goes with the next one.
        index = -1 if entry.at is None else bisect_left(ranks, entry.at)
        if index == len(ranks) and ranks and not round.closed:
            index -= 1
        told = found.setdefault(index, [])
        # A fall is told on the line of the blow that caused it.
        follows = told and entry.event is Event.STATE and previous and set(entry.who) <= set(previous.who)
        told.append(f"{told.pop()} {describe(round, entry)}" if follows else describe(round, entry))
    return found.pop(-1, []), found, found.pop(len(ranks), [])


def _outside_the_steps(when: str, happened: list[str]) -> list[TableRow]:
    return [
        table_row(
            [cell(aside("" if index else when), across=3), cell(words, across=3)],
            RowKind.CONTINUED if index else RowKind.RULED,
        )
        for index, words in enumerate(happened)
    ]


def _step_rows(round: Round, step: Step, happened: list[str]) -> list[TableRow]:
    lines = sorted(lines_of(round, step), key=lambda line: line.turn.status is Status.OUT)
    when = [cell("▸" if step.rank == round.place else "", strong(step.slot.badge))]
    bracket = []
    if is_tie(lines):
        acting = sum(line.turn.status is not Status.OUT for line in lines)
        when.append(cell(aside("tie")))
        frames = (Frame.BRACKET_TOP, *[Frame.BRACKET] * (acting - 2), Frame.BRACKET_FOOT)
        bracket = [TableCell(frame=frame) for frame in frames]
    turns = [_line_cells(round, line) for line in lines]
    note = [cell(aside(step.slot.note))] if step.slot.note else []
    events = [*note, *map(cell, happened)]
    return [
        table_row(
            [badge or TableCell(), mark or TableCell(), *(turn or (TableCell(),) * 3), event or TableCell()],
            RowKind.CONTINUED if index else RowKind.RULED,
        )
        for index, (badge, mark, turn, event) in enumerate(zip_longest(when, bracket, turns, events))
    ]


def _line_cells(round: Round, line: Line) -> tuple[TableCell, TableCell, TableCell]:
    turn, action = line.turn, doing(round, line.turn)
    moved = aside("moved" if turn.moved else "")
    total = cell(sum_text(turn.sum, turn.action), moved)
    if turn.status in (Status.OUT, Status.LOST):
        why = ": ".join(filter(None, (turn.status.value, turn.reason)))
        return cell(struck(line.name)), cell(struck(action), aside(why)), total
    standing = {Status.HELD: "held", Status.DONE: "" if round.closed else "✓"}.get(turn.status, "")
    return cell(strong(line.name) if line.side.players else line.name), cell(action, aside(standing)), total
