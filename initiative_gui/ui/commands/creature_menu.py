"""The menu of a row, a chip or a turn: the verbs that apply to the selected creatures."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QSize
from PySide6.QtWidgets import QAbstractItemView, QMenu, QWidget

from ...model.engine.planning import procedure_of
from ...model.input.verb import MenuItem, Section, Verb
from ...model.input.verbs import VERBS
from ...model.procedures.contract import SITUATIONS
from ...model.state.board import signed
from ...model.state.round import Round
from ..roster.choosing import choose
from ..store.session_store import SessionStore
from ..toolkit.theme import px
from ..toolkit.widgets import add_choice, add_heading

_MORE = "More"
_SELDOM_WANTED = ("hit-points", "spring-out")  # under More, with the roster's own verbs
_NOT_IN_A_WARGAME = (
    "save",
    "bind",
    "temporary",
    "down",
    "reveal",
    "conceal",
    "situation",
    "die",
    "hold",
    "act-now",
    "spring-out",
    "member",
    "guest",
)


def fill_creature_menu(menu: QMenu, store: SessionStore, who: Sequence[int], window: QWidget) -> None:
    if not who or not store.can_edit:
        menu.addAction("Select a row, a chip or a turn first").setEnabled(False)
        return
    request, submenus = store.request(who), {tuple[str, ...](): menu}
    left_out = () if procedure_of(store.round).has_statistics else _NOT_IN_A_WARGAME
    is_guest = all(store.round.is_guest(store.round.member(each).row) for each in who)
    add_heading(menu, request.named[:50])

    def submenu(path: tuple[str, ...]) -> QMenu:
        if path not in submenus:
            submenus[path] = submenu(path[:-1]).addMenu(path[-1])
        return submenus[path]

    def add(verb: Verb, item: MenuItem, under: str) -> None:
        text = item.label + "…" * bool(item.question) + _value(store.round, verb, item)
        path = () if is_guest and verb is VERBS["member"] else tuple(filter(None, (under, verb.submenu)))
        add_choice(
            submenu(path),
            text,
            item.checked,
            lambda: choose(store, verb, item, who, window, _subject(menu, window)),
        )

    groups: dict[Section | str, list[Verb]] = {group: [] for group in (*Section, _MORE)}
    for name, verb in VERBS.items():
        if verb.section and name not in left_out:
            groups[
                _MORE if name in _SELDOM_WANTED or verb.section is Section.ROSTER else verb.section
            ].append(verb)
    for group, verbs in groups.items():
        menu.addSeparator()
        for verb in verbs:
            for item in verb.menu_items(request):
                add(verb, item, _MORE if group == _MORE and verb is not VERBS["remove"] else "")


def _value(round: Round, verb: Verb, item: MenuItem) -> str:
    """What a situation adds, for the column in which a menu shows keys."""
    value = round.rules.tables.get(SITUATIONS.id, {}).get(item.label) if verb is VERBS["situation"] else None
    return "" if value is None else f"\t{signed(value)}"


def _subject(menu: QMenu, window: QWidget) -> QRect:
    """The line that the menu is about."""
    view = window.focusWidget()
    if isinstance(view, QAbstractItemView) and (cell := view.visualRect(view.currentIndex())).isValid():
        return cell.translated(view.viewport().mapTo(window, QPointF()).toPoint())
    return QRect(window.mapFromGlobal(menu.pos()), QSize(1, 1)).adjusted(0, -px(20), 0, px(20))
