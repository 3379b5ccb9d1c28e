"""Backups, restores, gaps and new keys: one origin never signs two histories."""

import shutil

import pytest

from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.errors import RefusalError
from dealer_assist.floor.admin.origins import replace_key
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.events import OriginStarted
from dealer_assist.floor.requests import Request
from dealer_assist.floor.staff.passwords import authenticate
from dealer_assist.floor.staff.sign_ins import sign_in
from tests.support.evidence import Bundle, blamed, keys_of, reopen, run, run_sql, set_outside
from tests.support.floor import BANK, PASSWORD, WINNER
from tests.support.verify import assert_verifies

HANDS = {0: BANK, 1: WINNER}


def as_admin(command, admin="admin", password=PASSWORD):
    return run(command, input=f"The disk failed\n{admin}\n{password}\n")


def restore(floor, backup, *options):
    floor.casino.close()
    result = run("restore", backup, *options)
    reopen(floor)
    return result


@pytest.fixture
def outside(floor, tmp_path):
    set_outside(floor, tmp_path / "outside")
    return tmp_path / "outside"


@pytest.fixture
def backup(floor, outside, tmp_path):
    floor.open_table()
    floor.play(HANDS)
    assert run("backup", tmp_path / "backup").exit_code == 0
    return tmp_path / "backup"


def test_a_backup_holds_no_key_and_overwrites_nothing(backup):
    assert {file.name for file in backup.iterdir()} == {
        "casino.sqlite3",
        "casino.toml",
        "checkpoint",
    }
    assert (backup / "casino.sqlite3").stat().st_mode & 0o077 == 0
    assert "is not empty" in run("backup", backup).stderr


def test_a_backup_that_lost_nothing_deals_on_under_the_same_origin(floor, backup):
    keys = keys_of(floor.casino)
    assert "ready to deal" in restore(floor, backup).stdout
    floor.play(HANDS)
    assert assert_verifies(floor.casino).rounds_settled == 2
    assert keys_of(floor.casino) == keys
    assert "behind no checkpoint" in as_admin("record-gap").stderr


def test_a_casinos_own_rules_and_their_edges_come_back_from_a_backup(floor, tmp_path):
    own = ("games/mine.toml", "house_ways/mine.toml", "game-math/mine.json")
    for name in own:
        (floor.casino.folder / name).parent.mkdir()
        (floor.casino.folder / name).write_text(name)
    assert run("backup", tmp_path / "backup").exit_code == 0
    assert run("restore", tmp_path / "backup", "--data", tmp_path / "new").exit_code == 0
    assert tuple((tmp_path / "new" / name).read_text() for name in own) == own


def test_nothing_is_restored_under_a_running_server(floor, backup):
    floor.play(HANDS)
    assert "stop its server first" in run("restore", backup).stderr
    assert assert_verifies(floor.casino).rounds_settled == 2


def test_a_backup_with_faults_is_restored_only_on_request(floor, backup):
    run_sql(backup, "UPDATE hands SET net = 0")
    assert restore(floor, backup).exit_code == 1
    assert_verifies(floor.casino)
    assert restore(floor, backup, "--despite-faults").exit_code == 0
    assert not verify_casino(floor.casino.folder).sound


def test_an_old_backup_stops_dealing_until_an_admin_records_the_gap(floor, backup, tmp_path):
    kept = floor.size()
    floor.play(HANDS)
    lost = Bundle(floor.casino, tmp_path / "lost").folder / "checkpoint"
    assert "record-gap" in restore(floor, backup).stdout
    assert len(list(floor.casino.folder.glob("replaced-*/casino.sqlite3"))) == 1
    assert blamed(verify_casino(floor.casino.folder)) == [("cut", kept)] * 2
    with pytest.raises(RefusalError, match="dealer-assist record-gap"):
        floor.lock({1: 100})
    assert run("export", tmp_path / "refused").exit_code == 2
    assert "record-gap" in as_admin("replace-key").stderr
    assert "wrong username or password" in as_admin("record-gap", password="guess").stderr
    assert "may not record" in as_admin("record-gap", "boss").stderr

    new_key = as_admin("record-gap").stdout.splitlines()[-1]
    floor.play(HANDS)
    assert run("key").stdout.split() == keys_of(floor.casino) == [keys_of(floor.casino)[0], new_key]
    assert f"{kept + 2} entries had been signed, and only the first {kept}" in "".join(
        assert_verifies(floor.casino).notes
    )
    bundle = Bundle(floor.casino, tmp_path / "after")
    assert bundle.verify(backup / "checkpoint").faults == []
    (fault,) = bundle.verify(lost).faults
    assert "admits the loss" in fault.message


def test_a_whole_folder_put_back_is_caught_outside_and_never_signs(floor, outside, tmp_path):
    folder = floor.casino.folder
    floor.open_table()
    floor.casino.close()
    shutil.copytree(folder, tmp_path / "image")
    floor.play(HANDS)
    floor.casino.close()
    shutil.rmtree(folder)
    shutil.copytree(tmp_path / "image", folder)
    signed = set(tmp_path.rglob("*.checkpoint"))
    floor.casino = open_casino(folder, floor.clock)
    # Sign-ins take the ledger past the size that was signed, with another history.
    for username in ("admin", "boss", "regulator"):
        sign_in(floor.casino, authenticate(floor.casino, username, PASSWORD))
    reopen(floor)
    assert set(tmp_path.rglob("*.checkpoint")) == signed
    assert blamed(verify_casino(folder)) == [("rewritten", None)]
    with pytest.raises(RefusalError, match="dealing is stopped"):
        floor.lock({1: 100})


def test_the_same_backup_put_back_again_is_another_gap(floor, backup):
    for _ in range(2):
        floor.play(HANDS)
        restore(floor, backup)
        assert as_admin("record-gap").exit_code == 0
    floor.play(HANDS)
    assert assert_verifies(floor.casino).rounds_settled == 2


def test_a_restore_on_a_new_machine_needs_a_new_key(floor, backup):
    floor.casino.close()
    shutil.rmtree(floor.casino.folder)
    assert "replace-key" in run("restore", backup).stdout
    floor.casino = open_casino(floor.casino.folder, floor.clock)
    with pytest.raises(RefusalError, match="signing key is missing"):
        floor.lock({1: 100})
    assert as_admin("replace-key").exit_code == 0
    floor.play(HANDS)
    assert assert_verifies(floor.casino).rounds_settled == 2


def test_each_origin_is_verified_with_its_own_key(floor, tmp_path):
    old = Bundle(floor.casino, tmp_path / "old")
    started = replace_key(floor.casino, Request("admin"), "yearly")
    assert started.data == OriginStarted(
        started.data.origin,
        started.data.key,
        "yearly",
        (old.folder / "checkpoint").read_text("utf-8"),
    )
    assert len(list(floor.casino.folder.glob("signing-*.key"))) == 1
    bundle = Bundle(floor.casino, tmp_path / "new")
    assert bundle.verify(old.folder / "checkpoint").faults == []

    assert run("verify", bundle.folder, "--key", run("key").stdout).exit_code == 0

    both, bundle.keys = bundle.keys, bundle.keys[1:]
    assert blamed(bundle.verify()) == [("foreign-key", bundle.find("origin-started"))]
    bundle.keys = both
    bundle.sign(old.signer)
    assert blamed(bundle.verify()) == [("bad-origin", None)]
    # The new key cannot rewrite what the old one signed.
    bundle.change(bundle.find("staff-added"), "data.name", "Another Admin")
    bundle.sign()
    assert blamed(bundle.verify()) == [("rewritten", None)]
