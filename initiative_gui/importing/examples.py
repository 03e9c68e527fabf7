"""Fights under every procedure, so that a newcomer sees a full board at once."""

from typing import NamedTuple

import msgspec

from ..model.edits.dice import roll_blank_dice
from ..model.edits.fights import rename_fight
from ..model.state.dice import Roller
from ..model.state.session import Session
from ..storage.tables import bundled_catalogue, published_rules, resource
from . import session_from_roster


class Example(NamedTuple):
    procedure: str
    name: str
    blurb: str
    roster: str  # a file in resources/examples


EXAMPLES = tuple(
    Example(**each)
    for each in msgspec.toml.decode(resource("examples", "index.toml").read_bytes())["example"]
)


def example_session(example: Example, roll: Roller) -> Session:
    rules = published_rules(example.procedure)
    path = resource("examples", example.roster)
    session, _ = session_from_roster(path, rules, bundled_catalogue(), roll, strict=True)
    return rename_fight(session.with_round(roll_blank_dice(session.round, roll)), example.name)
