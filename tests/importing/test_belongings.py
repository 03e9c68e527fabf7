"""Items, and the signs that a pasted table is the party."""

import pytest

from initiative_gui.importing.sources import read_copied
from initiative_gui.storage.tables import bundled_catalogue
from tests.importing.reading import checked, highest


@pytest.mark.parametrize("charges", [" (12 charges)", ", 12 charges", " with 12 charges"])
def test_items_become_actions_with_their_charges(charges):
    items = f"Wand of magic missiles{charges}, rope, 2 potions of healing; dagger +1"
    (ann,) = checked(f"Name\tHP\tItems\nAnn\t9\t{items}")
    row = ann.recruit.row
    assert [(each.label.lower(), each.uses) for each in row.actions] == [
        ("wand of magic missiles", 12),
        ("potion of healing", 2),
        ("dagger +1", None),
    ]
    assert row.notes == "Items: rope"


@pytest.mark.parametrize(
    ("table", "side"),
    [
        ("Name\tPlayer\tHP\nAnn\tA\t9", "Party"),
        ("Name\tClass\tLevel\nAnn\tMage\t5", "Party"),
        ("Name\tClass\tLevel\tHD\nShaman\tCleric\t3\t3", ""),
        ("Name\tSide\tClass\tLevel\nRival\tFoes\tMage\t5", "Foes"),
    ],
)
def test_a_pasted_table_of_characters_is_guessed_to_be_the_party(table, side):
    (draft,) = read_copied(table, "", bundled_catalogue(), highest).drafts
    assert (draft["side"], "side" in draft.guessed) == (side, side == "Party")
