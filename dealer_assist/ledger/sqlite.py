"""Reaching a SQLite file, so that a commit is durable and writers take turns."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from dealer_assist.ledger.prepared import run_on_sqlite

# The log grows for as long as a report holds its snapshot, and is cut back to this afterwards.
_LOG_BYTES = 16 * 1024 * 1024


class Connections:
    def __init__(self, file: Path, wait_seconds: int) -> None:
        self.name, self._wait_seconds = str(file), wait_seconds
        writing = ("synchronous=FULL", f"journal_size_limit={_LOG_BYTES}")
        self._writer = _engine(file, wait_seconds, *writing)
        self._readers = _engine(file, wait_seconds, "query_only=ON")
        self._turn = Lock()
        # Kept between transactions: going to the pool would add a third to an append's time.
        self._writing: Connection | None = None

    @contextmanager
    def locked(self) -> Iterator[Connection]:
        if not self._turn.acquire(timeout=self._wait_seconds):
            raise PoolTimeoutError
        try:
            self._writing = self._writing or self._writer.connect()
            with self._writing.begin():
                # With a deferred lock, two appends can be built on the same head.
                run_on_sqlite(self._writing, "BEGIN IMMEDIATE")
                yield self._writing
        except BaseException:
            self._return_to_pool()
            raise
        finally:
            self._turn.release()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        with self._readers.begin() as connection:
            run_on_sqlite(connection, "BEGIN")
            yield connection

    def close(self) -> None:
        with self._turn:
            self._return_to_pool()
        self._readers.dispose()
        self._writer.dispose()

    def _return_to_pool(self) -> None:
        """The pool rolls back whatever a failed commit has left."""
        connection, self._writing = self._writing, None
        if connection:
            connection.close()


def _engine(file: Path, wait_seconds: int, *pragmas: str) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        pool_size=8,
        max_overflow=-1,
        # The connection last used has the warmest cache.
        pool_use_lifo=True,
        hide_parameters=True,
        # The driver's own transaction handling is off, so that BEGIN is ours to word.
        connect_args={"timeout": wait_seconds, "isolation_level": None},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: Any) -> None:
        for pragma in ("journal_mode=WAL", *pragmas):
            connection.execute(f"PRAGMA {pragma}")

    return engine
