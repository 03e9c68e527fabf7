"""The short words that GMs type for an action, in the entry line and in the Action cell."""

import pytest

from initiative_gui.ui.roster.columns import Column

MEANINGS = {
    "long sword +0": "Long sword", "sword": "Long sword +1", "hide": "hide", "arrows": "Short bow",
    "attack": "Long sword +1", "staff": "Quarterstaff", "run": "run", "clw": "Cure Light Wounds",
}  # fmt: skip


@pytest.mark.parametrize("in_the_cell", [False, True])
def test_enter_gives_what_was_meant(start, tmp_path, in_the_cell):
    (roster := tmp_path / "duel.csv").write_text(
        "name,side,action\nBrand,Party,Long sword +1\nOgre,Foes,Club"
    )
    gm = start(roster)
    for typed, label in MEANINGS.items():
        if in_the_cell:
            gm.click_cell("Brand", Column.ACTION)
            gm.type(f"{typed}\n")
        else:
            gm.enter(f"brand: {typed}")
        action = gm.creature("Brand").action
        assert (action.label, action.speed is None) == (label, label == typed)
