"""Statements that run for every card or every entry."""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any, cast

from sqlalchemy import Connection, Delete, Insert, Select, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

Row = tuple[Any, ...]

_SQLITE = sqlite.dialect(paramstyle="named")


class Prepared:
    """Compiled once, and handed straight to SQLite, which runs a look-up by key several times
    faster than SQLAlchemy can dispatch it. So column types convert nothing: a Boolean is 0 or 1.
    """

    def __init__(self, statement: Select[*Row] | Insert | Update | Delete, *written: str) -> None:
        """An insert or update sets the `written` columns, or else all, from values so named."""
        self._statement = statement
        compiled = statement.compile(dialect=_SQLITE, column_keys=written or None)
        self._sql = str(compiled)
        self._constants = {
            name: bind.value for name, bind in compiled.binds.items() if not bind.required
        }

    def rows(self, connection: Connection, **values: object) -> Sequence[Row]:
        if connection.dialect.name != "sqlite":
            return [tuple(row) for row in connection.execute(self._statement, values)]
        return run_on_sqlite(connection, self._sql, **self._constants, **values)

    def value(self, connection: Connection, **values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(connection, **values)
        return rows[0][0] if rows else None

    def write(self, connection: Connection, *rows: Mapping[str, object]) -> int:
        """Returns the number of rows changed."""
        if connection.dialect.name != "sqlite":
            return connection.execute(self._statement, rows).rowcount
        try:
            return _driver_of(connection).executemany(self._sql, rows).rowcount
        except sqlite3.Error as error:
            raise _as_sqlalchemy_would(error) from error


def run_on_sqlite(connection: Connection, sql: str, /, **values: object) -> list[Row]:
    try:
        return _driver_of(connection).execute(sql, values).fetchall()
    except sqlite3.Error as error:
        raise _as_sqlalchemy_would(error) from error


def _driver_of(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.dbapi_connection)


def _as_sqlalchemy_would(error: sqlite3.Error) -> Exception:
    return DBAPIError.instance(None, None, error, sqlite3.Error)
