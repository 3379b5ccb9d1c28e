"""Keeping the read tables in step with the entries, and making them again from the entries."""

import logging
from collections.abc import Callable, Iterable
from functools import cache

import msgspec
from sqlalchemy import Connection, select

from dealer_assist.canonical import digest_of
from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor import schema
from dealer_assist.floor.admin.rules import neutral_formats
from dealer_assist.floor.entries import Entry, decode_as, decode_entry
from dealer_assist.floor.registry import EXCEPTION_LABELS, apply, exception_code
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.rows import write_rows
from dealer_assist.floor.schema import pins, waiting_requests
from dealer_assist.floor.shifts.state import Shift
from dealer_assist.floor.staff.bindings import write_sign_in_rows
from dealer_assist.floor.state import Counters
from dealer_assist.floor.tables.state import TableState
from dealer_assist.ledger import postgres_guards, store
from dealer_assist.ledger.database import Database, scratch_database
from dealer_assist.ledger.merkle import leaf_hash
from dealer_assist.ledger.trouble import is_machine_trouble

_MEANING = 2
"""Raise this when the same entries would give other rows. A change of fields is noticed anyway."""

_WORKING = (
    *(store.entries, schema.drafts, schema.seal),
    *(schema.credentials, schema.sign_ins, schema.wrong_passwords),
    *(pins, waiting_requests),
)
READ_TABLES = tuple(table for table in store.metadata.sorted_tables if table not in _WORKING)

_log = logging.getLogger(__name__)


@cache
def read_version() -> str:
    """Names the way in which this release fills the read tables."""
    _, saved_types = msgspec.json.schema_components((TableState, Shift))
    fields = sorted(sorted(each.get("properties", ())) for each in saved_types.values())
    columns = [str(column) for table in READ_TABLES for column in table.columns]
    return f"{_MEANING}-{digest_of([fields, columns, sorted(EXCEPTION_LABELS)])[:12]}"


def project(repo: Repository, entry: Entry[ev.Event]) -> None:
    connection, event = repo.connection, entry.data
    if entry.index == 0:
        first_row = {"read_version": read_version(), **msgspec.structs.asdict(Counters())}
        connection.execute(schema.counters.insert(), first_row)
    _write_journal(repo, entry)
    if isinstance(event, ev.RoundEvent):
        write_rows(connection, repo.table(event.table), entry)
    write_sign_in_rows(connection, entry)
    apply(repo, entry)


def _write_journal(repo: Repository, entry: Entry[ev.Event]) -> None:
    """Before the entry is applied, so that a round's end is still filed under that round."""
    event, code = entry.data, exception_code(entry)
    if code is None and isinstance(event, ev.BetsLocked | ev.RoundSettled):
        return
    row = {"entry": entry.index, "type": entry.type, "time": entry.time, "exception": code}
    if isinstance(event, ev.ShiftEvent):
        row |= {"table_id": repo.shift(event.shift).table_id, "shift": event.shift}
    elif isinstance(event, ev.DisputeEvent):
        row["round"] = event.round
    elif isinstance(event, ev.TableEvent):
        row["table_id"] = event.table
        if table := repo.find_table(event.table):
            row["shift"] = getattr(event, "shift", table.shift)
            row["round"] = getattr(event, "round", table.open_round and table.open_round.round)
    repo.connection.execute(schema.journal.insert(), row)


def project_all(source: Connection, target: Connection, progress: Callable[[int], None]) -> None:
    """Fill the empty read tables of `target` from the entries of `source`."""
    position = 0
    try:
        founded = decode_as(ev.CasinoFounded, store.body_at(source, 0) or b"").data
        repo = Repository(target, neutral_formats(founded))
        for position, stored in enumerate(store.scan(source)):
            is_intact = stored.subtrees.startswith(leaf_hash(stored.body))
            if stored.position != position or not is_intact:
                raise ValueError("it is missing or has been changed")
            project(repo, decode_entry(stored.body))
            progress(position + 1)
    # An entry that no control admitted can break a projection in any way.
    except Exception as error:
        if is_machine_trouble(error):
            raise
        cause = getattr(error, "orig", error)
        message = f"the read tables cannot be made past entry {position}: {cause}"
        raise RefusalError(Code.BAD_LEDGER, message) from None


def upgrade_read_tables(database: Database) -> bool:
    """Make them again if another release filled them. Returns whether it did."""
    with database.reading() as connection:
        if _are_current(connection):
            return False
    with database.writing() as connection:
        # Another server may have done it while this one waited for the lock.
        if not _are_current(connection):
            _log.warning("%s: making the read tables again for this release", database.name)
            _empty(connection)
            project_all(connection, connection, lambda done: None)
    return True


def rebuild_from_entries(database: Database, progress: Callable[[int, int], None]) -> int:
    """Replace the read tables, all or nothing. Returns the number of entries."""
    with database.writing() as connection:
        if not database.is_postgres:
            _remake_read_tables_and_triggers(connection)
        elif store.triggers(connection) == postgres_guards.right_triggers():
            _empty(connection)
        else:
            # The server's role may change no schema.
            message = "the triggers have been changed; the database's owner must first put them"
            raise RefusalError(Code.CONFLICT, f"{message} back with `dealer-assist migrate`")
        size = store.ledger_size(connection)
        project_all(connection, connection, lambda done: progress(done, size))
    return size


def _are_current(connection: Connection) -> bool:
    return read_version() in connection.scalars(select(schema.counters.c.read_version)).all()


def _empty(connection: Connection) -> None:
    for table in READ_TABLES:
        connection.execute(table.delete())


def _remake_read_tables_and_triggers(connection: Connection) -> None:
    with scratch_database() as scratch, scratch.reading() as pristine:
        wanted = store.definitions(pristine)
    names = {table.name for table in READ_TABLES}

    def remade(found: Iterable[store.Definition]) -> list[store.Definition]:
        """All but the other tables, whose rows the entries cannot give back."""
        return [each for each in found if each.kind != "table" or each.table in names]

    for found in reversed(remade(store.definitions(connection))):
        name = connection.dialect.identifier_preparer.quote_identifier(found.name)
        connection.exec_driver_sql(f"DROP {found.kind} IF EXISTS {name}")
    for definition in remade(wanted):
        connection.exec_driver_sql(definition.sql)
