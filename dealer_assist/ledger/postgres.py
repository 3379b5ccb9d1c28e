"""Connecting to PostgreSQL. No message made here repeats a URL, which may hold a password."""

from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError

from dealer_assist.errors import Code, RefusalError, quoted

_APPLICATION = "dealer-assist"
_SILENCE_SECONDS = 4
"""For connecting, and for the test of an idle connection. A request may meet one of each."""
TAKE_WRITE_LOCK = (
    # Advisory locks belong to one database, so any constant will do.
    f"SELECT pg_advisory_xact_lock({int.from_bytes(b'ledger')}), "
    # Only `remote_apply` is stricter than `on`, and an admin may choose it at any time.
    "CASE WHEN current_setting('synchronous_commit') <> 'remote_apply' "
    "THEN set_config('synchronous_commit', 'on', true) END"
)
_WRITING = (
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
    """The URL without its password or its query, which may also hold a password."""
    return str(URL.create("postgresql", url.username, None, url.host, url.port, url.database))


def engines(url: URL, wait_seconds: int) -> tuple[Engine, Engine]:
    """The engine for writing, which has one connection, and the engine for reading."""
    if find_spec("psycopg") is None:
        message = "PostgreSQL needs psycopg: install Dealer Assist with its `postgres` extra, "
        raise RefusalError(Code.MISSING_EXTRA, message + "as in `pip install '.[postgres]'`")
    _check_options(url)
    return (
        # Under REPEATABLE READ a writer would miss what was committed while it awaited the lock.
        _engine(url, wait_seconds, "READ COMMITTED", _WRITING, pool_size=1, max_overflow=0),
        _engine(url, wait_seconds, "REPEATABLE READ", _READING, pool_size=8, max_overflow=-1),
    )


def allow_silence(connection: Connection, seconds: float) -> None:
    """How long each statement may go unanswered, until the connection is given back."""
    driver: Any = connection.connection.driver_connection
    driver.patience = seconds


def check_encoding(connection: Connection) -> None:
    if (encoding := connection.scalar(text("SHOW server_encoding"))) != "UTF8":
        message = f"the database is in {encoding}, which cannot hold every name; make it in UTF8"
        raise RefusalError(Code.BAD_SETTING, message)


def has_other_users(connection: Connection) -> bool:
    return bool(connection.scalar(_OTHER_USERS, {"name": _APPLICATION}))


def _check_options(url: URL) -> None:
    """SQLAlchemy and psycopg would take some unknown options as arguments of their own."""
    from psycopg.pq import Conninfo

    known = {option.keyword.decode() for option in Conninfo.get_defaults()}
    for name, values in url.normalized_query.items():
        problem = None
        if name not in known:
            problem = "is not one of PostgreSQL's"
        elif len(values) > 1 and name != "host":
            problem = "is given twice"
        if problem:
            message = f"the database URL's option {quoted(name)} {problem}"
            raise RefusalError(Code.BAD_SETTING, message)
    try:
        dialect: Any = url.set(drivername="postgresql+psycopg").get_dialect()
        dialect().create_connect_args(url)
    except ArgumentError:
        message = "the database URL needs one port for each host, and each port must be a number"
        raise RefusalError(Code.BAD_SETTING, message) from None


def _engine(
    url: URL, wait_seconds: int, isolation: str, settings: tuple[str, ...], **pool: int
) -> Engine:
    from dealer_assist.ledger.postgres_deadlines import ImpatientConnection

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

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: Any, _record: Any, arguments: Any, options: Any) -> ImpatientConnection:
        connection = ImpatientConnection.connect(*arguments, **options)
        connection.patience = _SILENCE_SECONDS
        return connection

    @event.listens_for(engine, "checkin")
    def expect_a_quick_ping(connection: Any, _record: Any) -> None:
        if connection:
            connection.patience = _SILENCE_SECONDS

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: Any) -> None:
        connection.execute("; ".join((f"SET lock_timeout = '{wait_seconds}s'", *settings)))
        connection.commit()

    return engine
