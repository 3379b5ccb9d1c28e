"""A PostgreSQL that is up, but read-only, frozen, or waiting for its standby."""

import time
from contextlib import closing, contextmanager

import pytest

from dealer_assist.ledger.database import Database, Deadlines
from tests.support.api_calls import entry_json
from tests.support.evidence import run
from tests.support.floor import BANK, WINNER, refused
from tests.support.postgres import run_as, typed
from tests.support.server import recording
from tests.support.verify import assert_verifies


@pytest.fixture
def database(postgres):
    return postgres


@pytest.fixture(autouse=True)
def short_wait_for_the_lock(monkeypatch):
    monkeypatch.setattr("dealer_assist.ledger.database._WAIT_SECONDS", 0.2)


@pytest.fixture
def settle(floor, visit):
    """Sends one and the same settlement, and returns its status and any message."""
    floor.open_table()
    floor.lock({1: 1000})
    dealer, cards = visit("dealer"), entry_json({0: BANK, 1: WINNER})
    body = recording(dealer.get("/api/tables/1").json, round=1, entry=cards)

    def settle():
        headers = {"X-CSRFToken": dealer.csrf_token}
        answer = dealer.client.post("/api/tables/1/settlement", json=body, headers=headers)
        return answer.status_code, answer.json.get("error", {}).get("message")

    return settle


def health(visit):
    answer = visit().get("/health")
    return answer.status_code, answer.json["status"]


def assert_settles_once(floor, settle, visit):
    assert settle() == settle() == (200, None)
    assert health(visit) == (200, "ok")
    assert assert_verifies(floor.casino).rounds_settled == 1


def test_a_read_only_database_is_named_and_left_behind(floor, postgres, settle, visit):
    alter = f"ALTER DATABASE {postgres.server.database} {{}} default_transaction_read_only"
    run_as(postgres.superuser, alter.format("SET") + " = on")
    floor.casino.database.close()
    assert health(visit) == (503, "not-recording")
    assert settle() == (503, "not recorded (the database is read-only); try again")
    run_as(postgres.superuser.set(database="postgres"), alter.format("RESET"))
    assert_settles_once(floor, settle, visit)


@contextmanager
def absent_standby(postgres):
    def name_standby(name):
        run_as(postgres.superuser, f"ALTER SYSTEM SET synchronous_standby_names = '{name}'")
        run_as(postgres.superuser, "SELECT pg_reload_conf()")
        while run_as(postgres.superuser, "SHOW synchronous_standby_names") != [(name,)]:
            time.sleep(0.01)
        # The checkpointer tells the backends, and reads its settings before it checkpoints.
        run_as(postgres.superuser, "CHECKPOINT")

    name_standby("absent")
    try:
        yield
    finally:
        name_standby("")


def test_a_commit_that_awaits_its_standby_is_neither_confirmed_nor_denied(
    floor, postgres, settle, visit, caplog
):
    size, database = floor.size(), floor.casino.database
    usual, database.deadlines = database.deadlines, Deadlines(writing=1, reading=60)
    with absent_standby(postgres):
        assert settle() == (503, "perhaps not recorded (the database is out of reach); try again")
        database.deadlines = usual
        assert settle() == (503, "perhaps not recorded (the database is busy); try again")
        assert health(visit) == (503, "not-recording")
    with database.writing():
        assert floor.size() == size + 1
    assert "synchronous standby" in caplog.text
    assert_settles_once(floor, settle, visit)


def test_a_transaction_is_given_up_when_its_backend_freezes(cluster, postgres):
    with closing(Database(postgres.server)) as database:
        database.deadlines = Deadlines(writing=60, reading=0.2)
        with (
            refused("not-recorded", "^the database is out of reach; try again"),
            database.reading() as connection,
            cluster.frozen(),
        ):
            connection.exec_driver_sql("SELECT 1")


@pytest.mark.slow
def test_requests_are_refused_while_the_database_is_frozen(floor, cluster, settle, visit):
    with cluster.frozen():
        assert settle() == (503, "the database is out of reach; try again")
        assert health(visit) == (503, "no-database")
    assert_settles_once(floor, settle, visit)


@pytest.mark.parametrize(
    ("chosen", "used"), [("off", "on"), ("remote_write", "on"), ("remote_apply", "remote_apply")]
)
def test_a_commit_is_never_less_safe_than_on_or_than_the_admin_chose(postgres, chosen, used):
    name = postgres.server.database
    run_as(postgres.superuser, f"ALTER DATABASE {name} SET synchronous_commit = {chosen}")
    with closing(Database(postgres.server)) as database, database.writing() as connection:
        assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == used


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("port=abc", "each port must be a number"),
        ("port=1,2", "one port for each host"),
        ("sslmode=allow&sslmode=require", "'sslmode' is given twice"),
        ("plugin=x", "'plugin' is not one of PostgreSQL's"),
        ("row_factory=x", "'row_factory' is not one of PostgreSQL's"),
        ("sslmode=always", "invalid sslmode"),
    ],
)
def test_a_bad_option_in_a_url_is_named(cluster, postgres, options, cause):
    result = run("migrate", "--owner", f"{typed(postgres.owner)}?{options}", "--server-role", "x")
    assert (result.exit_code, cluster.password in result.output) == (2, False)
    assert cause in result.stderr
