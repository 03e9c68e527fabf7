"""A round's order as a table: who acts when, the sum that put them there, and what happened."""

from bisect import bisect_left
from itertools import zip_longest

from ..model.board import DIE, Status, Step, Term, Turn, plain
from ..model.lines import Line, doing, is_tie, lines_of
from ..model.log import describe
from ..model.round import Round
from .document import Cell, Column, RowKind, Table, TableRow, aside, cell, strong, struck, table_row


def order_of(round: Round, title: str = "") -> Table:
    longest_sum = max((len(sum_text(turn)) for _, turn in round.turns()), default=0)
    longest_badge = max((len(step.slot.badge) for step in round.steps), default=0)
    columns = (
        Column("When", 7 if longest_badge < 5 else 9, centred=True),
        Column("", 2),
        Column("Who", 17),
        Column("Action", 30),
        Column("Sum" if longest_sum else "", min(4 + longest_sum, 32)),
        Column("What happened", 33),
    )
    before, during, after = _log_by_step(round)
    rows = _outside_the_steps("Before the roll", before)
    phase = ""
    for index, step in enumerate(round.steps):
        if step.slot.phase not in ("", phase, step.slot.label):
            rows.append(table_row([cell(step.slot.phase, across=len(columns))], RowKind.BAND))
        phase = step.slot.phase
        rows += _step_rows(round, step, during.get(index, []))
    if not round.steps:
        waiting = "Nobody acts." if round.started else "The dice have not been rolled."
        rows.append(table_row([cell(aside(waiting), across=len(columns))]))
    return Table(title, columns, (*rows, *_outside_the_steps("At the round’s end", after)))


def sum_text(turn: Turn) -> str:
    """`4 + 5 − 2 hasted`: the die and the action's speed need no label beside the action."""

    def worded(term: Term, first: bool) -> str:
        number = plain(term.value) if first else f"{'−' if term.value < 0 else '+'}\u00a0{abs(term.value)}"
        return number if term.label in (DIE, turn.action) else f"{number} {term.label}"

    terms = " ".join(worded(term, not index) for index, term in enumerate(turn.sum.terms))
    return terms if turn.sum.against is None else f"{turn.sum.in_brief} ({terms})"


def _log_by_step(round: Round) -> tuple[list[str], dict[int, list[str]], list[str]]:
    """The log before the roll, on each step by its index, and at the end."""
    ranks = [step.rank for step in round.steps]
    found: dict[int, list[str]] = {}
    for entry in round.log:
        # An entry whose step has since gone from the board goes with the next one.
        index = -1 if entry.at is None else bisect_left(ranks, entry.at)
        if index == len(ranks) and ranks and not round.closed:
            index -= 1
        found.setdefault(index, []).append(describe(round, entry))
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
        bracket = [cell(mark) for mark in "┌" + "│" * (acting - 2) + "└"]
    turns = [_line_cells(round, line) for line in lines]
    events = [cell(words) for words in (aside(step.slot.note), *happened) if cell(words).text]
    return [
        table_row(
            [badge or Cell(), mark or Cell(), *(turn or (Cell(),) * 3), event or Cell()],
            RowKind.CONTINUED if index else RowKind.RULED,
        )
        for index, (badge, mark, turn, event) in enumerate(zip_longest(when, bracket, turns, events))
    ]


def _line_cells(round: Round, line: Line) -> tuple[Cell, Cell, Cell]:
    turn, action = line.turn, doing(round, line.turn)
    moved = aside("moved" if turn.moved else "")
    total = cell(sum_text(turn), moved)
    if turn.status in (Status.OUT, Status.LOST):
        why = ": ".join(filter(None, (turn.status.value, turn.reason)))
        return cell(struck(line.name)), cell(struck(action), aside(why)), total
    standing = {Status.HELD: "held", Status.DONE: "" if round.closed else "✓"}.get(turn.status, "")
    return cell(strong(line.name) if line.side.players else line.name), cell(action, aside(standing)), total
