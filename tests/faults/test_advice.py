"""After a halt or a failed backup, restore or move, the message's own advice leads to dealing.

tests/audit/test_backups.py follows `record-gap` and `replace-key` after a plain restore, and
tests/audit/test_moving.py a restore on PostgreSQL.
"""

import errno
import os
import re
import shutil
from pathlib import Path

import pytest

from dealer_assist.data_folder import DATABASE_FILE
from dealer_assist.errors import RefusalError
from dealer_assist.floor.casino import open_casino
from tests.support.evidence import reopen, run, run_sql, set_outside
from tests.support.floor import BANK, PASSWORD, WINNER
from tests.support.verify import assert_verifies

HANDS = {0: BANK, 1: WINNER}
ADMIN = ["--admin", "admin", "--password", PASSWORD, "--reason", "as advised"]


@pytest.fixture(autouse=True)
def folder(floor, tmp_path):
    set_outside(floor, tmp_path / "outside")
    floor.open_table()
    return floor.casino.folder


@pytest.fixture
def backup(tmp_path):
    succeeds("backup", tmp_path / "backup")
    return tmp_path / "backup"


@pytest.fixture
def fails_on_a_full_disk(monkeypatch):
    """Runs a command in which one step finds the disk full. Returns what the command said."""

    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def run_it(step, *arguments):
        with monkeypatch.context() as patch:
            patch.setattr(f"dealer_assist.{step}", no_room)
            said = fails(*arguments)
        assert os.strerror(errno.ENOSPC) in said
        return said

    return run_it


def succeeds(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.output
    return result.output


def fails(*arguments):
    result = run(*arguments)
    assert result.exit_code != 0, result.output
    return result.output


def halt_of(floor):
    reopen(floor)
    with pytest.raises(RefusalError) as refusal:
        floor.lock({1: 100})
    assert refusal.value.code == "halted"
    return refusal.value.message


def run_the_advised(message, *options):
    """Runs the last command that the message names."""
    return succeeds(re.findall(r"`dealer-assist ([a-z-]+)`", message)[-1], *options)


def assert_deals(floor, rounds=1):
    floor.play(HANDS)
    floor.casino.signer.sign_latest()
    assert (floor.casino.signer.halt, floor.casino.signer.trouble) == (None, None)
    assert assert_verifies(floor.casino).rounds_settled == rounds


def assert_imports_and_deals(floor, moved, new):
    run_the_advised(succeeds("import", moved, "--data", new), *ADMIN, "--data", new)
    floor.casino.close()
    floor.casino = open_casino(new, floor.clock)
    assert_deals(floor)


def test_the_newer_database_is_put_back(floor, folder, backup):
    floor.play(HANDS)
    floor.casino.close()
    said = succeeds("restore", backup)
    assert "put the newer database back" in said
    for file in Path(re.search(r"is now in (.*)\.", said)[1]).iterdir():
        file.replace(folder / file.name)
    reopen(floor)
    assert_deals(floor, rounds=2)


def test_a_backup_from_before_a_new_key(floor, backup):
    succeeds("replace-key", *ADMIN)
    floor.play(HANDS)
    floor.casino.close()
    run_the_advised(succeeds("restore", backup), *ADMIN)
    reopen(floor)
    assert_deals(floor)


@pytest.mark.slow
def test_a_halt_outlasts_the_share_that_showed_it(floor, folder, backup, tmp_path):
    floor.play(HANDS)
    floor.casino.close()
    shutil.rmtree(folder)
    succeeds("restore", backup)
    floor.casino = open_casino(folder, floor.clock)
    (tmp_path / "outside").rename(tmp_path / "unmounted")
    with pytest.raises(RefusalError, match="lacks entries that were signed") as refusal:
        floor.lock({1: 100})
    (tmp_path / "unmounted").rename(tmp_path / "outside")
    run_the_advised(refusal.value.message, *ADMIN)
    assert_deals(floor)


@pytest.mark.parametrize("remedy", ["put it back", "replace-key"])
@pytest.mark.slow
def test_a_damaged_key(floor, folder, tmp_path, remedy):
    [key] = folder.glob("signing-*.key")
    good = key.read_bytes()
    key.write_bytes(good[:10])
    halt = halt_of(floor)
    assert remedy in halt
    assert halt in fails("backup", tmp_path / "backup")
    assert halt in fails("export", "--move", tmp_path / "moved")
    if remedy == "put it back":
        key.write_bytes(good)
    else:
        run_the_advised(halt, *ADMIN)
    succeeds("backup", tmp_path / "backup")
    assert_deals(floor)


@pytest.mark.parametrize(
    "edit", ["UPDATE journal SET type = 'origin-started'", "DELETE FROM journal"]
)
def test_origins_that_the_read_tables_have_lost(floor, folder, edit):
    run_sql(folder, edit)
    assert "origins cannot be read; an admin must run `dealer-assist verify`" in halt_of(floor)
    run_the_advised(fails("verify"))
    assert_deals(floor)


@pytest.mark.slow
def test_an_origin_whose_entry_was_changed(floor, folder, backup):
    where = "position IN (SELECT entry FROM journal WHERE type = 'origin-started')"
    run_sql(folder, f"UPDATE ledger_entries SET body = X'7B7D' WHERE {where}", unguarded=True)
    assert "run `dealer-assist verify`" in halt_of(floor)
    floor.casino.close()
    run_the_advised(fails("verify"), backup)
    reopen(floor)
    assert_deals(floor)


@pytest.mark.slow
def test_a_database_file_that_is_destroyed(floor, folder, backup):
    floor.casino.close()
    (folder / DATABASE_FILE).write_bytes(b"not a database" * 1000)
    run_the_advised(fails("backup", backup.with_name("second")), backup)
    floor.casino = open_casino(folder, floor.clock)
    assert_deals(floor)


@pytest.mark.slow
def test_the_casinos_own_folder_of_checkpoints_is_gone(floor, folder):
    shutil.rmtree(folder / "checkpoints")
    floor.casino.signer.sign_latest()
    assert "see that the folder is there" in floor.casino.signer.trouble
    (folder / "checkpoints").mkdir()
    assert_deals(floor)


def test_a_backup_that_finds_no_room_or_a_used_folder(floor, tmp_path, fails_on_a_full_disk):
    fails_on_a_full_disk("audit.backups._copy_missing_parts", "backup", tmp_path / "first")
    said = fails_on_a_full_disk("audit.backups.verify_database", "backup", tmp_path / "first")
    assert "back up to a new folder" in said
    assert "name a new folder" in fails("backup", tmp_path / "first")
    succeeds("backup", tmp_path / "second")
    assert_deals(floor)


@pytest.mark.slow
def test_a_backup_with_faults_is_the_only_one(floor, folder, tmp_path):
    run_sql(folder, "UPDATE staff SET name = 'Changed'")
    fails("backup", backup := tmp_path / "backup")
    assert "stop its server first" in fails("restore", backup)
    floor.casino.close()
    assert "or --despite-faults" in fails("restore", backup)
    run_the_advised(succeeds("restore", backup, "--despite-faults"))
    reopen(floor)
    assert_deals(floor)


@pytest.mark.parametrize("step", ["verify_database", "_copy_missing_parts", "delete_durably"])
@pytest.mark.slow
def test_a_restore_that_is_cut_short_is_run_again(floor, backup, fails_on_a_full_disk, step):
    floor.casino.close()
    fails_on_a_full_disk(f"audit.backups.{step}", "restore", backup)
    assert "ready to deal" in succeeds("restore", backup)
    floor.casino = open_casino(floor.casino.folder, floor.clock)
    assert_deals(floor)


@pytest.mark.slow
def test_a_move_of_a_casino_with_faults(floor, folder, tmp_path):
    run_sql(folder, "UPDATE staff SET name = 'Changed'")
    said = fails("export", "--move", moved := tmp_path / "moved")
    assert "`dealer-assist verify` lists; put them right first; the casino has not been" in said
    run_the_advised(fails("verify"))
    succeeds("export", "--move", moved)
    assert_imports_and_deals(floor, moved, tmp_path / "new")


def test_a_move_that_fails_after_the_seal(floor, tmp_path, fails_on_a_full_disk):
    move = ("export", "--move", moved := tmp_path / "moved")
    said = fails_on_a_full_disk("reporting.bundle.write_csv", *move)
    assert "already sealed and cannot deal, so run `dealer-assist export --move` again" in said
    assert "`dealer-assist export --move` again and import that" in halt_of(floor)
    succeeds(*move)
    assert_imports_and_deals(floor, moved, tmp_path / "new")


@pytest.mark.slow
def test_a_move_that_is_damaged_on_its_way(floor, tmp_path, fails_on_a_full_disk):
    first, second, new = (tmp_path / name for name in ("first", "second", "new"))
    succeeds("export", "--move", first)
    assert "name another folder with --data" in fails("import", first)
    run_sql(first / "handover", "UPDATE staff SET name = 'Changed'")
    assert "Run `dealer-assist export --move` again" in fails("import", first, "--data", new)
    succeeds("export", "--move", second)
    fails_on_a_full_disk("audit.backups.move_durably", "import", second, "--data", new)
    assert_imports_and_deals(floor, second, new)
