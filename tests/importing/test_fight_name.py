import os
import sys

import pytest

from initiative_gui.importing import session_from_roster
from initiative_gui.storage.session_file import decode_session, encode_session
from initiative_gui.storage.tables import bundled_catalogue, published_rules


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such file names")
def test_a_file_whose_name_is_not_utf_8_gives_a_fight_that_can_be_saved(tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9-brawl.csv")
    path.write_text("name\nOgre\n")
    session, _ = session_from_roster(path, published_rules("2e-group"), bundled_catalogue(), lambda faces: 1)
    assert decode_session(encode_session(session)).fight.name == "Caf\ufffd brawl"
