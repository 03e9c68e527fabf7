import errno
import os
import stat
from pathlib import Path

import pytest

from initiative_gui.storage.disk import set_aside, write_whole

posix_only = pytest.mark.skipif(os.name != "posix", reason="links and modes need privileges on Windows")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "fight.initiative"
    path.write_bytes(b"old")
    return path


def test_a_failed_write_leaves_the_old_file_and_nothing_else(path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_whole(path, b"new")
    assert [(each, each.read_bytes()) for each in path.parent.iterdir()] == [(path, b"old")]


def test_a_scanner_that_holds_the_file_for_a_moment_is_waited_out(path, monkeypatch):
    refusals, replace = [PermissionError(), PermissionError()], Path.replace

    def held(self, target):
        if refusals:
            raise refusals.pop()
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", held)
    write_whole(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_file_marked_read_only_is_not_replaced(path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write to anything
    with pytest.raises(PermissionError):
        write_whole(path, b"new")
    assert path.read_bytes() == b"old"


@posix_only
def test_a_link_stays_a_link_and_a_private_file_stays_private(path):
    link = path.with_name("link.initiative")
    link.symlink_to(path)
    path.chmod(0o600)
    write_whole(link, b"new")
    assert link.is_symlink()
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", 0o600)


@posix_only
def test_the_longest_name_can_be_written(tmp_path):
    path = tmp_path / ("x" * 255)
    write_whole(path, b"new")
    assert path.read_bytes() == b"new"


def test_setting_aside_never_overwrites(path):
    first = set_aside(path)
    path.write_bytes(b"newer")
    assert (set_aside(path).read_bytes(), first.read_bytes()) == (b"newer", b"old")
