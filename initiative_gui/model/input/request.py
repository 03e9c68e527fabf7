"""What typed text is read against, and what it is read into."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from ..catalogue.tables import Catalogue
from ..display.lines import Line, current_line
from ..state.dice import Roller
from ..state.names import names
from ..state.roster import Creature, Row
from ..state.round import Round
from ..state.value import Refused, Value

BLANK = "?"  # stands in a written entry for a number that only the GM knows


class Request(Value, frozen=True):
    round: Round
    catalogue: Catalogue
    who: Sequence[int] = ()
    side: int | None = None  # if the GM named a whole side, which may list nobody
    selected_turns: Sequence[str] = ()

    @property
    def named(self) -> str:
        return names(self.round, self.who) or (self.round.side(self.side).name if self.side else "")

    @property
    def line(self) -> Line | None:
        """The one that is up."""
        return current_line(self.round, self.selected_turns)

    @property
    def creatures(self) -> list[Creature]:
        return [self.round.member(creature).creature for creature in self.who]

    @property
    def rows(self) -> list[Row]:
        members = map(self.round.member, self.who)
        return list({member.row.id: member.row for member in members}.values())


class WrittenEntry(Value, frozen=True):
    """An entry that the program writes for the GM to edit, confirm or clear."""

    who: str
    amount: str = ""
    rest: str = ""
    explanation: str = ""  # such as the d20s behind it; ** marks the hits
    selects_who: bool = False  # so that typing replaces it
    lead: str = ""  # words before the amount
    save: str = ""  # the danger, if a save is allowed
    save_halves: bool = False
    blows: tuple[tuple[str, int], ...] = ()  # rolls for the GM to judge, each with its damage
    turns: tuple[str, ...] = ()  # that it resolves

    @property
    def is_length(self) -> bool:
        """Its amount is an effect's rounds."""
        return self.lead not in ("", "temp")

    @property
    def save_word(self) -> str:
        return "save" if self.save == "spell" else f"save {self.save}"

    @property
    def what(self) -> str:
        return " ".join(filter(None, (self.lead, self.amount, self.rest)))

    @property
    def text(self) -> str:
        return f"{self.who} {self.what}" if self.who or self.what else ""


class ParsedEntry(Struct, frozen=True):
    name: str  # for Undo
    preview: str
    carry_out: Callable[[Round, Roller], Round]
    is_bare: bool = False  # it names nobody, so it may be the start of another entry, and needs its own Enter
    follow_up: Callable[[Round, Round], "WrittenEntry | None"] | None = (
        None  # from the round before and after
    )


Reader = Callable[[Request, str], ParsedEntry]
"""Reads a verb's argument."""


class AlreadySo(Refused):
    """The entry would change nothing."""


def without_dice(
    request: Request, what: str, change: Callable[[Round], Round], aside: str = ""
) -> ParsedEntry:
    """An entry that rolls nothing is tried at once, so that its preview can be its refusal."""
    name, after = f"{request.named}: {what}", change(request.round)
    if after == request.round:
        raise AlreadySo(f"{name}. That is so already.")
    return ParsedEntry(
        name, name + aside, lambda round, _: after if round is request.round else change(round)
    )


def with_dice(
    request: Request, name: str, preview: str, change: Callable[[Round, Roller], Round]
) -> ParsedEntry:
    """An entry that rolls is tried with ones, so that it is refused before any die is thrown."""
    change(request.round, lambda _: 1)
    return ParsedEntry(name, preview, change)
