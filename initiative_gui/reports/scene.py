"""What the players' screen says at one moment."""

from typing import NamedTuple

from ..model.display.flags import state_flag
from ..model.display.lines import is_on_board, is_tie, lines_of
from ..model.engine.effects import running_effects, through
from ..model.state.board import Status, Step
from ..model.state.names import members_name, names, target_names
from ..model.state.roster import Creature, Row
from ..model.state.round import Round
from ..model.state.session import Fight
from .players import UNKNOWN_COUNT, players_round
from .roster import effects_text

_NAMES_BEFORE_A_SIDES = 4


class Call(NamedTuple):
    """Who is called on in a step."""

    when: str
    who: tuple[str, ...]
    tie: bool


class Character(NamedTuple):
    name: str
    when: str  # the step of its next turn
    action: str
    conditions: str
    is_up: bool
    can_act: bool


class ScreenContent(NamedTuple):
    round: str
    lull: str  # what is said while nobody is up
    now: Call | None
    next: Call | None
    party: tuple[Character, ...]
    effects: str  # the party's, but for those that put someone out


def scene_of(fight: Fight) -> ScreenContent:
    round = players_round(fight.round, latest={})
    party = tuple(each for row in round.rows_of(round.players_side.id) for each in _characters(round, row))
    effects = effects_text(round, (each for each in running_effects(round) if not each.effect.puts_out))
    if fight.finished:
        return ScreenContent("", "The fight is over", None, None, tuple(map(_at_rest, party)), effects)
    if not round.started:
        return ScreenContent(round.label, "Declare your actions", None, None, party, effects)
    now, following = _call(round, round.current_step), _call(round, round.next_step)
    return ScreenContent(round.label, "End of the round", now, following, party, effects)


def _at_rest(character: Character) -> Character:
    return character._replace(when="", action="", is_up=False)


def _call(round: Round, step: Step | None) -> Call | None:
    if step is None:
        return None
    lines = [line for line in lines_of(round, step) if is_on_board(line.turn)]
    who: list[str] = []
    for side in round.sides:
        acting = dict.fromkeys(each for line in lines if line.side == side for each in line.who)
        rows = round.by_row(acting)
        able = (member.id for row in round.rows_of(side.id) for member in row.members if member.in_fight)
        whole_side = len(rows) > _NAMES_BEFORE_A_SIDES and all(each in acting for each in able)
        who += [side.name] if whole_side else [names(round, members) for members in rows.values()]
    when = "" if step.slot.label == UNKNOWN_COUNT else step.slot.label
    return Call(when, tuple(who), is_tie(lines))


def _characters(round: Round, row: Row) -> list[Character]:
    """A group's members share a line while all that is said of them is the same."""
    alike: dict[Character, list[Creature]] = {}
    for member in row.members:
        alike.setdefault(_character(round, member), []).append(member)
    return [each._replace(name=members_name(row.name, members)) for each, members in alike.items()]


def _character(round: Round, creature: Creature) -> Character:
    turns = round.turns_of(creature.id)
    step = next((step for step, turn in turns if turn.status is Status.WAITING), None)
    conditions = [flag.text] if (flag := state_flag(creature)) else []
    conditions += dict.fromkeys(
        "holding" if turn.status is Status.HELD else "turn lost"
        for _, turn in turns
        if turn.status in (Status.HELD, Status.LOST)
    )
    if creature.is_present:
        conditions += [
            f"{each.name} {through(round, each)}".strip() for each in creature.effects if each.puts_out
        ]
    targets = target_names(round, creature.targets)
    action = f"{creature.action.label} → {targets}" if targets else creature.action.label
    return Character(
        "",
        step.slot.badge if step else "",
        action if creature.in_fight else "",
        ", ".join(conditions),
        is_up=step is not None and step.rank == round.place,
        can_act=creature.in_fight,
    )
