from datetime import datetime, timedelta
from pathlib import Path

import pytest

from initiative_gui.storage.backups import Backup, Backups, Reason, thin_out
from initiative_gui.storage.folders import Folders
from initiative_gui.storage.session_file import encode_session, read_session
from tests.storage.skirmish import skirmish

NOON = datetime(2026, 3, 7, 12).astimezone()


@pytest.fixture
def backups_at(tmp_path):
    def made(minutes, name="ford.initiative"):
        moment = NOON + timedelta(minutes=minutes)
        return Backups(Folders(tmp_path, tmp_path), tmp_path / name, lambda: moment)

    return made


def contents(backups):
    return [each.path.read_bytes() for each in backups.listed()]


def test_an_evening_keeps_its_newest_twenty(backups_at):
    for number in range(25):
        backups_at(5 * number).keep(b"%d" % number)
    assert contents(backups_at(0)) == [b"%d" % number for number in range(24, 4, -1)]
    assert backups_at(0).listed()[0].made == NOON + timedelta(minutes=120)


def test_a_campaign_keeps_the_last_of_each_of_thirty_days_of_play():
    def backup(week, minutes):
        return Backup(NOON + timedelta(weeks=week, minutes=minutes), Path(), 1000)

    everything = sorted((backup(week, minutes) for week in range(40) for minutes in range(25)), reverse=True)
    assert thin_out(everything) == everything[:20] + [backup(week, 24) for week in range(38, 9, -1)]


def test_large_backups_are_kept_only_while_there_is_room():
    large = [Backup(NOON - timedelta(minutes=age), Path(), 100_000_000) for age in range(9)]
    assert thin_out(large) == large[:5]


def test_an_unchanged_file_is_not_copied_again(backups_at):
    backups_at(0).keep(b"same")
    backups_at(5).keep(b"same")
    assert contents(backups_at(0)) == [b"same"]


def test_files_of_one_name_in_two_folders_have_their_own_backups(backups_at):
    backups_at(0, "north/ford.initiative").keep(b"north")
    assert contents(backups_at(0, "south/ford.initiative")) == []


def test_the_newest_good_backup_passes_over_a_damaged_one(backups_at):
    backups_at(0).keep(encode_session(skirmish("Older")))
    backups_at(5).keep(encode_session(skirmish("Newer")))
    backups_at(9).keep(b'{"program"')
    assert backups_at(0).newest_good(read_session)[1] == skirmish("Newer")


def test_two_backups_within_one_tick_of_the_clock_are_both_kept(backups_at):
    for content in (b"first", b"second", b"third"):
        backups_at(0).keep(content)
    assert contents(backups_at(0)) == [b"third", b"second", b"first"]


@pytest.mark.parametrize("reason", list(Reason)[1:], ids=lambda reason: reason.name)
def test_a_backup_made_for_a_reason_outlives_the_timed_ones(reason):
    kept = Backup(NOON, Path(), 1000, reason)
    timed = [Backup(NOON + timedelta(hours=hours), Path(), 20_000_000) for hours in range(2000, -9, -5)]
    assert kept in thin_out(sorted([kept, *timed], reverse=True))


def test_an_old_format_and_unanswered_changes_are_kept_whatever_the_room():
    for_good = [Backup(NOON, Path(), 1000, reason) for reason in (Reason.RESCUED, Reason.OTHER_FORMAT)]
    later = [Backup(NOON + timedelta(days=day), Path(), 10**8, Reason.BEFORE) for day in range(9, 0, -1)]
    assert thin_out(later + for_good) == later[:5] + for_good


def test_any_edits_name_fits_a_file_name(backups_at):
    backups_at(0).keep(b"a", Reason.BEFORE, "&Delete “Höhle: 1/2”…")
    assert backups_at(0).listed()[0][3:] == (Reason.BEFORE, "Delete Höhle 1 2")
