"""Comparing the read tables, which reports rely on, with what the entries give."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from sqlalchemy import Connection, LargeBinary, Table, select

from dealer_assist.audit.verify.edge_tallies import check_edge_tallies
from dealer_assist.audit.verify.findings import Findings
from dealer_assist.errors import RefusalError, quoted
from dealer_assist.floor.read_tables import READ_TABLES, project_all
from dealer_assist.floor.schema import edge_tallies, rounds

Row = dict[str, Any]

_MOST_ROWS_LISTED = 50


def compare_read_tables(
    findings: Findings, live: Connection, rebuilt: Connection, progress: Callable[[int], None]
) -> None:
    """`rebuilt` is an empty database, in which the tables are made again."""
    try:
        project_all(live, rebuilt, progress)
    except RefusalError as refusal:
        findings.blame(None, refusal)
        return
    faults_before = len(findings.faults)
    for table in (each for each in READ_TABLES if each is not edge_tallies):
        about, count = f"read table {table.name}", 0
        # On PostgreSQL a failed query would otherwise fail all that follow it.
        with findings.reading("read-table", about), live.begin_nested():
            for count, (row, fault) in enumerate(_differences(table, live, rebuilt), 1):
                if count <= _MOST_ROWS_LISTED:
                    key = ", ".join(f"{key.name} {row[key.name]}" for key in table.primary_key)
                    entry = _entry_to_blame(rebuilt, table, row)
                    findings.fault("read-table", entry, f"{about}, {key}: {fault}")
        if count > _MOST_ROWS_LISTED:
            message = f"{about}: {count - _MOST_ROWS_LISTED} more rows differ"
            findings.fault("read-table", None, message)
    # The tallies' rounds are found through the other tables.
    if len(findings.faults) == faults_before:
        check_edge_tallies(findings, live)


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
        if _keys_sorted(found[name]) != _keys_sorted(value)
    )


def _keys_sorted(value: object) -> object:
    """Saved states are JSON, in which the order of keys means nothing. 1, 1.0 and true differ."""
    if not isinstance(value, bytes):
        return value
    try:
        return repr(json.loads(value.decode(), object_pairs_hook=_sorted_pairs))
    except (ValueError, RecursionError):
        return value


def _sorted_pairs(pairs: list[tuple[str, object]]) -> tuple[tuple[str, object], ...]:
    """Not a dict, which would hide a key that is given twice."""
    return tuple(sorted(pairs, key=lambda pair: pair[0]))


def _entry_to_blame(rebuilt: Connection, table: Table, row: Row) -> int | None:
    if table.name == "hands":
        ending = select(rounds.c.end_entry).where(rounds.c.number == row["round"])
        row = {"entry": rebuilt.scalar(ending)}
    named = (row.get(column) for column in ("entry", "end_entry", "bets_entry", "closed_entry"))
    return next((index for index in named if isinstance(index, int)), None)
