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


class Field(NamedTuple):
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
    fields: tuple[Field, ...]


def _choices(values: tuple[str, ...]) -> dict[str, str]:
    return {value: value.replace("/", " or ").capitalize() for value in values}


_NAME, _SIZE = Field("name", "Name"), Field("size", "Size", choices=SIZES)

SHELVES = (
    Shelf("weapon", lambda tables: tables.weapons, Weapon("", 5), ("speed", "kind"), (
        _NAME,
        Field("speed", "Speed", limits.whole_number),
        Field("kind", "Kind", choices=_choices(WEAPON_KINDS)),
        Field("rate_of_fire", "Rate of fire", hint="2, 3/2, 1/2"),
        _SIZE,
        Field("damage_sm", "Damage, S–M", hint="1d8"),
        Field("damage_l", "Damage, L", hint="1d12"),
    )),
    Shelf("spell", lambda tables: tables.spells, Spell("", "wizard", 1, "1"), ("casting_time", "caster"), (
        _NAME,
        Field("caster", "Caster", choices=_choices(CASTERS)),
        Field("level", "Level", limits.whole_number),
        Field("casting_time", "Casting time", lambda text, _: text.strip().lower(), "3, 2 rounds, special"),
        Field("duration", "Duration", hint="3 rounds + 1 round/level"),
        Field("components", "Components", hint="VSM"),
    )),
    Shelf("monster", lambda tables: tables.monsters, Monster(""), ("hit_dice", "size"), (
        _NAME,
        _SIZE,
        Field("hit_dice", "Hit Dice", hint="3, 4+1, 1/2, 1-6 hp"),
        Field("ac", "AC", _optional_number),
        Field("thac0", "THAC0", _optional_number),
        Field("attacks", "Attacks", limits.whole_number),
        Field("damage", "Damage", hint="1d4/1d4/1d8"),
        Field("morale", "Morale", _optional_number),
        Field("move", "Move"),
        Field("xp", "XP", _optional_number),
    )),
)  # fmt: skip


def shown(entry: Entry, field: Field) -> str:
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

    def _value(self, field: Field) -> object:
        widget = self.inputs[field.name]
        if isinstance(widget, Choice):
            return list(field.choices or {})[widget.currentIndex()]
        return field.read(widget.text(), field.label)
