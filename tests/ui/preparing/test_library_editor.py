import pytest
from PySide6.QtCore import Qt

from initiative_gui.model.catalogue.monsters import monster_row
from initiative_gui.model.catalogue.resolver import resolve_action
from initiative_gui.storage.folders import Folders
from initiative_gui.storage.library import load_library
from initiative_gui.ui.preparing.library_editor import edit_library
from tests.ui.preparing.keys import active, click, press

Key = Qt.Key


@pytest.fixture
def folders(tmp_path):
    return Folders(tmp_path / "config", tmp_path / "data")


@pytest.fixture
def editor(store, folders, parent):
    return active(edit_library(store, folders, parent))


def retype(page, field, text):
    page.form.inputs[field].setFocus()
    page.form.inputs[field].selectAll()
    press(text)


def test_a_new_weapon_is_saved_and_offered(editor, store, folders):
    page = editor.pages[0]
    click(page.new)
    press("Katana", Key.Key_Tab, "4", Key.Key_Return)
    assert resolve_action(store.catalogue, "katana").speed == 4
    assert resolve_action(load_library(folders).catalogue(), "katana").speed == 4
    assert [page.found.currentItem().text(column) for column in (0, 3)] == ["Katana", "yours"]
    click(page.remove)
    assert store.catalogue.find_action("katana") is None


def test_a_bundled_spell_is_changed_and_put_back(editor, store):
    page = editor.pages[1]
    editor.tabs.setCurrentWidget(page)
    page.search.setFocus()
    press("fireball")
    retype(page, "casting_time", "2 rounds")
    click(page.save_button)
    name = page.form.inputs["name"].text()
    assert resolve_action(store.catalogue, name).rounds == 2 and page.remove.text() == "Back to bundled"
    click(page.remove)
    assert (name, resolve_action(store.catalogue, name).speed) == ("Fireball", 3)


def test_what_was_typed_is_kept_on_moving_on_and_on_closing(editor, store):
    page = editor.pages[0]
    retype(page, "speed", "1")
    page.search.setFocus()
    press(Key.Key_Down)
    assert page.form.inputs["name"].text() == "Awl pike"
    retype(page, "speed", "2")
    press(Key.Key_Escape)
    assert [resolve_action(store.catalogue, name).speed for name in ("Arquebus", "Awl pike")] == [1, 2]


def test_a_bad_figure_is_explained_and_not_saved(editor, folders):
    retype(editor.pages[0], "speed", "fast")
    press(Key.Key_Escape)
    assert editor.isVisible() and "whole number" in editor.pages[0].problem.text()
    assert not folders.library_file.exists()


def test_a_monster_is_given_another_weapon_and_keeps_the_rest(editor, store):
    page = editor.pages[2]
    editor.tabs.setCurrentWidget(page)
    page.search.setFocus()
    press("hill giant")
    retype(page, "weapons", "Halberd, Sling")
    press(Key.Key_Return)
    giant = monster_row(store.catalogue, "hill giant")
    assert (giant.usual.label, giant.actions[0].label, giant.special) == ("Halberd", "Sling", "hurls rocks")
