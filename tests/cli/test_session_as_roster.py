import pytest

from tests.importing.reading import CASES

ORDER = ("order", "--procedure", "2e-individual")


@pytest.mark.parametrize("command", [("roster",), ORDER])
@pytest.mark.parametrize("name", ["week.initiative", "renamed.txt"])
def test_a_session_is_refused_as_what_it_is(initiative, tmp_path, command, name):
    initiative.text(*ORDER, CASES / "orc-raid.csv", "--save", tmp_path / "week.initiative")
    (tmp_path / "week.initiative").rename(tmp_path / name)
    assert f"{name} is a session, not a roster" in initiative.error(*command, tmp_path / name)
