"""What the name of an effect means."""

from collections.abc import Mapping
from difflib import get_close_matches

from ..state import limits
from ..state.roster import Effect


class EffectTable:
    def __init__(self, effects: Mapping[Effect, tuple[str, ...]]) -> None:
        """Each with its other spellings."""
        self.known = {effect.name: effect for effect in effects}
        self._spelled = {
            name: effect for effect, others in effects.items() for name in (effect.name, *others)
        }

    def read(self, text: str) -> Effect:
        """A word that is not in the table is a note."""
        name = limits.read_name(text, "An effect’s name").lower()
        return self._spelled.get(name) or Effect(name, note=True)

    def nearest(self, text: str, others: Mapping[str, str]) -> str:
        """The known word that the text is probably a slip for. `others` adds spellings, with their words."""
        names = {spelling: effect.name for spelling, effect in self._spelled.items()} | dict(others)
        swapped = (spelling for spelling in names if len(text) > 3 and sorted(spelling) == sorted(text))
        close = [*swapped, *get_close_matches(text, names, 1, 0.8)]
        return names[close[0]] if close else ""
