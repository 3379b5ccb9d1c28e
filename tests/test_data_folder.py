"""Every part of a data folder is named, and what is said to be saved is on the disk."""

import fcntl
import os
import shutil
from fnmatch import fnmatch
from stat import S_ISDIR

import pytest

from dealer_assist import data_folder
from dealer_assist.floor.admin.origins import replace_key
from dealer_assist.floor.requests import Request
from dealer_assist.folders import write_durably
from tests.support.evidence import play_an_evening, reopen, run


def test_a_used_casino_holds_only_named_parts(floor, visit, tmp_path):
    play_an_evening(floor)
    visit("boss")
    replace_key(floor.casino, Request("admin"), "yearly")
    assert run("verify").exit_code == run("backup", tmp_path / "backup").exit_code == 0
    floor.casino.close()
    assert run("restore", tmp_path / "backup").exit_code == 0
    reopen(floor)
    names = [part.name for part in floor.casino.folder.iterdir()]
    assert [name for name in names if not any(fnmatch(name, p) for p in data_folder.PARTS)] == []


def test_what_the_reader_was_taught_is_restored_and_pictures_are_not(floor, tmp_path):
    for name in (data_folder.READER_FOLDER, data_folder.PICTURES_FOLDER):
        (floor.casino.folder / name / "1").mkdir(parents=True)
        (floor.casino.folder / name / "1" / "file").write_text(name)
    assert run("backup", tmp_path / "backup").exit_code == 0
    assert run("restore", tmp_path / "backup", "--data", tmp_path / "new").exit_code == 0
    assert (tmp_path / "new/reader/1/file").read_text() == "reader"
    assert not (tmp_path / "backup/pictures").exists()


@pytest.fixture
def unsynced(monkeypatch):
    """`unsynced(folder)` lists what has changed in a folder since it was last synced."""
    synced, fsync = {}, os.fsync

    def contents(descriptor):
        if not S_ISDIR((status := os.fstat(descriptor)).st_mode):
            return status.st_mtime_ns
        return {each.name for each in os.scandir(descriptor) if not each.name.startswith(".")}

    def is_synced(path):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            return synced.get(path.stat().st_ino) == contents(descriptor)
        finally:
            os.close(descriptor)

    def record(descriptor):
        synced[os.fstat(descriptor).st_ino] = contents(descriptor)
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", record)
    return lambda folder: [
        path for path in (folder.parent, folder, *folder.rglob("*")) if not is_synced(path)
    ]


def test_backups_exports_and_restores_are_synced(floor, tmp_path, unsynced):
    shutil.copytree("config/games", floor.casino.folder / "games")
    backup, bundle, restored = (tmp_path / name / "made" for name in "abc")
    assert run("backup", backup).exit_code == run("export", bundle).exit_code == 0
    assert run("restore", backup, "--data", restored).exit_code == 0
    assert unsynced(backup) == unsynced(bundle) == unsynced(restored) == []


def test_a_write_that_fails_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_durably(tmp_path / "file", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left on device: '.*/file'"):
        write_durably(tmp_path / "file", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_the_drives_cache_is_flushed_where_the_system_offers_it(floor, tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, command: asked.append(command))
    write_durably(tmp_path / "file", b"data")
    assert asked == [51, 51]
    with floor.casino.database.writing() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
