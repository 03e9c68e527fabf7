"""What the main button says."""

from ...model.edits.play import next_move
from ...model.engine.planning import procedure_of
from ..store.session_store import SessionStore


def main_move_text(store: SessionStore) -> str:
    if store.is_looking_back:
        return "Back to now"
    if store.session.fight.finished:
        return "Next fight"
    return next_move(store.round).wording(procedure_of(store.round).round_word)
