import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import rfc8785
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from dealer_assist.floor.events import Role
from dealer_assist.floor.staff.commands import AddStaff, add_staff
from dealer_assist.ledger import store
from dealer_assist.ledger.database import Database
from dealer_assist.ledger.merkle import Tree
from tests.support.evidence import play_an_evening, run_sql
from tests.support.floor import PASSWORD

COPY = "SELECT {position}, x'00', subtrees, {request}, 0, '' FROM ledger_entries WHERE position = 0"
NEXT = "(SELECT max(position) + 1 FROM ledger_entries)"


def everything(floor):
    with floor.casino.reading() as repo:
        return list(store.scan(repo.connection))


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE ledger_entries SET body = x'00' WHERE position = 1",
        "DELETE FROM ledger_entries WHERE position = 1",
        "DELETE FROM ledger_entries",
        "REPLACE INTO ledger_entries " + COPY.format(position=1, request="'new'"),
        "REPLACE INTO ledger_entries " + COPY.format(position=NEXT, request="request_id"),
        "REPLACE INTO ledger_entries " + COPY.format(position="NULL", request="request_id"),
        f"INSERT INTO ledger_entries {COPY.format(position=1, request='1')} "
        "ON CONFLICT DO UPDATE SET body = x'00'",
        "INSERT INTO ledger_entries " + COPY.format(position=f"{NEXT} + 1", request="'new'"),
    ],
)
@pytest.mark.parametrize("database", [None], ids=["sqlite"])
def test_sqlite_itself_refuses_all_but_appending(floor, statement):
    before = everything(floor)
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        run_sql(floor.casino.folder, statement)
    assert everything(floor) == before


def test_the_migrations_give_the_schema_that_queries_assume_with_its_guards(place):
    with closing(Database(place)) as database:
        database.migrate()
        with database.reading() as connection:
            assert compare_metadata(MigrationContext.configure(connection), store.metadata) == []
            truncate = {"ledger_no_truncate"} if database.is_postgres else set()
            assert set(store.triggers(connection)) == store.GUARDS | truncate


def test_a_reader_keeps_one_snapshot(floor):
    with floor.casino.reading() as repo:
        size = store.ledger_size(repo.connection)
        floor.add_table()
        assert (store.ledger_size(repo.connection), repo.tables()) == (size, [])


def test_every_entry_is_rfc_8785(floor):
    name = 'Łucja "\\/" \u2028 é\u0301 😀 </b>'
    floor.do(add_staff, AddStaff("lucja", name, Role.DEALER, PASSWORD), "admin")
    play_an_evening(floor)
    bodies = [stored.body for stored in everything(floor)]
    assert bodies == [rfc8785.dumps(json.loads(body)) for body in bodies]


def test_appends_from_several_connections_make_one_gapless_tree(place):
    def append(writer):
        with closing(Database(place)) as database:
            for count in range(20):
                with database.writing() as connection:
                    appender = store.Appender(connection, f"{writer}-{count}", "")
                    appender.append(str(appender.next_index).encode())

    with closing(Database(place)) as database:
        database.migrate()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(append, range(4)))
        with database.reading() as connection:
            found = [(stored.body, stored.subtrees) for stored in store.scan(connection)]
    tree, bodies = Tree(), [str(index).encode() for index in range(80)]
    assert found == [(body, tree.append(body)) for body in bodies]
