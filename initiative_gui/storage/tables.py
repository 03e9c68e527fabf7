"""The tables that come with the program."""

import csv
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from ..model.catalogue.combat_tables import CombatTables, SaveLine, Thac0Line
from ..model.catalogue.effects import EffectTable
from ..model.catalogue.tables import Catalogue, Item, Monster, Spell, Weapon
from ..model.procedures import procedure_class
from ..model.state.roster import Effect
from ..model.state.rules import Rules

Record = TypeVar("Record")


def resource(*path: str) -> Path:
    """Qt reads some by their paths, so they are always plain files."""
    return Path(import_module("initiative_resources").__path__[0], *path)


def _records(name: str, kind: type[Record]) -> Iterator[Record]:
    for row in csv.DictReader(resource("tables", name).read_text(encoding="utf-8").splitlines()):
        yield msgspec.convert({key: cell for key, cell in row.items() if cell}, kind, strict=False)


@cache
def _rule_numbers() -> dict[str, Any]:
    return tomllib.loads(resource("tables", "rules.toml").read_text(encoding="utf-8"))


def _effects() -> EffectTable:
    table = tomllib.loads(resource("tables", "effects.toml").read_text(encoding="utf-8"))
    spellings = {name: tuple(fields.pop("also", ())) for name, fields in table.items()}
    return EffectTable(
        {msgspec.convert({"name": name} | table[name], Effect): also for name, also in spellings.items()}
    )


@cache
def bundled_catalogue() -> Catalogue:
    return Catalogue(
        _records("weapons.csv", Weapon),
        _records("spells.csv", Spell),
        _records("items.csv", Item),
        _records("monsters.csv", Monster),
        _rule_numbers()["tables"]["2e-situations"],
        _effects(),
        CombatTables(_records("saves.csv", SaveLine), _records("thac0.csv", Thac0Line)),
    )


@cache
def published_rules(procedure_id: str) -> Rules:
    """A procedure as its source has it, with every option at its default."""
    procedure, numbers = procedure_class(procedure_id), _rule_numbers()
    own = numbers["procedures"][procedure_id]
    return Rules(
        procedure_id,
        procedure.title,
        own["die"],
        {option.id: option.default for option in procedure.options},
        {role: numbers["tables"][name] for role, name in own["tables"].items()},
    )
