"""PostgreSQL refuses a statement when its data disk is full, and crashes when its WAL disk is."""

import shutil
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from dealer_assist.errors import RefusalError
from tests.support.api_calls import entry_json
from tests.support.floor import BANK, WINNER
from tests.support.not_recorded import assert_not_recorded
from tests.support.postgres import run_as
from tests.support.server import PATIENCE_SECONDS, recording
from tests.support.verify import assert_verifies

ALWAYS_FULL = Path("/dev/full")
WAL_PAGE_BYTES = 8192
PERHAPS_NOT_RECORDED = {
    "code": "not-recorded",
    "message": "perhaps not recorded (the database is out of reach); try again",
}

pytestmark = pytest.mark.skipif(
    not (shutil.which("prlimit") and ALWAYS_FULL.exists()), reason="needs Linux to fail a write"
)


@pytest.fixture
def database(postgres):
    return postgres


@pytest.fixture
def dealer(floor, visit):
    floor.open_table()
    return visit("dealer")


def deal(floor, dealer):
    """Returns a function that sends the new round's settlement, the same one each time."""
    number, entry = floor.lock({1: 1000}), entry_json({0: BANK, 1: WINNER})
    body = recording(dealer.get("/api/tables/1").json, round=number, entry=entry)

    def settle():
        headers = {"X-CSRFToken": dealer.csrf_token}
        response = dealer.client.post("/api/tables/1/settlement", json=body, headers=headers)
        return response.status_code, response.json

    return settle


def writing_backend(floor):
    with floor.casino.database.writing() as connection:
        return connection.exec_driver_sql("SELECT pg_backend_pid()").scalar()


@contextmanager
def no_space_left(floor, cluster, database):
    file = cluster.file_of(database, "hands")
    aside = file.rename(file.with_name("aside"))
    file.symlink_to(ALWAYS_FULL)
    # A backend keeps a table's file open, so only a new one sees the change.
    floor.casino.database.close()
    try:
        yield
    finally:
        aside.replace(file)
        floor.casino.database.close()


@contextmanager
def over_quota(floor, cluster, _database):
    """PostgreSQL calls this an internal error, and not a full disk."""
    cluster.cap_files(backend := writing_backend(floor), 0)
    yield
    cluster.cap_files(backend, None)


@pytest.mark.parametrize("full", [no_space_left, over_quota])
def test_a_full_data_disk_records_nothing_and_the_retry_works(
    floor, cluster, database, dealer, full
):
    """The first settlement must grow the table of hands, after its entry has been appended."""
    settle = deal(floor, dealer)
    table, size = dealer.get("/api/tables/1").json, floor.size()
    with full(floor, cluster, database):
        assert_not_recorded(*settle())
        assert (dealer.get("/api/tables/1").json, floor.size()) == (table, size)
    assert (settle()[0], settle()[0], floor.size()) == (200, 200, size + 1)
    assert assert_verifies(floor.casino).rounds_settled == 1


def pad_wal(database, size):
    """Returns the offset in its file at which the WAL then ends."""
    run_as(database.superuser, f"SELECT pg_logical_emit_message(true, '', repeat('x', {size}))")
    query = "SELECT file_offset FROM pg_walfile_name_offset(pg_current_wal_insert_lsn())"
    return run_as(database.superuser, query)[0][0]


def start_a_wal_page(database):
    """Returns its offset, which is past the end of every table: a cap there stops only the WAL."""
    run_as(database.superuser, "SELECT pg_switch_wal()")
    end = pad_wal(database, -pad_wal(database, 2**20) % WAL_PAGE_BYTES)
    return end - end % WAL_PAGE_BYTES


def await_recovery(floor):
    """The backend that crashed keeps the write lock until PostgreSQL has started afresh."""
    give_up = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < give_up:
        with suppress(RefusalError):
            return writing_backend(floor)
        time.sleep(0.05)
    pytest.fail("PostgreSQL did not come back")


@pytest.mark.parametrize("step", [WAL_PAGE_BYTES - 1, pytest.param(256, marks=pytest.mark.slow)])
def test_a_wal_disk_that_fills_at_any_point_of_a_commit_records_the_round_once(
    floor, cluster, database, dealer, step
):
    """The WAL is written in whole pages, so a write can fail with the commit already on disk."""
    survived = []
    for room in range(0, WAL_PAGE_BYTES, step):
        settle, size = deal(floor, dealer), floor.size()
        cluster.cap_files(writing_backend(floor), start_a_wal_page(database) + room)
        status, answer = settle()
        await_recovery(floor)
        assert (status, answer["error"]) == (503, PERHAPS_NOT_RECORDED)
        survived.append(floor.size() - size)
        assert (settle()[0], floor.size()) == (200, size + 1)
    assert set(survived) == {0, 1}
    assert assert_verifies(floor.casino).rounds_settled == len(survived)
