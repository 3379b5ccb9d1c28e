"""Reaching a SQLite file, so that a commit is durable and writers take turns."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event

# The log grows for as long as a report holds its snapshot, and is cut back to this afterwards.
_LOG_BYTES = 16 * 1024 * 1024


class Connections:
    def __init__(self, file: Path, wait_seconds: int) -> None:
        self.name = str(file)
        writing = ("synchronous=FULL", f"journal_size_limit={_LOG_BYTES}")
        self._writer = _engine(file, wait_seconds, writing, pool_size=1, max_overflow=0)
        self._readers = _engine(
            file, wait_seconds, ("query_only=ON",), pool_size=8, max_overflow=-1
        )

    @contextmanager
    def locked(self) -> Iterator[Connection]:
        with self._writer.begin() as connection:
            # With a deferred lock, two appends can be built on the same head.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        with self._readers.begin() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    def close(self) -> None:
        self._readers.dispose()
        self._writer.dispose()


def _engine(file: Path, wait_seconds: int, pragmas: tuple[str, ...], **pool: int) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        pool_timeout=wait_seconds,
        hide_parameters=True,
        # The driver's own transaction handling is off, so that this module sends BEGIN itself.
        connect_args={"timeout": wait_seconds, "isolation_level": None},
        **pool,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: Any) -> None:
        for pragma in ("journal_mode=WAL", *pragmas):
            connection.execute(f"PRAGMA {pragma}")

    return engine
