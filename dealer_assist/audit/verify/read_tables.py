"""Comparing the read tables, which reports rely on, with what the entries give."""

from collections.abc import Iterator
from typing import Any

import msgspec
from sqlalchemy import Connection, LargeBinary, Table, select
from sqlalchemy.exc import DBAPIError

from dealer_assist.audit.verify.findings import Findings
from dealer_assist.errors import quoted
from dealer_assist.floor.read_tables import READ_TABLES
from dealer_assist.floor.schema import rounds
from dealer_assist.ledger.database import is_lost_connection

Row = dict[str, Any]

_MOST_ROWS_LISTED = 50


def compare_read_tables(findings: Findings, live: Connection, rebuilt: Connection) -> None:
    for table in READ_TABLES:
        about, count = f"read table {table.name}", 0
        try:
            # On PostgreSQL a failed query would otherwise fail all that follow it.
            with live.begin_nested():
                for count, (row, fault) in enumerate(_differences(table, live, rebuilt), 1):
                    if count <= _MOST_ROWS_LISTED:
                        key = ", ".join(f"{key.name} {row[key.name]}" for key in table.primary_key)
                        entry = _entry_to_blame(rebuilt, table, row)
                        findings.fault("read-table", entry, f"{about}, {key}: {fault}")
        except (DBAPIError, TypeError) as error:
            if is_lost_connection(error):
                raise
            cause = getattr(error, "orig", "a key is of the wrong type")
            findings.fault("read-table", None, f"{about} cannot be read: {cause}")
        if count > _MOST_ROWS_LISTED:
            message = f"{about}: {count - _MOST_ROWS_LISTED} more rows differ"
            findings.fault("read-table", None, message)


def _differences(table: Table, live: Connection, rebuilt: Connection) -> Iterator[tuple[Row, str]]:
    """Each row that differs, and how. Both tables are read in key order, a batch at a time."""
    columns = [
        column.cast(LargeBinary).label(column.name)
        if isinstance(column.type, LargeBinary)
        else column
        for column in table.columns
    ]
    query = select(*columns).order_by(*table.primary_key).execution_options(yield_per=1000)

    def key(row: Any) -> list[Any]:
        return [getattr(row, column.name) for column in table.primary_key]

    with live.execute(query) as found_rows, rebuilt.execute(query) as right_rows:
        found, right = found_rows.fetchone(), right_rows.fetchone()
        while found or right:
            if found and right and (found == right or key(found) == key(right)):
                if found != right and (changes := _changes(found._asdict(), right._asdict())):
                    yield right._asdict(), changes
                found, right = found_rows.fetchone(), right_rows.fetchone()
            elif found and (not right or key(found) < key(right)):
                yield found._asdict(), "no entry accounts for this row"
                found = found_rows.fetchone()
            elif right:
                yield right._asdict(), "the row is missing"
                right = right_rows.fetchone()


def _changes(found: Row, right: Row) -> str:
    return "; ".join(
        f"its {name} is not what the entries give"
        if isinstance(value, bytes)
        else f"{name} is {quoted(found[name])}, and the entries give {quoted(value)}"
        for name, value in right.items()
        if _decoded(found[name]) != _decoded(value)
    )


def _decoded(value: object) -> object:
    """Saved states are JSON, in which the order of keys means nothing."""
    try:
        return msgspec.json.decode(value) if isinstance(value, bytes) else value
    except (ValueError, RecursionError):
        return value


def _entry_to_blame(rebuilt: Connection, table: Table, row: Row) -> int | None:
    if table.name == "hands":
        ending = select(rounds.c.end_entry).where(rounds.c.number == row["round"])
        row = {"entry": rebuilt.scalar(ending)}
    named = (row.get(column) for column in ("entry", "end_entry", "bets_entry", "closed_entry"))
    return next((index for index in named if isinstance(index, int)), None)
