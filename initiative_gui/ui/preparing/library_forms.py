"""The fields of a weapon, a spell and a monster, and the form that edits one."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from ...model.catalogue.tables import Catalogue, Monster, Spell, Weapon
from ...model.state import limits
from ...model.state.action import SIZES
from ...model.state.value import replace
from ...storage.library import CASTERS, WEAPON_KINDS, Entry
from ..toolkit.widgets import Choice


def _text(text: str, what: str) -> str:
    return " ".join(text.split())


def _optional_number(text: str, what: str) -> int | None:
    return limits.whole_number(text, what) if text.strip() else None


class LibraryField(NamedTuple):
    name: str  # the entry's attribute
    label: str
    read: Callable[[str, str], object] = _text
    hint: str = ""
    choices: dict[str, str] | None = None  # value and wording


class Shelf(NamedTuple):
    """One kind of entry."""

    noun: str
    entries: Callable[[Catalogue], tuple[Entry, ...]]
    blank: Entry
    listed: tuple[str, str]  # the two fields that its list shows
    fields: tuple[LibraryField, ...]


def _choices(values: tuple[str, ...]) -> dict[str, str]:
    return {value: value.replace("/", " or ").capitalize() for value in values}


_NAME, _SIZE = LibraryField("name", "Name"), LibraryField("size", "Size", choices=SIZES)

SHELVES = (
    Shelf("weapon", lambda tables: tables.weapons, Weapon("", 5), ("speed", "kind"), (
        _NAME,
        LibraryField("speed", "Speed", limits.whole_number),
        LibraryField("kind", "Kind", choices=_choices(WEAPON_KINDS)),
        LibraryField("rate_of_fire", "Rate of fire", hint="2, 3/2, 1/2"),
        _SIZE,
        LibraryField("damage_sm", "Damage, S–M", hint="1d8"),
        LibraryField("damage_l", "Damage, L", hint="1d12"),
    )),
    Shelf("spell", lambda tables: tables.spells, Spell("", "wizard", 1, "1"), ("casting_time", "caster"), (
        _NAME,
        LibraryField("caster", "Caster", choices=_choices(CASTERS)),
        LibraryField("level", "Level", limits.whole_number),
        LibraryField(
            "casting_time", "Casting time", lambda text, _: text.strip().lower(), "3, 2 rounds, special"
        ),
        LibraryField("duration", "Duration", hint="3 rounds + 1 round/level"),
        LibraryField("components", "Components", hint="VSM"),
    )),
    Shelf("monster", lambda tables: tables.monsters, Monster(""), ("hit_dice", "size"), (
        _NAME,
        _SIZE,
        LibraryField("hit_dice", "Hit Dice", hint="3, 4+1, 1/2, 1-6 hp"),
        LibraryField("ac", "AC", _optional_number),
        LibraryField("thac0", "THAC0", _optional_number),
        LibraryField("attacks", "Attacks", limits.whole_number),
        LibraryField("damage", "Damage", hint="1d4/1d4/1d8"),
        LibraryField("morale", "Morale", _optional_number),
        LibraryField("move", "Move"),
        LibraryField("xp", "XP", _optional_number),
    )),
)  # fmt: skip


def shown(entry: Entry, field: LibraryField) -> str:
    value = getattr(entry, field.name)
    return "" if value is None else (field.choices or {}).get(value, str(value))


class EntryForm(QWidget):
    def __init__(self, shelf: Shelf, changed: Callable[[], object]) -> None:
        super().__init__()
        self._shelf = shelf
        self.inputs: dict[str, QLineEdit | Choice] = {}
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for field in shelf.fields:
            widget: QLineEdit | Choice
            if field.choices:
                widget = Choice()
                widget.addItems(list(field.choices.values()))
                widget.activated.connect(lambda: changed())
            else:
                widget = QLineEdit()
                widget.setPlaceholderText(field.hint)
                widget.setMaxLength(limits.NAME_LENGTH)
                widget.textEdited.connect(lambda: changed())
            widget.setAccessibleName(field.label)
            form.addRow(field.label, widget)
            self.inputs[field.name] = widget
        self.setFocusProxy(self.inputs["name"])

    def fill(self, entry: Entry) -> None:
        for field in self._shelf.fields:
            widget = self.inputs[field.name]
            if isinstance(widget, Choice):
                widget.setCurrentText(shown(entry, field))
            else:
                widget.setText(shown(entry, field))

    def entry(self) -> Entry:
        return replace(self._shelf.blank, **{field.name: self._value(field) for field in self._shelf.fields})

    def _value(self, field: LibraryField) -> object:
        widget = self.inputs[field.name]
        if isinstance(widget, Choice):
            return list(field.choices or {})[widget.currentIndex()]
        return field.read(widget.text(), field.label)
