"""The board as it is read: members of a group who do the same thing in a step share a line."""

from collections.abc import Iterable

from ..state.action import Action
from ..state.board import Status, Step, Turn
from ..state.names import members_name, target_names
from ..state.roster import Row, Side
from ..state.round import Round
from ..state.value import Value

_MOST_LINES_DESCRIBED = 20


class Line(Value, frozen=True):
    row: Row
    side: Side
    name: str
    turns: tuple[Turn, ...]

    @property
    def turn(self) -> Turn:
        """What the turns have in common."""
        return self.turns[0]

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(turn.id for turn in self.turns)

    @property
    def who(self) -> tuple[int, ...]:
        return tuple(turn.creature for turn in self.turns)


def lines_of(round: Round, step: Step) -> list[Line]:
    """All of a step's lines, those that are out or held included."""
    grouped: dict[object, list[Turn]] = {}
    for turn in step.turns:
        row_id = round.member(turn.creature).row.id
        same = (
            turn.action,
            turn.attack,
            turn.of,
            turn.targets,
            turn.status,
            turn.reason,
            turn.sum,
            turn.moved,
        )
        grouped.setdefault((row_id, turn.free and turn.id.partition(".")[2], same), []).append(turn)
    lines = []
    for turns in grouped.values():
        row = round.member(turns[0].creature).row
        name = members_name(row.name, (round.member(turn.creature).creature for turn in turns))
        lines.append(Line(row, round.side(row.side), name, tuple(turns)))
    return lines


def is_on_board(turn: Turn) -> bool:
    return turn.status not in (Status.OUT, Status.HELD)


def lines_on_board(round: Round, step: Step) -> list[Line]:
    return [line for line in lines_of(round, step) if is_on_board(line.turn)]


def is_tie(lines: list[Line]) -> bool:
    return len({line.side.id for line in lines if is_on_board(line.turn)}) > 1


def attack_text(turn: Turn) -> str:
    """`shot 1 of 2`"""
    return f"{'shot' if turn.missile else 'attack'} {turn.attack} of {turn.of}" if turn.of > 1 else ""


def doing(round: Round, turn: Turn) -> str:
    """`Long sword → Ogre, attack 1 of 2`"""
    return _doing(turn, target_names(round, turn.targets), turn.note)


def doing_ever_shorter(round: Round, turn: Turn) -> tuple[str, ...]:
    """In full, then without the note, and then without the target."""
    targets = target_names(round, turn.targets)
    return _doing(turn, targets, turn.note), _doing(turn, targets, ""), _doing(turn, "", "")


def _doing(turn: Turn, targets: str, note: str) -> str:
    action = f"{turn.action} → {targets}".strip() if targets else turn.action
    return ", ".join(filter(None, (action, attack_text(turn), note)))


def waiting_lines(round: Round) -> list[Line]:
    """Those of the current step that are not ticked off."""
    step = round.current_step
    return [line for line in lines_of(round, step) if line.turn.status is Status.WAITING] if step else []


def current_line(round: Round, selected_turns: Iterable[str] = ()) -> Line | None:
    """The line that is up: the selected one of the current step, or else its first that is not ticked off."""
    waiting, selected = waiting_lines(round), set(selected_turns)
    return next((line for line in waiting if not selected.isdisjoint(line.ids)), next(iter(waiting), None))


def action_of(round: Round, line: Line) -> Action:
    """The action behind the line's turn, which for an attack of opportunity need not be the declared one."""
    known = (round.member(line.who[0]).creature.action, line.row.usual, *line.row.actions)
    return next(
        (each for each in known if each.label == line.turn.action), Action(line.turn.action, line.turn.kind)
    )


def describe_step(round: Round) -> str:
    """`Now, 9: Brand, Long sword → Ogre; Archers 13–20, Short bow`. Blank before the round starts."""
    if (step := round.current_step) is None:
        return ""
    lines = lines_on_board(round, step)[:_MOST_LINES_DESCRIBED]
    told = (", ".join(filter(None, (line.name, doing(round, line.turn)))) for line in lines)
    return f"Now, {step.slot.label}: {'; '.join(told)}"


def has_struck(round: Round, line: Line) -> bool:
    """Whether the log has damage or healing from this turn."""
    others = (turn for each in line.who for step, turn in round.turns_of(each) if step.rank == round.place)
    if any(turn.status is Status.DONE for turn in others):  # it may have been that turn's
        return False
    return any(entry.at == round.place and not set(entry.by).isdisjoint(line.who) for entry in round.log)
