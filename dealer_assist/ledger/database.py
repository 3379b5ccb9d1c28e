"""Transactions on either database, and what their failures mean to a dealer."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, cast

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy import URL, Connection
from sqlalchemy.exc import DatabaseError, DBAPIError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from dealer_assist.errors import Code, RefusalError
from dealer_assist.ledger import postgres, sqlite, store

# A request may wait twice, and must be refused before the terminal's 10-second timeout.
_WAIT_SECONDS = 4
_INSUFFICIENT_PRIVILEGE, _READ_ONLY = "42501", "25006"
# PostgreSQL gives this code to a write that fails on a quota or a size limit.
_INTERNAL_ERROR = "XX000"
_CAUSES = {
    "53100": "the database's disk is full",
    "55P03": "the database is busy",
    _READ_ONLY: "the database is read-only",
}

_log = logging.getLogger(__name__)


class Deadlines(NamedTuple):
    """The seconds for which PostgreSQL may leave a statement unanswered."""

    writing: float
    reading: float


FOR_LONG_WORK = Deadlines(writing=600, reading=600)
FOR_REQUESTS = Deadlines(writing=_WAIT_SECONDS + 1, reading=8)


class Database:
    def __init__(self, place: Path | URL) -> None:
        """`place` is a SQLite file or a PostgreSQL URL."""
        self.is_postgres = isinstance(place, URL)
        self.deadlines = FOR_LONG_WORK
        if isinstance(place, URL):
            self.name = postgres.name_of(place)
            self._writer, self._readers = postgres.engines(place, _WAIT_SECONDS)
        else:
            self.name = str(place)
            self._writer, self._readers = sqlite.engines(place, _WAIT_SECONDS)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction under the write lock. It commits on leaving, unless something raised."""
        has_lock = committing = False
        try:
            with self._locked() as connection:
                has_lock = True
                yield connection
                committing = True
        except PoolTimeoutError as error:
            _log.warning("%s: another request is keeping the write lock", self.name)
            raise _try_again("perhaps not recorded (the database is busy)") from error
        except DBAPIError as error:
            if not _is_transient(error):
                raise
            if _sqlstate(error) == _READ_ONLY:
                # A session stays read-only after its database has stopped being so.
                self._writer.dispose()
            # A commit whose answer or sync failed may have got through. Without the lock, so may
            # an earlier try of this request. The request's id makes a retry safe either way.
            in_doubt = not has_lock or error.connection_invalidated
            in_doubt |= committing and sqlite.may_have_committed(error.orig)
            verdict = "perhaps not recorded" if in_doubt else "not recorded"
            raise _try_again(f"{verdict} ({self._cause(error)})") from error

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A snapshot that writers neither block nor change."""
        try:
            with self._snapshot() as connection:
                yield connection
        except DBAPIError as error:
            # From SQLite the same errors mean a damaged file, which no retry will mend.
            if self.is_postgres and _is_transient(error):
                # Nothing is said of recording, since a request also reads after it has committed.
                raise _try_again(self._cause(error)) from error
            raise

    def migrate(self) -> None:
        """Changes nothing, and needs no rights, if the schema is up to date."""
        config = Config()
        scripts = str(files("dealer_assist.migrations"))
        config.set_main_option("script_location", scripts.replace("%", "%%"))
        try:
            # Without the write lock, so that opening a casino keeps no dealer waiting.
            with self._snapshot() as connection:
                revision = MigrationContext.configure(connection).get_current_revision()
            if revision == ScriptDirectory.from_config(config).get_current_head():
                return
            with self._locked() as connection:
                if self.is_postgres:
                    postgres.check_encoding(connection)
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
        except CommandError as error:
            message = f"{self.name} was made by a later release ({error})"
            raise RefusalError(Code.BAD_FILE, message) from None
        except DatabaseError as error:
            message = f"{self.name}: {first_line(error)}"
            if _sqlstate(error) == _INSUFFICIENT_PRIVILEGE:
                message += "; the database's owner must run `dealer-assist migrate`"
            elif sqlite.is_damage(error.orig):
                message += "; it is damaged, so put a backup back with `dealer-assist restore`"
            raise RefusalError(Code.BAD_FILE, message) from None

    def close(self) -> None:
        self._readers.dispose()
        self._writer.dispose()

    @contextmanager
    def _locked(self) -> Iterator[Connection]:
        with self._writer.begin() as connection:
            if self.is_postgres:
                postgres.allow_silence(connection, self.deadlines.writing)
            connection.exec_driver_sql((postgres if self.is_postgres else sqlite).TAKE_WRITE_LOCK)
            yield connection

    @contextmanager
    def _snapshot(self) -> Iterator[Connection]:
        with self._readers.begin() as connection:
            if self.is_postgres:
                postgres.allow_silence(connection, self.deadlines.reading)
            else:
                connection.exec_driver_sql("BEGIN")
            yield connection

    def _cause(self, error: DBAPIError) -> str:
        _log.warning("%s: %s", self.name, first_line(error))
        # PostgreSQL's messages name hosts, roles and files, so only the log gets them.
        state = _sqlstate(error)
        if error.connection_invalidated or (self.is_postgres and not state):
            return "the database is out of reach"
        return _CAUSES.get(state, "the database has a fault") if state else first_line(error)


def first_line(error: DBAPIError) -> str:
    """The error without the statements and rows that PostgreSQL quotes after it."""
    return str(error.orig).partition("\n")[0]


def is_lost_connection(error: Exception) -> bool:
    return isinstance(error, DBAPIError) and error.connection_invalidated


def _is_transient(error: DBAPIError) -> bool:
    failed = isinstance(error, OperationalError) or _sqlstate(error) in (
        _INTERNAL_ERROR,
        _READ_ONLY,
    )
    return failed or error.connection_invalidated


def _sqlstate(error: DBAPIError) -> str | None:
    return getattr(error.orig, "sqlstate", None)


def _try_again(what_happened: str) -> RefusalError:
    return RefusalError(Code.NOT_RECORDED, f"{what_happened}; try again")


@contextmanager
def scratch_database() -> Iterator[Database]:
    """An empty database, as the migrations make it, that is thrown away afterwards."""
    with TemporaryDirectory() as folder, closing(Database(Path(folder, "scratch"))) as database:
        database.migrate()
        yield database


def copy_snapshot(snapshot: Connection, file: Path) -> None:
    """Write exactly what a reading connection sees to a new file that only its owner can read."""
    file.touch(mode=0o600, exist_ok=False)
    if store.is_postgres(snapshot):
        with closing(Database(file)) as target:
            target.migrate()
            with target.writing() as empty:
                copy_rows(snapshot, empty)
        return
    source = cast(sqlite3.Connection, snapshot.connection.driver_connection)
    try:
        with closing(sqlite3.connect(file)) as copy:
            source.backup(copy)
    except sqlite3.Error as error:
        message = f"the database could not be copied: {error}; see that there is room, and retry"
        raise RefusalError(Code.BAD_FILE, message) from None


def copy_rows(source: Connection, target: Connection) -> None:
    """Copy every table into an empty database, which may be of the other kind."""
    for table in store.metadata.sorted_tables:
        query = table.select().order_by(*table.primary_key).execution_options(yield_per=1000)
        try:
            for batch in source.execute(query).partitions():
                target.execute(table.insert(), [row._asdict() for row in batch])
        except DBAPIError as error:
            if _is_transient(error):
                raise
            message = f"{table.name} cannot be copied ({first_line(error)})"
            raise RefusalError(Code.BAD_FILE, f"{message}; run `dealer-assist verify`") from None


def is_in_use(place: Path | URL) -> bool:
    if isinstance(place, URL):
        # An unreachable database counts as unused: that is the usual reason to restore.
        with suppress(RefusalError), closing(Database(place)) as old, old.reading() as connection:
            return postgres.has_other_users(connection)
        return False
    # Under WAL even an idle connection keeps a lock that an exclusive one cannot pass.
    with closing(sqlite3.connect(place, timeout=0, isolation_level=None)) as probe:
        try:
            probe.execute("PRAGMA locking_mode=EXCLUSIVE")
            probe.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


def file_damage(connection: Connection) -> list[str]:
    """What SQLite finds wrong with its own file, such as an index that hides rows."""
    if store.is_postgres(connection):
        return []
    found = connection.exec_driver_sql("PRAGMA integrity_check(10)").scalars()
    return [line for line in found if line != "ok"]
