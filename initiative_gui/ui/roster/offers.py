"""What the roster's dropdowns offer."""

import re
from functools import partial

from ...model.catalogue.monsters import search_monsters, spoken_name
from ...model.catalogue.resolver import offered_actions, resolve_action
from ...model.catalogue.words import matches
from ...model.engine.planning import procedure_of
from ...model.input.action_verbs import NO_TARGET
from ...model.state.action import Action
from ...model.state.roster import Creature, Row, Side
from ...model.state.round import Round
from ..store.session_store import SessionStore
from ..toolkit.suggestions import Suggestion
from .cells import chance_cell, declaring_instead


def action_offers(store: SessionStore, row: Row, creature: Creature, text: str) -> list[Suggestion]:
    """The creature's own first, each with its speed under these rules and the chance that it gives."""
    own = (row.usual, *row.actions)
    actions = offered_actions(store.catalogue, text, row)
    offers = [
        Suggestion(each.label, partial(_worth, store.round, row, creature, each), each in own)
        for each in actions
    ]
    typed = " ".join(text.split())
    if typed and actions and resolve_action(store.catalogue, actions[0].label, row) != actions[0]:
        # Its label would lose what was typed: the uses, or the caster of `Hold Person (wizard)`.
        offers[0] = offers[0]._replace(text=typed)
    if typed and not any(not each.is_spell and each.label.casefold() == typed.casefold() for each in actions):
        offers.append(Suggestion(f"“{typed}”", lambda: ("as typed, no speed", "")))
    return offers


def _worth(round: Round, row: Row, creature: Creature, action: Action) -> tuple[str, str]:
    speed = procedure_of(round).speed_text(declaring_instead(round, row, creature, action))
    kind = ("spell, special" if action.lacks_casting_time else "spell") if action.is_spell else ""
    return " · ".join(filter(None, (kind, speed))), chance_cell(round, creature.id, action).text


def target_offers(round: Round, row: Row, text: str) -> list[Suggestion]:
    """Other sides first. After a semicolon comes one more target."""
    chosen, semicolon, typed = text.rpartition(";")
    present = [each for each in round.rows if any(member.is_present for member in each.members)]
    rows = sorted(
        (each for each in present if matches(typed, each.name)), key=lambda each: each.side == row.side
    )
    start = f"{chosen}; " if semicolon else ""
    sides = {each.name: round.side(each.side).name for each in rows}
    offers = [Suggestion(start + name, partial(tuple, [side])) for name, side in sides.items()]
    if not text:
        offers.append(Suggestion(NO_TARGET, lambda: ("for several, type a ; between them",)))
    return offers


def newcomer_offers(store: SessionStore, side: Side, text: str) -> list[Suggestion]:
    match = re.fullmatch(r"(\+?[0-9][0-9d+]* +)?([^\W\d].*)", text)
    if not match:
        return []
    # Under the party a bare name is a character, so the offer has a count.
    amount, offers = match[1] or ("1 " if side.players else ""), []
    for monster in search_monsters(store.catalogue, match[2]):
        notes = [f"HD {monster.hit_dice}", f"AC {monster.ac}"]
        offers.append(Suggestion(amount + spoken_name(monster), partial(tuple, notes)))
    return offers
