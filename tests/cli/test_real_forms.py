import json

import pytest

from tests.importing.reading import CASES

FORMS = json.loads((CASES / "real-forms.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form["kind"])
def test_forms_met_in_manuals_modules_and_notes(form, initiative, tmp_path):
    path = tmp_path / f"page{form['suffix']}"
    path.write_text(form["text"], encoding="utf-8")
    rows = initiative.json("roster", path)["rows"]
    assert len(rows) == len(form["rows"])
    for row, wanted in zip(rows, form["rows"], strict=True):
        assert {key: row[key] for key in wanted} == wanted
