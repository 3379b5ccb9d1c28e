"""Connecting to a SQLite file, so that a commit is durable and writers take turns."""

import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event

# The log grows for as long as a report holds its snapshot, and is cut back to this afterwards.
_LOG_BYTES = 16 * 1024 * 1024
# With a deferred lock, two appends can be built on the same head.
TAKE_WRITE_LOCK = "BEGIN IMMEDIATE"


def engines(file: Path, wait_seconds: int) -> tuple[Engine, Engine]:
    """The engine for writing, which has one connection, and the engine for reading."""
    writing = ("synchronous=FULL", f"journal_size_limit={_LOG_BYTES}")
    return (
        _engine(file, wait_seconds, writing, pool_size=1, max_overflow=0),
        _engine(file, wait_seconds, ("query_only=ON",), pool_size=8, max_overflow=-1),
    )


def may_have_committed(error: BaseException | None) -> bool:
    """After a failed write the commit is not in the log. After any other I/O error it may be."""
    name: str = getattr(error, "sqlite_errorname", "")
    return name.startswith("SQLITE_IOERR") and name != "SQLITE_IOERR_WRITE"


def is_damage(error: BaseException | None) -> bool:
    name: str = getattr(error, "sqlite_errorname", "")
    return name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def _engine(file: Path, wait_seconds: int, pragmas: tuple[str, ...], **pool: int) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        pool_timeout=wait_seconds,
        hide_parameters=True,
        # The driver's own transaction handling is off, since `Database` sends BEGIN itself.
        connect_args={"timeout": wait_seconds, "isolation_level": None},
        **pool,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: Any) -> None:
        # On macOS, a sync without `fullfsync` leaves the data in the drive's cache.
        for pragma in ("fullfsync=ON", "journal_mode=WAL", *pragmas):
            connection.execute(f"PRAGMA {pragma}")

    return engine
