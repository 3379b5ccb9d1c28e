"""Trouble on the checker's own machine gives no verdict, and its data changes none."""

import errno
import os
import resource
import sqlite3
import subprocess
import sys
from concurrent.futures import BrokenExecutor
from contextlib import closing

import pytest
from sqlalchemy import Engine, event

from dealer_assist.audit.verify import replayed_casino
from dealer_assist.audit.verify.background import BackgroundVerifier, Run
from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.data_folder import DATABASE_FILE, VERDICT_FILE
from dealer_assist.floor import read_tables
from tests.support.evidence import Bundle, blamed, keys_of, run, run_sql, set_outside
from tests.support.floor import BANK, WINNER, Floor


@pytest.fixture
def played(floor):
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    return floor


def assert_could_not_check(result, cause):
    assert (result.exit_code, "FAULT" in result.stdout) == (2, False), result.output
    assert f"could not check: {cause}" in result.stderr


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.fixture
def fill_the_temporary_folder():
    """SQLite then refuses to grow a scratch database, as on a full disk."""

    def fill(connection, _cursor, statement, *_):
        is_scratch = connection.engine.url.database.endswith("scratch")
        if is_scratch and statement.startswith("INSERT INTO hands"):
            connection.connection.execute("PRAGMA max_page_count = 1")
            connection.exec_driver_sql("INSERT INTO seal VALUES (zeroblob(100000))")

    yield lambda: event.listen(Engine, "before_cursor_execute", fill)
    event.remove(Engine, "before_cursor_execute", fill)


def test_a_full_temporary_folder_is_no_fault_in_any_command(
    played, tmp_path, fill_the_temporary_folder
):
    assert run("export", "--move", tmp_path / "move").exit_code == 0
    fill_the_temporary_folder()
    full, new = "database or disk is full", ("--data", tmp_path / "new")
    assert_could_not_check(run("verify"), full)
    assert_could_not_check(run("restore", tmp_path / "move" / "handover", *new), full)
    assert_could_not_check(run("import", tmp_path / "move", *new), full)
    assert not (tmp_path / "new" / DATABASE_FILE).exists()
    assert not (played.casino.folder / VERDICT_FILE).exists()


def test_a_backup_that_could_not_be_checked_is_kept(played, tmp_path, fill_the_temporary_folder):
    fill_the_temporary_folder()
    result = run("backup", tmp_path / "backup")
    assert_could_not_check(result, "database or disk is full")
    assert "unverified" in result.stderr
    assert (tmp_path / "backup" / DATABASE_FILE).exists()


def test_want_of_memory_is_no_fault_of_the_entry_in_hand(played, tmp_path, monkeypatch):
    bundle = Bundle(played.casino, tmp_path / "bundle")
    assert run("receipt", 1, "--out", tmp_path / "receipt").exit_code == 0
    with monkeypatch.context() as patch:
        patch.setattr(read_tables, "project", raising(MemoryError))
        assert_could_not_check(run("verify"), "MemoryError")
    monkeypatch.setattr("dealer_assist.floor.rounds.rules.check_settlement", raising(MemoryError))
    monkeypatch.setattr("dealer_assist.audit.verify.receipt.terms_of", raising(MemoryError))
    for path in ([], [bundle.folder], [tmp_path / "receipt"]):
        assert_could_not_check(run("verify", *path, "--key", *bundle.keys), "MemoryError")


def test_no_room_to_remember_rounds_is_no_fault_of_a_bundle(played, tmp_path, monkeypatch):
    def overflow(*_):
        with closing(sqlite3.connect("")) as places:
            places.executescript("PRAGMA max_page_count = 1; CREATE TABLE rounds (round)")

    bundle = Bundle(played.casino, tmp_path / "bundle")
    monkeypatch.setattr(replayed_casino.ReplayedCasino, "remember", overflow)
    result = run("verify", bundle.folder, "--key", *bundle.keys)
    assert_could_not_check(result, "database or disk is full")


def test_a_checkpoint_that_cannot_be_opened_is_no_fault(played, monkeypatch):
    error = OSError(errno.EMFILE, os.strerror(errno.EMFILE))
    monkeypatch.setattr("dealer_assist.ledger.checkpoints.read_checkpoint", raising(error))
    assert_could_not_check(run("verify"), str(played.casino.folder / "checkpoints"))


def test_a_share_that_is_not_mounted_gives_no_verdict_and_hides_no_fault(played, tmp_path):
    set_outside(played, tmp_path / "share")
    (tmp_path / "share").rename(tmp_path / "elsewhere")
    assert_could_not_check(run("verify"), f"{tmp_path / 'share'} cannot be read")
    run_sql(played.casino.folder, "DELETE FROM hands")
    findings = verify_casino(played.casino.folder)
    assert [code for code, _ in blamed(findings)] == ["read-table"]
    assert "There may be more faults" in findings.notes[0]


@pytest.mark.parametrize("error", [BrokenExecutor(), OSError(errno.ENOSPC, "No space")])
def test_the_page_shows_no_verdict_for_a_killed_or_starved_worker(floor, app, visit, error):
    verifier = app.extensions["verifier"] = BackgroundVerifier(floor.casino, raising(error))
    verifier._supervise(Run("2026-03-06T19:00:00.000Z", "a test"))
    page = visit("regulator").read("/integrity")
    assert ("Could not check" in page, "Not sound" in page) == (True, False)
    assert visit().get("/health").json["status"] == "not-verified"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("locale", "en_QQ"),
        ("time_zone", "Europe/Atlantis"),
        # By these rules the shift would have opened two dates after its gaming day.
        ("time_zone", "Pacific/Kiritimati"),
    ],
)
def test_a_locale_or_zone_that_differs_here_is_no_fault(tmp_path, field, value):
    floor = Floor(tmp_path / "casino", zone="America/Vancouver")
    floor.clock.advance(hours=-6)
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    with closing(floor.casino):
        bundle = Bundle(floor.casino, tmp_path / "bundle")
    assert b'"gaming_day":"2026-03-05"' in bundle.lines[bundle.find("shift-opened")]
    bundle.change(0, f"data.{field}", value)
    bundle.sign()
    assert bundle.verify().faults == []


def command(*arguments, **options):
    start = [sys.executable, "-c", "from dealer_assist.cli import main; main()"]
    return subprocess.run([*start, *map(str, arguments)], capture_output=True, **options)


@pytest.mark.slow
def test_a_terminal_that_lacks_a_letter_still_gets_the_verdict(tmp_path):
    with closing(Floor(tmp_path / "casino", name="Καζίνο").casino):
        result = command("verify", env=os.environ | {"PYTHONIOENCODING": "latin-1"})
    assert (result.returncode, b"SOUND" in result.stdout) == (0, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("limit", "values"),
    [
        (resource.RLIMIT_FSIZE, [0, 20_000, 60_000, 140_000, 200_000, 300_000, 10**7]),
        (resource.RLIMIT_NOFILE, [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 100]),
    ],
)
def test_real_limits_give_no_verdict_or_the_right_one(played, tmp_path, limit, values):
    for _ in range(300):
        played.play({0: BANK, 1: WINNER})
    assert run("backup", tmp_path / "backup").exit_code == 0
    key = keys_of(played.casino)[0]
    played.casino.close()
    statuses = set()
    for value in values:
        restoring = ["restore", tmp_path / "backup", "--data", tmp_path / f"new-{value}"]
        for arguments in (["verify", "--key", key], restoring, ["backup", tmp_path / str(value)]):
            result = command(
                *arguments, preexec_fn=lambda most=value: resource.setrlimit(limit, (most, most))
            )
            assert result.returncode in (0, 2), (value, arguments, result.stdout, result.stderr)
            statuses.add(result.returncode)
    assert statuses == {0, 2}
