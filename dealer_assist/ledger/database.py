"""Connections and transactions, set up so that a commit is durable and writers take turns."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DatabaseError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from dealer_assist.errors import RefusalError

_WAIT_SECONDS = 10


class Database:
    def __init__(self, file: Path) -> None:
        self._file = file
        # One writing connection, and the write lock taken at BEGIN: with a deferred lock two
        # appends can be built on the same head.
        self._writer = _engine(file, "BEGIN IMMEDIATE", "synchronous=FULL", pool_size=1, extra=0)
        self._readers = _engine(file, "BEGIN", "query_only=ON", pool_size=8, extra=-1)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction under the write lock. It commits on leaving, unless something raised."""
        try:
            with self._writer.begin() as connection:
                yield connection
        except (OperationalError, PoolTimeoutError) as error:
            cause = getattr(error, "orig", "the database is busy")
            raise RefusalError("not-recorded", f"not recorded ({cause}); try again") from error

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A snapshot that writers neither block nor change."""
        with self._readers.begin() as connection:
            yield connection

    def migrate(self) -> None:
        config = Config()
        scripts = str(files("dealer_assist.migrations"))
        config.set_main_option("script_location", scripts.replace("%", "%%"))
        try:
            with self._writer.begin() as connection:
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
        except CommandError as error:
            message = f"{self._file} was made by a later release ({error})"
            raise RefusalError("bad-file", message) from None
        except DatabaseError as error:
            raise RefusalError("bad-file", f"{self._file}: {error.orig}") from None

    def close(self) -> None:
        self._readers.dispose()
        self._writer.dispose()


@contextmanager
def scratch_database() -> Iterator[Database]:
    """An empty database, as the migrations make it, that is thrown away afterwards."""
    with TemporaryDirectory() as folder, closing(Database(Path(folder, "scratch"))) as database:
        database.migrate()
        yield database


def copy_snapshot(snapshot: Connection, file: Path) -> None:
    """Write exactly what a reading connection sees to a new file that only its owner can read."""
    file.touch(mode=0o600, exist_ok=False)
    source = cast(sqlite3.Connection, snapshot.connection.driver_connection)
    try:
        with closing(sqlite3.connect(file)) as copy:
            source.backup(copy)
    except sqlite3.Error as error:
        raise RefusalError("bad-file", f"the database could not be copied: {error}") from None


def is_in_use(file: Path) -> bool:
    """Under WAL even an idle connection keeps a lock that an exclusive one cannot pass."""
    with closing(sqlite3.connect(file, timeout=0, isolation_level=None)) as probe:
        try:
            probe.execute("PRAGMA locking_mode=EXCLUSIVE")
            probe.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


def file_damage(connection: Connection) -> list[str]:
    """What SQLite finds wrong with its own file, such as an index that hides rows."""
    found = connection.exec_driver_sql("PRAGMA integrity_check(10)").scalars()
    return [line for line in found if line != "ok"]


def _engine(file: Path, begin: str, pragma: str, pool_size: int, extra: int) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        pool_size=pool_size,
        max_overflow=extra,
        pool_timeout=_WAIT_SECONDS,
        # The driver's own transaction handling is off, so that BEGIN is ours to word.
        connect_args={"timeout": _WAIT_SECONDS, "isolation_level": None},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: Any) -> None:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine
