"""Reaching PostgreSQL. No message made here repeats a URL, which may hold a password."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError

from dealer_assist.errors import Code, RefusalError

_APPLICATION = "dealer-assist"
_SILENCE_SECONDS = 5
# Advisory locks belong to one database, so any constant will do.
_WRITE_LOCK = text(f"SELECT pg_advisory_xact_lock({int.from_bytes(b'ledger')})")
_WRITING = (
    "SET synchronous_commit = on",
    # A server that hangs or is cut off while it holds the write lock must not stop the others.
    "SET idle_in_transaction_session_timeout = '30s'",
)
_READING = ("SET default_transaction_read_only = on",)
_OTHER_USERS = text(
    "SELECT count(*) FROM pg_stat_activity "
    "WHERE datname = current_database() AND application_name = :name AND pid <> pg_backend_pid()"
)


def parse_url(typed: str) -> URL:
    try:
        url = make_url(typed.strip())
    except (ArgumentError, ValueError):
        url = None
    # After a second @, the rest of a password would be taken for the host, and be printed as one.
    if (
        url is None
        or url.drivername not in ("postgresql", "postgres", "postgresql+psycopg")
        or not url.database
        or typed.count("@") > 1
    ):
        raise RefusalError(
            Code.BAD_SETTING,
            "a database URL is written postgresql://ROLE:PASSWORD@HOST:PORT/DATABASE, "
            "with %40 for an @ and %25 for a % in the password",
        )
    return url.set(drivername="postgresql")


def name_of(url: URL) -> str:
    """The query is left out too, since a password may stand there."""
    return str(URL.create("postgresql", url.username, None, url.host, url.port, url.database))


class Connections:
    def __init__(self, url: URL, wait_seconds: int) -> None:
        self.name = name_of(url)
        # A snapshot would date from before the wait for the lock, and miss the last holder's work.
        self._writer = _engine(
            url, wait_seconds, "READ COMMITTED", _WRITING, pool_size=1, max_overflow=0
        )
        self._readers = _engine(
            url, wait_seconds, "REPEATABLE READ", _READING, pool_size=8, max_overflow=-1
        )

    @contextmanager
    def locked(self) -> Iterator[Connection]:
        with self._writer.begin() as connection:
            connection.execute(_WRITE_LOCK)
            yield connection

    def snapshot(self) -> AbstractContextManager[Connection]:
        return self._readers.begin()

    def close(self) -> None:
        self._readers.dispose()
        self._writer.dispose()


def check_encoding(connection: Connection) -> None:
    if (encoding := connection.scalar(text("SHOW server_encoding"))) != "UTF8":
        message = f"the database is in {encoding}, which cannot hold every name; make it in UTF8"
        raise RefusalError(Code.BAD_SETTING, message)


def has_other_users(connection: Connection) -> bool:
    return bool(connection.scalar(_OTHER_USERS, {"name": _APPLICATION}))


def _engine(
    url: URL, wait_seconds: int, isolation: str, settings: tuple[str, ...], **pool: int
) -> Engine:
    if find_spec("psycopg") is None:
        message = "PostgreSQL needs psycopg: install Dealer Assist with its `postgres` extra, "
        raise RefusalError(Code.MISSING_EXTRA, message + "as in `pip install '.[postgres]'`")
    engine = create_engine(
        url.set(drivername="postgresql+psycopg"),
        isolation_level=isolation,
        hide_parameters=True,
        # So that connections from before a restart fail no request after it.
        pool_pre_ping=True,
        pool_timeout=wait_seconds,
        connect_args={
            "application_name": _APPLICATION,
            "client_encoding": "utf8",
            "connect_timeout": _SILENCE_SECONDS,
            "keepalives_idle": _SILENCE_SECONDS,
            "tcp_user_timeout": 1000 * _SILENCE_SECONDS,
        },
        **pool,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: Any) -> None:
        connection.execute("; ".join((f"SET lock_timeout = '{wait_seconds}s'", *settings)))
        connection.commit()

    return engine
