"""Telling trouble on a machine from something wrong with what a database holds."""

import sqlite3

from sqlalchemy.exc import DBAPIError, StatementError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

_SQLITE_TROUBLES = {
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_NOLFS, sqlite3.SQLITE_NOMEM),
    *(sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM, sqlite3.SQLITE_READONLY),
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL),
    sqlite3.SQLITE_INTERRUPT,
}
# By SQLSTATE: the connection, the transaction, signing in, a conflict, resources, a lock, an
# operator, the system, an old snapshot, and a write that failed on a quota.
_POSTGRES_TROUBLES = ("08", "25", "28", "40", "53", "55P03", "57", "58", "72", "XX000")


def is_machine_trouble(error: BaseException) -> bool:
    """Whether the error comes of disk, memory, limits or a connection, whatever the data is."""
    if isinstance(error, StatementError) and error.orig:
        if isinstance(error, DBAPIError) and error.connection_invalidated:
            return True
        error = error.orig
    if isinstance(error, sqlite3.Error):
        # The low byte is the primary code. Text that cannot be decoded has no code.
        return getattr(error, "sqlite_errorcode", 0) & 0xFF in _SQLITE_TROUBLES
    if hasattr(error, "sqlstate"):
        # psycopg gives no state to what fails on the client's side.
        return error.sqlstate is None or error.sqlstate.startswith(_POSTGRES_TROUBLES)
    return isinstance(error, OSError | MemoryError | ImportError | PoolTimeoutError)
