"""The long tables are read and indexed when they are first wanted, which can be before anyone types."""

from collections.abc import Iterator

from ..state.patterns import compile_patterns
from .guesses import spelled_in_full
from .monsters import find_monster, search_monsters
from .tables import Catalogue


def first_lookups(catalogue: Catalogue) -> Iterator[object]:
    """Each builds one more table, index or pattern."""
    yield catalogue.spells
    yield catalogue.actions
    yield catalogue.find_listed("dagger")
    yield catalogue.suggest_actions("dagger"), spelled_in_full("dagger")
    yield catalogue.monsters
    yield find_monster(catalogue, "orc")
    yield search_monsters(catalogue, "orc")
    yield from compile_patterns()
