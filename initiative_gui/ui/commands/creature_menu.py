"""The menu of a row, a chip or a turn: the verbs that apply to the selected creatures."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QWidget

from ...model.input.verb import MenuItem, Section, Verb
from ...model.input.verbs import VERBS
from ...model.state.names import names
from ..store.session_store import SessionStore
from ..toolkit.prompt import Prompt
from ..toolkit.widgets import menu_text


def fill_creature_menu(menu: QMenu, store: SessionStore, who: Sequence[int], window: QWidget) -> None:
    if not who or not store.can_edit:
        menu.addAction("Select a row, a chip or a turn first").setEnabled(False)
        return
    request, submenus = store.request(who), dict[str, QMenu]()
    menu.addAction(menu_text(request.named[:50])).setEnabled(False)

    def add(verb: Verb, item: MenuItem) -> None:
        if verb.submenu and verb.submenu not in submenus:
            submenus[verb.submenu] = menu.addMenu(verb.submenu)
        action = submenus.get(verb.submenu, menu).addAction(menu_text(item.label) + "…" * bool(item.question))
        action.triggered.connect(
            lambda: choose(store, verb, item, who, window, window.mapFromGlobal(menu.pos()))
        )
        action.setCheckable(item.checked is not None)
        action.setChecked(bool(item.checked))

    for section in Section:
        menu.addSeparator()
        for verb in VERBS.values():
            for item in verb.menu_items(request) if verb.section is section else ():
                add(verb, item)


def choose(
    store: SessionStore, verb: Verb, item: MenuItem, who: Sequence[int], near: QWidget, at: QPoint
) -> None:
    """Do what the item says, after asking its question if it has one."""

    def answer(text: str) -> bool:
        return store.perform(verb.read, who, f"{item.argument} {text}")

    if item.question:
        title = f"{names(store.round, who)}: {item.label.lower()}"
        Prompt(near, title, answer, picks=item.question.picks, hint=item.question.hint, at=at)
    else:
        answer("")
