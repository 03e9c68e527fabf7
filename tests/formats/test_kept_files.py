"""Files as each format wrote them, which every later version must open as they were played.

Never change the files. If the model changes, teach `session_file` to read them.
"""

import json
from pathlib import Path

import msgspec
import pytest

from initiative_gui.cli import main
from initiative_gui.model.procedures import PROCEDURES
from initiative_gui.model.state.session import Session
from initiative_gui.storage.session_file import decode_session, encode_session, read_session
from tests.storage.skirmish import played

HERE = Path(__file__).parent
KEPT = sorted(HERE.glob("format-*/*.initiative"))
each_kept_file = pytest.mark.parametrize("path", KEPT, ids=lambda path: f"{path.parent.name}/{path.stem}")


def test_every_procedure_has_a_kept_file():
    assert {read_session(path).round.rules.procedure for path in KEPT} == set(PROCEDURES)


@each_kept_file
def test_it_gives_the_summary_that_it_gave_then(path, capsys):
    assert main(["summary", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(path.with_suffix(".summary.json").read_bytes())


@each_kept_file
def test_playing_on_and_saving_leaves_its_finished_rounds_alone(path):
    session = read_session(path)
    later = decode_session(encode_session(played(session, 40)))
    assert later.round.number > session.round.number
    assert later.fight.past[: len(session.fight.past)] == session.fight.past


def test_every_field_is_documented_under_its_object():
    page = (HERE.parents[1] / "docs" / "format.md").read_text(encoding="utf-8")
    sections = dict(section.split("\n", 1) for section in page.split("\n### ")[1:])
    _, objects = msgspec.json.schema_components([Session])
    fields = [(name, field) for name, schema in objects.items() for field in schema.get("properties", ())]
    assert [(name, field) for name, field in fields if f"`{field}`" not in sections.get(name, "")] == []
