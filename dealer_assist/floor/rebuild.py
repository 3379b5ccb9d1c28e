"""Making the read tables again from the entries alone."""

from collections.abc import Callable, Iterable

from sqlalchemy import Connection

from dealer_assist.errors import RefusalError
from dealer_assist.floor import schema
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.entries import decode_as, decode_entry
from dealer_assist.floor.model.formats import Formats
from dealer_assist.floor.projections import project
from dealer_assist.floor.view import View
from dealer_assist.ledger import postgres_guards, store
from dealer_assist.ledger.database import Database, is_lost_connection, scratch_database
from dealer_assist.ledger.merkle import leaf_hash
from dealer_assist.rules.games import Game

_WORKING = (store.entries, schema.credentials, schema.sign_ins, schema.drafts, schema.seal)
READ_TABLES = tuple(table for table in store.metadata.sorted_tables if table not in _WORKING)


class _Rebuilding(View):
    """Takes its rules from the entries as they pass: a scratch database has no ledger."""

    def __init__(self, connection: Connection, formats: Formats) -> None:
        super().__init__(connection, formats)
        self.rules: dict[str, Game] = {}

    def game(self, digest: str) -> Game | None:
        return self.rules.get(digest)


def project_all(source: Connection, target: Connection, progress: Callable[[int], None]) -> None:
    """Fill the empty read tables of `target` from the entries of `source`."""
    position = 0
    try:
        founded = decode_as(ev.CasinoFounded, store.body_at(source, 0) or b"").data
        view = _Rebuilding(target, Formats(founded))
        for position, stored in enumerate(store.scan(source)):
            if stored.position != position or not stored.subtrees.startswith(
                leaf_hash(stored.body)
            ):
                raise ValueError("it is missing or has been changed")
            entry = decode_entry(stored.body)
            if isinstance(entry.data, ev.RulesAdopted):
                view.rules[entry.data.digest] = entry.data.rules
            project(view, entry)
            progress(position + 1)
    # An entry that no control admitted can break a projection in any way.
    except Exception as error:
        if is_lost_connection(error):
            raise
        cause = getattr(error, "orig", error)
        message = f"the read tables cannot be made past entry {position}: {cause}"
        raise RefusalError("bad-ledger", message) from None


def rebuild_from_entries(database: Database, progress: Callable[[int, int], None]) -> int:
    """Replace the read tables, all or nothing. Returns the number of entries."""
    with database.writing() as connection:
        if database.is_postgres:
            _empty_read_tables(connection)
        else:
            _remake_read_tables_and_triggers(connection)
        size = store.ledger_size(connection)
        project_all(connection, connection, lambda done: progress(done, size))
    return size


def _empty_read_tables(connection: Connection) -> None:
    """The server's role may change no schema, so the triggers are left to their owner."""
    if store.triggers(connection) != postgres_guards.right_triggers():
        message = "the triggers have been changed; the database's owner must first put them back"
        raise RefusalError("conflict", f"{message} with `dealer-assist migrate`")
    for table in READ_TABLES:
        connection.execute(table.delete())


def _remake_read_tables_and_triggers(connection: Connection) -> None:
    with scratch_database() as scratch, scratch.reading() as pristine:
        wanted = store.definitions(pristine)
    names = {table.name for table in READ_TABLES}

    def remade(found: Iterable[store.Definition]) -> list[store.Definition]:
        return [each for each in found if each.kind == "trigger" or each.table in names]

    for found in reversed(remade(store.definitions(connection))):
        name = connection.dialect.identifier_preparer.quote_identifier(found.name)
        connection.exec_driver_sql(f"DROP {found.kind} IF EXISTS {name}")
    for definition in remade(wanted):
        connection.exec_driver_sql(definition.sql)
