"""What is particular to PostgreSQL: its roles, its guards, its URLs and its outages."""

import re
import subprocess
import sys
import time
from contextlib import closing

import pytest
from psycopg.errors import InsufficientPrivilege, IntegrityConstraintViolation
from sqlalchemy import text

from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.errors import RefusalError
from dealer_assist.floor.admin.integrity import integrity_of
from dealer_assist.floor.casino import URL_FILE
from dealer_assist.floor.slips.commands import order_slip
from dealer_assist.ledger import database as database_module
from dealer_assist.ledger import postgres as postgres_module
from dealer_assist.ledger import store
from dealer_assist.ledger.database import Database
from tests.support.api_calls import entry_json
from tests.support.evidence import play_an_evening, run
from tests.support.floor import BANK, PASSWORD, WINNER, refused
from tests.support.postgres import OWNER, SERVER, SUPERUSER, run_as, typed
from tests.support.server import recording
from tests.support.verify import assert_verifies

COPY = (
    "INSERT INTO ledger_entries SELECT {}, body, subtrees, 'new', 0, '' "
    "FROM ledger_entries WHERE position = 0"
)
CHANGES = [
    "UPDATE ledger_entries SET body = '' WHERE position = 1",
    "DELETE FROM ledger_entries WHERE position = 1",
    "TRUNCATE ledger_entries",
    COPY.format("(SELECT max(position) + 1 FROM ledger_entries)")
    + " ON CONFLICT (position) DO UPDATE SET body = ''",
]
OUT_OF_PLACE = [
    COPY.format(1),
    COPY.format(-1),
    COPY.format(1000),
    "CREATE TEMP TABLE ledger_entries AS SELECT 999 AS position; "
    "INSERT INTO public.ledger_entries VALUES (1000, '', '', 'new', 0, '')",
]
UNGUARDING = [
    "DROP TRIGGER ledger_no_update ON ledger_entries",
    "ALTER TABLE ledger_entries DISABLE TRIGGER USER",
    "DROP TABLE ledger_entries",
    "DROP FUNCTION ledger_refuse CASCADE",
    "SET session_replication_role = replica",
    "DELETE FROM seal",
    "DELETE FROM alembic_version",
]
INIT = ["init", "--name=Club", "--currency=GBP", "--time-zone=UTC", "--admin=admin"]


@pytest.fixture
def database(postgres):
    return postgres


def init(url, *options):
    return run(*INIT, "--password", PASSWORD, "--database", url, *options)


def migrate(database, role=SERVER):
    return run("migrate", "--owner", typed(database.owner), "--server-role", role)


def test_not_even_the_owner_or_a_replica_can_do_more_than_append(floor, postgres):
    for statement in CHANGES + OUT_OF_PLACE:
        as_replica = f"SET session_replication_role = replica; {statement}"
        for url, script in ((postgres.owner, statement), (postgres.superuser, as_replica)):
            with pytest.raises(IntegrityConstraintViolation, match="append-only"):
                run_as(url, script)
    assert_verifies(floor.casino)


def test_the_servers_role_can_neither_change_entries_nor_take_the_guards_off(postgres):
    for statement in CHANGES + UNGUARDING:
        with pytest.raises(InsufficientPrivilege):
            run_as(postgres.server, statement)


def test_a_role_that_could_take_the_guards_off_is_not_accepted_for_the_servers(postgres):
    for role in (OWNER, SUPERUSER):
        assert "could take the ledger's guards off" in migrate(postgres, role).stderr
    assert 'role "nobody" does not exist' in migrate(postgres, "nobody").stderr


def test_a_new_database_is_migrated_by_its_owner_and_founded_once(cluster, postgres, tmp_path):
    bare = cluster.new_database("TEMPLATE template0")
    assert "owner must run `dealer-assist migrate`" in init(typed(bare.server)).stderr
    assert (migrate(bare).exit_code, migrate(bare).stderr) == (0, "")
    made = init(f" {typed(bare.server)}\n")
    assert made.exit_code == run("verify").exit_code == 0
    assert cluster.password not in made.output
    assert (tmp_path / "casino" / URL_FILE).stat().st_mode & 0o777 == 0o600
    assert not list((tmp_path / "casino").glob("*.sqlite3"))
    assert "already holds a casino" in init(typed(bare.server), "--data", tmp_path / "b").stderr


def test_two_processes_that_migrate_at_once_take_turns(cluster, postgres):
    bare = cluster.new_database("TEMPLATE template0")
    script = (
        "from dealer_assist.ledger import database, owner, postgres; database._WAIT_SECONDS = 120;"
        f"owner.prepare(postgres.parse_url({typed(bare.owner)!r}), {SERVER!r})"
    )
    with closing(Database(bare.owner)) as holder, holder.writing() as connection:
        both = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(2)]
        while connection.scalar(text("SELECT count(*) FROM pg_locks WHERE NOT granted")) < 2:
            assert [process.poll() for process in both] == [None, None]
            time.sleep(0.05)
    assert [process.wait() for process in both] == [0, 0]
    assert len(run_as(bare.server, "SELECT * FROM alembic_version")) == 1


def test_a_database_that_cannot_hold_every_name_is_refused(cluster, postgres):
    latin = cluster.new_database("TEMPLATE template0 ENCODING LATIN1")
    assert "make it in UTF8" in migrate(latin).stderr


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://dealer_assist:hunter2@127.0.0.1:{port}/x", "authentication failed"),
        ("postgres://dealer_assist@127.0.0.1:{port}/x?password=hunter2", "authentication failed"),
        ("postgresql://dealer_assist:hunter2@127.0.0.1:{port}/x?nonsense=1", "nonsense"),
        ("postgresql://dealer_assist:a@hunter2@127.0.0.1:{port}/x", "%40 for an @"),
        ("postgresql://127.0.0.1:hunter2/x", "a database URL is written"),
        ("postgresql://dealer_assist:hunter2@127.0.0.1:{port}", "a database URL is written"),
        ("mysql://dealer_assist:hunter2@127.0.0.1:{port}/x", "a database URL is written"),
        ("hunter2", "a database URL is written"),
    ],
)
def test_a_bad_url_is_refused_without_its_password(cluster, url, cause):
    result = init(url.format(port=cluster.port))
    assert (result.exit_code, "hunter2" in result.output) == (2, False)
    assert cause in result.stderr


def test_without_psycopg_the_extra_is_named(postgres, monkeypatch):
    monkeypatch.setattr(postgres_module, "find_spec", lambda name: None)
    assert "pip install '.[postgres]'" in init(typed(postgres.server)).stderr


def test_changed_guards_are_found_and_only_the_owner_puts_them_back(floor, postgres):
    run_as(
        postgres.owner,
        """DROP TRIGGER ledger_no_truncate ON ledger_entries;
        ALTER TABLE ledger_entries DISABLE TRIGGER ledger_no_delete;
        CREATE OR REPLACE FUNCTION ledger_require_next() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN RETURN NEW; END';
        CREATE TRIGGER extra BEFORE INSERT ON hands
        FOR EACH ROW EXECUTE FUNCTION ledger_require_next()""",
    )
    assert [fault.message for fault in verify_casino(floor.casino.folder).faults] == [
        "the database's trigger extra has been added",
        "the database's trigger ledger_append_only has been altered",
        "the database's trigger ledger_no_delete has been dropped",
        "the database's trigger ledger_no_truncate has been dropped",
    ]
    assert "ledger_no_delete, ledger_no_truncate gone" in integrity_of(floor.casino).alarms[0]
    assert "`dealer-assist migrate`" in run("rebuild").stderr
    assert migrate(postgres).stderr.count("someone had changed") == 4
    assert_verifies(floor.casino)


def test_changed_read_tables_are_found_and_the_servers_role_rebuilds_them(floor, postgres):
    play_an_evening(floor)
    run_as(postgres.server, "UPDATE hands SET net = 1 WHERE round = 1; DELETE FROM staff")
    run_as(postgres.owner, "ALTER TABLE journal RENAME TO hidden")
    found = " ".join(fault.message for fault in verify_casino(floor.casino.folder).faults)
    for part in ("hands, round 1, seat 1", "journal cannot be read", "staff, username boss"):
        assert f"read table {part}" in found
    run_as(postgres.owner, "ALTER TABLE hidden RENAME TO journal")
    assert run("rebuild").exit_code == 0
    assert_verifies(floor.casino)


def test_in_a_restart_nothing_is_recorded_and_then_the_retry_works(floor, cluster, visit, caplog):
    floor.open_table()
    floor.lock({1: 1000})
    dealer, boss, stranger = visit("dealer"), visit("boss"), visit()
    body = recording(
        dealer.get("/api/tables/1").json, round=1, entry=entry_json({0: BANK, 1: WINNER})
    )
    size, headers = floor.size(), {"X-CSRFToken": dealer.csrf_token}

    def settle():
        return dealer.client.post("/api/tables/1/settlement", json=body, headers=headers)

    with cluster.down():
        answers = [settle(), dealer.get("/api/tables/1"), boss.get("/rounds"), boss.get("/nowhere")]
        answers.append(stranger.submit("/sign-in", username="boss", password=PASSWORD))
        for answer in answers:
            assert answer.status_code == 503
            assert "he database is out of reach; try again" in answer.text
        health = stranger.get("/health")
        assert (health.status_code, health.json) == (503, {"status": "no-database"})
        floor.casino.signer.sign_latest()
        floor.casino.signer.refresh_halt()
        assert run("verify").exit_code == 2
    assert stranger.get("/health").json == {"status": "ok"}
    assert (settle().status_code, settle().status_code, floor.size()) == (200, 200, size + 1)
    assert "connection" in caplog.text
    assert cluster.password not in caplog.text
    assert assert_verifies(floor.casino).rounds_settled == 1


def cut_connections(database):
    others = f"datname = current_database() AND usename = '{SERVER}'"
    query = f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE {others}"
    run_as(database.superuser, query)


def test_a_connection_lost_at_the_commit_is_not_claimed_to_have_recorded_nothing(floor, postgres):
    with refused("not-recorded", "^perhaps not recorded"), floor.casino.database.writing():
        cut_connections(postgres)
    floor.add_table()


def test_a_form_whose_commit_went_unanswered_is_recorded_once(floor, app, visit, monkeypatch):
    def order_unanswered(*arguments):
        order_slip(*arguments)
        raise RefusalError("not-recorded", "perhaps not recorded; try again")

    floor.open_table()
    boss, path = (
        visit("boss"),
        app.url_map.bind("").build("chips.order", {"number": 1, "kind": "fill"}),
    )
    with monkeypatch.context() as patch:
        patch.setattr("dealer_assist.web.pages.chips.order_slip", order_unanswered)
        page = boss.submit(path, loose="100").text
    request_id = re.search(r'name="request_id" value="(.*?)"', page)[1]
    assert boss.submit(path, loose="100", request_id=request_id).status_code == 302
    assert len(floor.shift().slips) == 1


def test_a_connection_lost_in_mid_verification_is_no_fault_of_the_ledger(floor, postgres):
    for moment in (1, floor.size() + 1, 2 * floor.size()):
        with refused("not-checked", "out of reach"):
            verify_casino(
                floor.casino.folder,
                progress=lambda done, _, at=moment: done == at and cut_connections(postgres),
            )


def test_a_lock_held_by_another_server_is_waited_for_and_then_refused(postgres, monkeypatch):
    monkeypatch.setattr(database_module, "_WAIT_SECONDS", 0.05)
    with closing(Database(postgres.server)) as one, closing(Database(postgres.server)) as other:
        with one.writing(), refused("not-recorded", "is busy"), other.writing():
            pass
        with other.writing() as connection:
            assert store.ledger_size(connection) == 0
