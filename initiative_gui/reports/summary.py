"""What has been played: round summaries, the players' copy of them, and the whole fight."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ..model.edits.play import preview_next_round
from ..model.engine.effects import running_effects
from ..model.engine.morale import defeated_foes
from ..model.engine.planning import procedure_of
from ..model.state.names import row_name
from ..model.state.round import Round
from ..model.state.session import Fight
from .document import (
    Block,
    Document,
    OnDemand,
    Paragraph,
    RowKind,
    Sheet,
    Table,
    TableColumn,
    cell,
    strong,
    table_row,
    text,
)
from .order import order_of
from .players import FIGHTS_NAME, latest_rows, players_round
from .roster import NextRound, effects_text, standing_of
from .tracking import record_of


def round_summaries(fight: Fight, chosen: Iterable[int]) -> Document:
    """`chosen` are places in `fight.rounds`."""

    def sheet(index: int) -> Sheet:
        round = fight.rounds[index]
        standing = standing_of(round, "", NextRound(_round_after(fight, index)))
        return _summary(fight.name, round, standing, *_effects(round), *_notes(round))

    return Document(fight.name, OnDemand(partial(sheet, index) for index in chosen))


def players_copy(fight: Fight, chosen: Iterable[int]) -> Document:
    latest = latest_rows(fight)

    def sheet(index: int) -> Sheet:
        round = players_round(fight.rounds[index], latest)
        return _summary(FIGHTS_NAME, round, standing_of(round, ""), *_effects(round))

    return Document(FIGHTS_NAME, OnDemand(partial(sheet, index) for index in chosen))


def whole_fight(fight: Fight) -> Document:
    now, played = fight.round, [round for round in fight.rounds if round.started]

    def order(round: Round) -> Table:
        other_rules = "" if round.rules.name == now.rules.name else f" ({round.rules.name})"
        return order_of(round, round.label + other_rules)

    blocks: list[Callable[[], Block] | Block] = [partial(order, round) for round in played]
    if played and procedure_of(now).keeps_record:
        blocks.append(partial(record_of, fight))
    blocks += [partial(standing_of, now, "How everyone stands"), *_effects(now), *_defeated(fight)]
    return Document(fight.name, (Sheet(fight.name, now.rules.name, OnDemand(blocks)),))


def _summary(name: str, round: Round, *standing: Block) -> Sheet:
    stage = "" if round.closed else " · in progress" if round.started else " · not started"
    return Sheet(f"{name}: {round.label}", round.rules.name + stage, (order_of(round), *standing))


def _round_after(fight: Fight, index: int) -> Round:
    """The round whose dice are to be rolled next, which is this one if it has not started."""
    if index < len(fight.past):
        return fight.rounds[index + 1]
    return preview_next_round(fight.round) if fight.round.started else fight.round


def _effects(round: Round) -> Iterator[Paragraph]:
    if running := running_effects(round):
        yield Paragraph(text(strong("Effects"), effects_text(round, running)))


def _notes(round: Round) -> Iterator[Paragraph]:
    for row in round.rows:
        if row.notes.strip() and not all(member.defeated for member in row.members):
            yield Paragraph(text(strong(row_name(row)), row.notes))


def _defeated(fight: Fight) -> Iterator[Table]:
    defeated = defeated_foes(fight.rounds)
    if not defeated:
        return
    rows = [
        table_row(
            [
                row_name(row),
                str(len(row.members)),
                *(("", "") if row.xp is None else (f"{row.xp:,}", f"{xp:,}")),
            ]
        )
        for row, xp in defeated
    ]
    count, xp = sum(len(each.row.members) for each in defeated), sum(each.xp for each in defeated)
    total = table_row([strong("Total"), strong(str(count)), cell(), strong(f"{xp:,}")], RowKind.BAND)
    numbers = (TableColumn(heading, 15, centred=True) for heading in ("Number", "XP each", "XP"))
    yield Table("The defeated", (TableColumn("Foe", 55), *numbers), (*rows, total))
