"""Carrying out a verb that was picked from a menu."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from ...model.input.verb import MenuItem, Verb
from ...model.input.verbs import VERBS
from ...model.state.names import names
from ..store.session_store import SessionStore
from ..toolkit.prompt import Prompt
from .offers import action_offers


def choose(
    store: SessionStore, verb: Verb, item: MenuItem, who: Sequence[int], near: QWidget, about: QRect
) -> None:
    """Do what the item says, after asking its question if it has one."""

    def answer(text: str) -> bool:
        return store.perform(verb.read, who, f"{item.argument} {text}")

    if question := item.question:
        title, (row, creature, _) = (
            f"{names(store.round, who)}: {item.label.lower()}",
            store.round.member(who[0]),
        )
        suggest = partial(action_offers, store, row, creature) if verb is VERBS["action"] else None
        Prompt(
            near,
            title,
            answer,
            picks=question.picks,
            keypad=question.keypad,
            hint=question.hint,
            about=about,
            suggest=suggest,
        )
    else:
        answer("")
