"""Any edit to the database that could change what a query gives is a fault."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Boolean, Integer, LargeBinary
from sqlalchemy.dialects.sqlite import dialect

from dealer_assist.audit.edge.saved import Period
from dealer_assist.audit.edge.scope import carry_on, rules_of
from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.data_folder import DATABASE_FILE, URL_FILE
from dealer_assist.floor import schema
from dealer_assist.floor.approvals.inbox import call_pit_boss
from dealer_assist.floor.casino import database_of
from dealer_assist.floor.rounds.drafts import SaveDraft, save_draft
from dealer_assist.floor.schema import waiting_requests
from dealer_assist.floor.staff import sign_ins
from dealer_assist.floor.staff.passwords import authenticate
from dealer_assist.floor.staff.pins import SetPin, set_pin
from dealer_assist.floor.tables.versions import latest_round
from dealer_assist.ledger import postgres_guards, store
from dealer_assist.ledger.database import Database
from tests.support.evidence import play_an_evening, run_sql
from tests.support.floor import SPLIT_POT, Floor, card_entry, refused
from tests.support.postgres import PostgresFloor, run_as, typed

TABLES = store.metadata.sorted_tables
SQLITE = dialect()
# What no entry can account for. The auditor's guide lists the same.
UNPROVED = {
    "ledger_entries.request_digest: another value",
    *("drafts: a row deleted", "edge_tallies: a row deleted"),
    *("sign_ins: a row deleted", "sign_ins.started_at: another value"),
    *("sign_ins.active_at: another value", "credentials.failures: another value"),
    *("credentials.failed_on: another value", "credentials.failed_on: emptied"),
    *("wrong_passwords: a row added", "wrong_passwords: a row deleted"),
    *(f"{column}: another value" for column in schema.wrong_passwords.columns),
    *("pins: a row deleted", "pins.key_check: another value"),
    *("waiting_requests: a row added", "waiting_requests: a row deleted"),
    *(f"{column}: another value" for column in waiting_requests.columns),
}


def busy_casino(floor):
    """Every table but the seal has rows."""
    play_an_evening(floor)
    floor.slip("fill", 10_000, shift=2, signers=())
    with floor.casino.reading() as repo:
        dealer, open_round = repo.person("dealer2"), latest_round(repo, repo.table(2))
    sign_ins.sign_in(floor.casino, dealer)
    floor.do(set_pin, SetPin("2580"), "dealer2")
    call_pit_boss(floor.casino, dealer, 2)
    with refused("bad-credentials"):
        authenticate(floor.casino, "boss", "wrong")
    save_draft(floor.casino, "dealer2", SaveDraft(2, *open_round, 1, card_entry(SPLIT_POT)))
    with floor.casino.reading() as repo:
        carry_on(floor.casino, repo, Period(), rules_of(floor.casino, repo), save_after=1)
    floor.casino.close()
    return floor.casino.folder


class Copies:
    """Edits one copy of a casino after another, and verifies each as if it were being served."""

    def __init__(self, original, folder):
        self._original, self.folder = original, folder

    def faults_after(self, script):
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(self._original, self.folder)
        self._edit(script)
        with closing(Database(database_of(self.folder))) as server:
            with server.reading() as connection:
                connection.exec_driver_sql("SELECT * FROM alembic_version").all()
            return verify_casino(self.folder).faults

    def unnoticed(self, edits):
        assert self.faults_after("UPDATE ledger_entries SET body = body") == []
        return {name for name, script in edits.items() if not self.faults_after(script)}

    def _edit(self, script):
        run_sql(self.folder, script, unguarded=script.startswith(("UPDATE l", "DELETE", "INSERT")))


class PostgresCopies(Copies):
    def __init__(self, original, folder, cluster, name):
        super().__init__(original, folder)
        self._cluster, self._name, self._copy = cluster, name, None

    def _edit(self, script):
        if self._copy:
            drop = f"DROP DATABASE {self._copy.server.database} WITH (FORCE)"
            run_as(self._copy.superuser.set(database="postgres"), drop)
        self._copy = self._cluster.new_database(f"TEMPLATE {self._name}")
        (self.folder / URL_FILE).write_text(typed(self._copy.server))
        if script.startswith(("UPDATE", "DELETE", "INSERT")):
            alter, guards = "ALTER TABLE ledger_entries", postgres_guards.right_triggers()
            guarding = [f"{alter} ENABLE ALWAYS TRIGGER {name}" for name in guards]
            script = ";".join([f"{alter} DISABLE TRIGGER USER", script, *guarding])
        run_as(self._copy.superuser, script)


@pytest.fixture(scope="module")
def sqlite_casino(tmp_path_factory):
    return busy_casino(Floor(tmp_path_factory.mktemp("original") / "casino"))


@pytest.fixture
def on_sqlite(sqlite_casino, tmp_path):
    return Copies(sqlite_casino, tmp_path / "copy")


@pytest.fixture
def on_postgres(cluster, postgres, tmp_path):
    original = busy_casino(PostgresFloor(tmp_path / "original", postgres))
    return PostgresCopies(original, tmp_path / "copy", cluster, postgres.server.database)


def other_value(column, sqlite):
    """Another value of the column's own type, which no other row has."""
    name = f'"{column.name}"'
    if isinstance(column.type, Boolean):
        return f"NOT {name}"
    if isinstance(column.type, Integer):
        return f"coalesce({name}, 0) + 5000"
    if isinstance(column.type, LargeBinary):
        return f"CAST({name} || 'x' AS BLOB)" if sqlite else f"{name} || 'x'::bytea"
    return f"'x' || substr(coalesce({name}, ''), 2)"


def other_types(column):
    """The same value, as nearly as can be, in each of SQLite's other ways to store it."""
    name = f'"{column.name}"'
    if isinstance(column.type, LargeBinary):
        return {"as text": f"CAST({name} AS TEXT)"}
    stored = {"as a blob": f"CAST({name} AS BLOB)"}
    if isinstance(column.type, Boolean):
        return stored | {"as another truth": f"{name} + 2"}
    if isinstance(column.type, Integer):
        return stored | {"as a fraction": f"{name} + 0.25"}
    return stored | {
        "as JSON in a blob": f"CAST(json_quote({name}) AS BLOB)",
        "as broken text": f"{name} || CAST(x'ff' AS TEXT)",
    }


def row_edits(table, *, sqlite):
    if table.name == "seal":
        return {"seal: a row added": "INSERT INTO seal SELECT body FROM ledger_entries LIMIT 1"}
    row_id = "rowid" if sqlite else "ctid"

    def one_row(column):
        """The last row that has a value there, or the last of all."""
        keys = "".join(f', "{key.name}" DESC' for key in table.primary_key)
        last = f'SELECT {row_id} FROM {table} ORDER BY "{column.name}" IS NULL{keys} LIMIT 1'
        return f"WHERE {row_id} = ({last})"

    first = table.columns[0]
    is_new = {first.name, "request_id"}
    copied = [other_value(c, sqlite) if c.name in is_new else f'"{c.name}"' for c in table.columns]
    names = ", ".join(f'"{column.name}"' for column in table.columns)
    edits = {
        f"{table}: a row deleted": f"DELETE FROM {table} {one_row(first)}",
        f"{table}: a row added": f"INSERT INTO {table} ({names}) SELECT {', '.join(copied)} "
        f"FROM {table} {one_row(first)}",
    }
    for column in table.columns:
        values = {"another value": other_value(column, sqlite)}
        # A lone INTEGER key is the row's id, which takes nothing but an integer.
        is_row_id = list(table.primary_key) == [column] and column.type.compile(SQLITE) == "INTEGER"
        if sqlite and not is_row_id:
            values |= other_types(column)
        if column.nullable:
            filled = values["another value"]
            values["emptied"] = f'CASE WHEN "{column.name}" IS NULL THEN {filled} END'
        for how, value in values.items():
            edits[f"{column}: {how}"] = (
                f'UPDATE {table} SET "{column.name}" = {value} {one_row(column)}'
            )
    return edits


def redefined(table, old, new):
    return (
        "PRAGMA writable_schema = ON; UPDATE sqlite_master "
        f"SET sql = replace(sql, '{old}', '{new}') WHERE name = '{table}'"
    )


def schema_edits(table):
    """Those that both databases spell alike."""
    first = f'"{table.columns[0].name}"'
    return {
        f"{table}: an index added": f"CREATE INDEX extra ON {table} ({first})",
        f"{table}: a column added": f"ALTER TABLE {table} ADD extra TEXT",
        f"{table}: renamed": f"ALTER TABLE {table} RENAME TO hidden",
        f"{table}: behind a view": f"ALTER TABLE {table} RENAME TO hidden; "
        f"CREATE VIEW {table} AS SELECT * FROM hidden",
    } | {
        f"{index.name}: {how}": f"DROP INDEX {index.name}; {script}"
        for index in table.indexes
        for how, script in {
            "dropped": "",
            "made partial": f"CREATE INDEX {index.name} ON {table} "
            f"({', '.join(index.columns.keys())}) WHERE {first} IS NULL",
        }.items()
    }


def sqlite_schema_edits(table):
    edits = schema_edits(table)
    edits[f"{table}: a trigger added"] = (
        f"CREATE TRIGGER extra BEFORE INSERT ON {table} BEGIN SELECT RAISE(IGNORE); END"
    )
    for column in table.columns:
        name, kind = SQLITE.identifier_preparer.quote(column.name), column.type.compile(SQLITE)
        changes = (f"{kind} COLLATE NOCASE", f"{kind} DEFAULT 1", f"{kind} CHECK (1)")
        for change in changes:
            edits[f"{column}: {change}"] = redefined(
                table, f"\t{name} {kind}", f"\t{name} {change}"
            )
    return edits


def postgres_schema_edits(table):
    alter = f"ALTER TABLE {table}"
    edits = schema_edits(table) | {
        f"{table}: row security": f"{alter} ENABLE ROW LEVEL SECURITY",
        f"{table}: a policy": f"CREATE POLICY extra ON {table} USING (true)",
        f"{table}: a rule": f"CREATE RULE extra AS ON INSERT TO {table} DO INSTEAD NOTHING",
        f"{table}: a trigger": f"CREATE TRIGGER extra BEFORE DELETE ON {table} "
        "EXECUTE FUNCTION ledger_refuse()",
        f"{table}: a check": f"{alter} ADD CHECK (true)",
        f"{table}: unlogged": f"{alter} SET UNLOGGED",
        f"{table}: a child": f"CREATE SCHEMA aside; CREATE TABLE aside.child () INHERITS ({table})",
        f"{table}: unreadable": f"REVOKE SELECT ON {table} FROM dealer_assist",
    }
    for column in table.columns:
        change = f'{alter} ALTER "{column.name}"'
        edits[f"{column}: a default"] = f"{change} SET DEFAULT '1'"
        if not (column.nullable or column.primary_key):
            edits[f"{column}: nullable"] = f"{change} DROP NOT NULL"
        if isinstance(column.type, Integer):
            edits[f"{column}: another type"] = f"{change} TYPE numeric"
        elif not isinstance(column.type, Boolean | LargeBinary):
            edits[f"{column}: a collation"] = f'{change} TYPE text COLLATE "und-x-icu"'
    return edits


def unproved_in(table):
    return {name for name in UNPROVED if name.startswith((f"{table}.", f"{table}:"))}


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_every_edit_on_sqlite_is_a_fault(on_sqlite, table):
    edits = sqlite_schema_edits(table)
    edits |= row_edits(table, sqlite=True)
    assert on_sqlite.unnoticed(edits) == unproved_in(table)


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_every_edit_on_postgres_is_a_fault(on_postgres, table):
    edits = postgres_schema_edits(table)
    edits |= row_edits(table, sqlite=False)
    assert on_postgres.unnoticed(edits) == unproved_in(table)


@pytest.mark.slow
def test_what_a_query_on_postgres_can_reach_is_a_fault_and_upkeep_is_not(on_postgres):
    edits = {
        "a function": "CREATE FUNCTION coalesce_net(bigint) RETURNS int RETURN 0",
        "an operator": "CREATE OPERATOR = (LEFTARG = text, RIGHTARG = text, FUNCTION = "
        "pg_catalog.starts_with)",
        "a guard's settings": "ALTER FUNCTION ledger_require_next SET search_path = other",
        "a table in front": "CREATE SCHEMA dealer_assist AUTHORIZATION dealer_assist; "
        "CREATE TABLE dealer_assist.hands AS TABLE hands",
        "an index left behind": "SELECT 1; UPDATE pg_index SET indisready = false "
        "WHERE indexrelid = 'hands_pkey'::regclass",
        "statistics": "ANALYZE",
        "packing": "VACUUM FULL",
        "an extension": "CREATE EXTENSION pg_stat_statements",
    }
    assert on_postgres.unnoticed(edits) == {"statistics", "packing", "an extension"}


def test_row_security_and_a_collation_on_postgres_are_named(on_postgres):
    script = (
        "ALTER TABLE drafts ENABLE ROW LEVEL SECURITY;"
        'ALTER TABLE hands ALTER player TYPE text COLLATE "und-x-icu"'
    )
    assert [fault.message for fault in on_postgres.faults_after(script)] == [
        "the database's column hands.player has been altered",
        "the database's table drafts has been altered",
    ]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (
            """UPDATE shifts SET gaming_day = CAST('"' || gaming_day || '"' AS BLOB)""",
            "table shifts: gaming_day is of the wrong type in 2 rows",
        ),
        (
            """UPDATE shifts SET state = CAST(replace(state, '"number":1,', '"number":1.0,')
            AS BLOB)""",
            "read table shifts, number 1: its state is not what the entries give",
        ),
        (
            redefined("staff", "role TEXT", "role TEXT COLLATE NOCASE"),
            "the database's table staff has been altered",
        ),
        (
            "UPDATE drafts SET round = 7",
            "the half-entered cards of round 7 are kept, and no such round is open",
        ),
        ("INSERT INTO seal VALUES (x'ff')", "the seal is not a checkpoint of the whole ledger"),
    ],
)
def test_an_edit_is_named(on_sqlite, script, message):
    assert on_sqlite.faults_after(script)[0].message == message


def test_upkeep_and_another_layout_of_the_same_schema_are_no_fault(on_sqlite):
    relaid = redefined("hands", "\n\tround INTEGER", ' "round"  INTEGER')
    assert on_sqlite.faults_after(f"ANALYZE; VACUUM; {relaid}") == []
    with closing(sqlite3.connect(on_sqlite.folder / DATABASE_FILE)) as database:
        assert database.execute(
            """SELECT 1 FROM sqlite_master WHERE sql LIKE '%"round"  I%'"""
        ).fetchall()
