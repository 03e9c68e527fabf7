"""A table as "Building Bhakashal" has it: children and henchmen against mooks and a great cat."""

from initiative_gui.ui.roster.columns import Column
from tests.ui.articles.mouse import add, blank_fight, declare, fill, go_on, on_sheet, play_round, type_dice
from tests.ui.board.test_board_model import read_aloud
from tests.ui.roster.clicks import heading_point

# Each child's action, and the finished score that they call out.
CHILDREN = {
    "Warlock": ("lightning bolt", 5),
    "Mercenary": ("long sword", 5),
    "Monk": ("quarterstaff", 4),
    "Seer": ("flame strike", 13),
    "Archer": ("long bow", 7),
    "Thug": ("dagger", 2),
    "Spartan": ("spear", 8),
    "Slayer": ("short sword", 6),
}


def test_eight_children_and_their_henchmen_against_fifteen_mooks_and_a_great_cat(start):
    gm = blank_fight(start, "Bhakashal")
    add(gm, "Party", *CHILDREN, "4 henchmen")
    add(gm, "Foes", "15 mooks", "Tiger")
    on_sheet(gm, "Mercenary", rate="2")
    on_sheet(gm, "Monk", rate="3")
    gm.click_button("Back to the board")
    for name, (action, _) in CHILDREN.items():
        declare(gm, name, action)
    declare(gm, "Henchmen", "spear")
    declare(gm, "Mooks", "spear")
    gm.click(*heading_point(gm, "Party", Column.DIE))
    gm.choose("Finished")
    for name, (_, score) in CHILDREN.items():
        fill(gm, name, Column.DIE, str(score))
    fill(gm, "Henchmen", Column.DIE, "9")
    type_dice(gm, Mooks=4, Tiger=1)  # a spear adds 3, and a large animal 2
    assert gm.board() == (
        "2: Thug | 3: Tiger | 4: Monk | 5: Warlock, Mercenary | 6: Slayer | "
        "7: Monk (2), Archer, Mooks 5–19 | "
        "8: Spartan | 9: Henchmen 1–4 | 10: Mercenary (2), Monk (3), Archer (2) | 13: Seer"
    )
    assert [card.slot.count for card in gm.page.board.cards] == [*range(1, 11), 13]

    go_on(gm)
    gm.click_button("Hold")
    go_on(gm)
    assert gm.now() == ["Tiger"]
    turn = next(each for each in read_aloud(gm) if "Tiger" in each)
    assert "1d4+1 / 1d4+1 / 1d10" in turn and "rake" in turn.lower()
    gm.click_button("Release")
    assert gm.now() == ["Thug", "Tiger"]
    assert play_round(gm)[-2:] == ["Mercenary, Monk, Archer", "Seer"]
