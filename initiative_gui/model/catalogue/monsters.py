"""Finding a monster in the table, and making a row of it."""

from collections.abc import Iterable

from ..state import limits
from ..state.action import NATURAL, Action
from ..state.dice import Roller, roll_hit_points
from ..state.names import plural, singular
from ..state.recruit import Recruit
from ..state.roster import Row
from ..state.value import by_identity, replace
from .tables import Catalogue, Monster, matches, words


def spoken_name(monster: Monster) -> str:
    """`Rat, Giant` as `Giant Rat`, and `Sphinx, Andro-` as `Androsphinx`."""
    noun, _, adjective = monster.name.partition(", ")
    return adjective[:-1] + noun.lower() if adjective.endswith("-") else f"{adjective} {noun}".strip()


def _singular_words(text: str) -> list[str]:
    return [singular(word) for word in words(text)]


def _spellings(name: list[str]) -> tuple[str, str]:
    """Its words in any order, and run together."""
    return " ".join(sorted(name)), "".join(name)


@by_identity
def _by_spelling(catalogue: Catalogue) -> dict[str, Monster]:
    return {
        spelling: monster
        for monster in reversed(catalogue.monsters)
        for spelling in _spellings(_singular_words(spoken_name(monster)))
    }


def find_monster(catalogue: Catalogue, text: str) -> Monster | None:
    """The monster that the text names in full, singular or plural, with its words in any order."""
    wanted = _singular_words(text)
    known = _by_spelling(catalogue)
    return next((known[spelling] for spelling in _spellings(wanted) if spelling in known), None)


def search_monsters(catalogue: Catalogue, text: str) -> list[Monster]:
    """By the start of any word of the name, singular or plural. A full match comes first."""
    spellings = (text, " ".join(_singular_words(text)))
    exact = find_monster(catalogue, text)
    found = (
        monster
        for monster in catalogue.monsters
        if any(matches(each, name) for each in spellings for name in (monster.name, spoken_name(monster)))
    )
    return sorted(found, key=lambda monster: monster is not exact)


def monster_recruit(monster: Monster, count: int, roll: Roller) -> Recruit:
    limits.within(count, "A count", 1, limits.CREATURES)
    name = spoken_name(monster)
    usual = replace(NATURAL, routine=monster.attacks) if monster.attacks else Action("Move")
    row = Row(
        plural(name) if count > 1 else name,
        usual=usual,
        size=monster.size,
        ac=monster.ac,
        thac0=monster.thac0,
        morale=monster.morale,
        xp=monster.xp,
        hd=monster.hit_dice,
        move=monster.move,
        damage=monster.damage,
    )
    rolled = (roll_hit_points(monster.hit_dice, roll) for _ in range(count if monster.hit_dice else 0))
    return Recruit(row, count=count, hit_points=tuple((hp, hp) for hp in rolled))


def typed_recruit(
    catalogue: Catalogue, name: str, count: int, roll: Roller, present: Iterable[Row]
) -> Recruit:
    """From the monster table, if it has the name. One more of a kind that is present gets a number."""
    name = limits.read_name(name)
    if monster := find_monster(catalogue, name):
        recruit = monster_recruit(monster, count, roll)
    else:
        name = name[0].upper() + name[1:]
        recruit = Recruit(Row(plural(name) if count > 1 else name), count=count)
    kind = singular(recruit.row.name).casefold()
    if count == 1 and any(singular(row.name).casefold() == kind for row in present):
        return replace(recruit, row=replace(recruit.row, name=plural(recruit.row.name)), numbered=True)
    return recruit
