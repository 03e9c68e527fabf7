import html
import re

import pytest

from initiative_gui.model.edits.dice import set_roll_off
from initiative_gui.model.edits.order import move_after
from initiative_gui.model.procedures import PROCEDURES
from initiative_gui.model.state.value import replace
from initiative_gui.reports.document import Table
from initiative_gui.reports.html import as_html
from initiative_gui.reports.record import turn_record
from initiative_gui.reports.reference import reference_card
from initiative_gui.reports.summary import players_copy, round_summaries, whole_fight
from initiative_gui.reports.text import as_markdown, as_text, order_table
from initiative_gui.reports.tracking import tracking_sheet
from initiative_gui.storage.tables import bundled_catalogue, published_rules
from tests.reports.fights import (
    AWKWARD_NAMES,
    advanced,
    awkward_fight,
    case,
    changed,
    fight_of,
    orc_raid,
    recruit,
    round_played,
    typed,
)


def lines(document):
    return [" ".join(line.split()) for line in as_text(document).splitlines()]


def test_the_summary_has_the_order_with_its_sums_ties_and_events():
    said = lines(round_summaries(orc_raid().fight, [0]))
    assert said[0] == "Orc raid: Round 1"
    tie = said.index("9 ┌ Brand Long sword 4 + 5 Ogre takes 8 (22 → 14).")
    assert said[tie + 1] == "tie └ Archers 13–20 Short bow, shot 1 of 2 2 + 7 Mirel takes 4 (14 → 10)."
    assert "11 Mirel Fireball lost: hit on 9 8 + 3" in said
    assert said.index("Slow phase") < said.index("2nd Sylva Long bow, shot 2 of 2 2 + 8")


def test_the_summary_has_what_it_takes_to_play_the_next_round():
    said = lines(round_summaries(orc_raid().fight, [0]))
    assert "Brand 52/52 2 14 Long sword ×2 +5 ___ ___" in said  # 3/2 gives two in the second round
    assert "Orcs 1–12 5 up 6 19 1–5 asleep; 6–7 dead Spear +6 ___ ___" in said
    assert "13: −1 14: 5 15: 5 16: 5 17: 5 18: 5 19: 5 20: 5" in said
    assert "Effects Tam held through round 7 · Orcs 1–5 asleep through round 15" in said


def test_a_round_in_progress_looks_ahead_to_the_next():
    said = lines(round_summaries(orc_raid(until=9).fight, [0]))
    assert "▸ 9 ┌ Brand Long sword 4 + 5" in said
    assert "8 Dunn Light crossbow ✓ 1 + 7" in said
    assert "Brand 52/52 2 14 Long sword ×2 +5 ___ ___" in said


def test_an_old_round_keeps_its_own_hit_points():
    later = round_played(typed(orc_raid(), "br 20"))
    assert "Brand 52/52 2 14 Long sword ×2 +5 ___ ___" in lines(round_summaries(later.fight, [0]))
    assert "Brand 32/52 2 14 Long sword +5 ___ ___" in lines(round_summaries(later.fight, [1]))


def test_where_a_side_rolls_the_die_box_is_the_sides():
    said = lines(round_summaries(case("orc-raid", "2e-group").fight, [0]))
    assert "Party ___" in said
    assert "Hilda 34/34 3 17 Battle axe +7 ___" in said


def test_a_kept_die_is_filled_in():
    fight = round_played(case("orc-raid", reroll="once")).fight
    assert "Hilda 34/34 3 17 Battle axe +7 5 ___" in lines(round_summaries(fight, [0]))


def test_a_sum_names_whatever_is_not_the_die_or_the_action():
    assert "5 + 3 − 2 hasted − 1 higher ground" in order_table(case("three-sides").round)


def test_the_whole_fight_ends_with_the_defeated():
    session = typed(changed(changed(orc_raid(), "Orcs", xp=15), "Ogre", xp=270), "og fled")
    said = lines(whole_fight(round_played(session).fight))
    assert [line for line in said if line.startswith("Round")] == ["Round 1", "Round 2"]
    assert said[-4:] == ["Orcs 6–7 2 15 30", "Archer 13 1", "Ogre 1 270 270", "Total 4 300"]


def test_bhakashals_tracking_sheet_is_a_grid_of_ten_segments():
    said = lines(tracking_sheet(case("street-fight", "bhakashal").fight))
    assert "Name HP Action Speed 1 2 3 4 5 6 7 8 9 10" in said
    assert "Mercenary Long sword ×2 +3" + " ___" * 10 in said


def test_the_record_of_turns_has_dice_bonuses_and_winners():
    session = case("catch-up-cumulative", "soldiers-companion", **{"catch-up": "cumulative"})
    for _ in range(3):
        session = round_played(session)
    assert turn_record(session.fight) == (
        ("Turn", "Bill", "Otto", "Winner"),
        [
            ("1", "6", "3", "Bill"),
            ("2", "6", "2 + 2 catch-up = 4", "Bill"),
            ("3", "5", "2 + 4 catch-up = 6", "Otto"),
            ("4", "3 + 2 catch-up = 5", "4", "Bill"),  # its dice are in the roster, so it is decided
        ],
    )
    assert "4 ___ ___ ___" in lines(tracking_sheet(session.fight))


def test_the_record_names_the_winner_of_a_roll_off_even_if_dragged_last():
    units = [recruit("Lancers", "Party", dice=[4]), recruit("Guns", "Foes", dice=[4])]
    session = fight_of(units, "soldiers-companion")
    round = session.round
    for roll_off, face in zip(round.roll_offs, (5, 2), strict=True):
        round = set_roll_off(round, roll_off, face)
    round = move_after(round, [round.steps[0].turns[0].id], round.steps[-1].rank)
    fight = round_played(session.with_round(round)).fight
    assert turn_record(fight)[1] == [("1", "4, again 5", "4, again 2", "Party")]


def test_the_reference_card_shows_house_changes():
    rules = published_rules("bhakashal")
    assert re.search(r"\b3 +Long sword", as_text(reference_card(rules, bundled_catalogue())))
    house = replace(rules, die=8, house=True, tables=rules.tables | {"weapons": {"percent": 200}})
    card = as_text(reference_card(house, bundled_catalogue()))
    assert re.search(r"\b10 +Long sword", card)
    assert "rolls a d8" in card


def test_the_reference_card_spells_out_bands():
    said = lines(reference_card(published_rules("roll-under"), bundled_catalogue()))
    assert said[said.index("≤3 4–5 6–8 9–12 13–15 16–17 ≥18") + 2] == "−3 −2 −1 0 +1 +2 +3"


def forms_with_names(fight):
    return [round_summaries(fight, [0]), players_copy(fight, [0]), whole_fight(fight), tracking_sheet(fight)]


@pytest.mark.parametrize("procedure", PROCEDURES)
def test_names_come_out_as_typed(procedure):
    for document in forms_with_names(awkward_fight(procedure).fight):
        page, markdown = as_html(document), as_markdown(document)
        assert "<b>" not in page
        assert "<b>" not in markdown and "A|B" not in markdown
        for name in AWKWARD_NAMES:
            assert name in as_text(document)
            assert name in html.unescape(page)
            assert name in re.sub(r"\\(.)", r"\1", markdown)


@pytest.mark.parametrize("procedure", PROCEDURES)
def test_every_row_fills_its_table(procedure):
    session = typed(advanced(typed(case("orc-raid", procedure), "br 2", "3: dagger")), "og dead", "+2 goblin")
    card = reference_card(session.round.rules, bundled_catalogue())
    for document in (
        *forms_with_names(session.fight),
        *forms_with_names(fight_of([], procedure).fight),
        card,
    ):
        for table in (block for block in document.sheets[0].blocks if isinstance(block, Table)):
            assert {sum(cell.across for cell in row.cells) for row in table.rows} <= {len(table.columns)}
