"""Comparing a database's tables, indexes, triggers and the like with what the migrations make."""

import re

from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Integer,
    LargeBinary,
    func,
    select,
)

from dealer_assist.audit.verify import postgres_schema
from dealer_assist.audit.verify.findings import Findings
from dealer_assist.ledger import store

Parts = dict[tuple[str, str], object]
"""The definition of each part of a schema, by its kind and name."""

# ANALYZE makes these tables, and they change only how fast a query is.
_STATISTICS = re.compile(r"CREATE TABLE sqlite_stat[14]\([a-z,]+\)")


def check_schema(findings: Findings, live: Connection, pristine: Connection) -> None:
    """`pristine` is an SQLite database that the migrations have just made."""
    if store.is_postgres(live):
        found, right = postgres_schema.found_parts(live), postgres_schema.right_parts(live)
    else:
        found, right = _sqlite_parts(live), _sqlite_parts(pristine)
    for part in sorted(found.keys() | right.keys()):
        if found.get(part) != right.get(part):
            kind, name = part
            state = "dropped" if part not in found else "altered" if part in right else "added"
            code = "guard" if kind == "trigger" else "schema"
            findings.fault(code, None, f"the database's {kind} {name} has been {state}")


def _sqlite_parts(connection: Connection) -> Parts:
    return {
        (each.kind, each.name): _clauses(each.sql) if each.kind == "table" else each.sql
        for each in store.definitions(connection)
        if not _STATISTICS.fullmatch(each.sql)
    }


def _clauses(create_table: str) -> list[list[str]]:
    """Without the layout, quoting and order, which differ between versions of SQLAlchemy."""
    head, _, rest = re.sub(r'"([a-z_]+)"', r"\1", create_table).partition("(")
    body, _, tail = rest.rpartition(")")
    clauses = re.split(r",(?![^(]*\))", body)
    return [head.split(), *sorted(clause.split() for clause in clauses), tail.split()]


def check_storage(findings: Findings, live: Connection) -> None:
    """SQLite keeps any value in any column, and a query misses a value of another type."""
    if store.is_postgres(live):
        return
    for table in store.metadata.sorted_tables:
        with findings.reading("schema", f"table {table.name}"):
            counts = live.execute(select(*map(_count_misfits, table.columns))).one()
            for column, count in zip(table.columns, counts, strict=True):
                if count:
                    rows = f"{count:,} row{'s' * (count > 1)}"
                    message = f"table {table.name}: {column.name} is of the wrong type in {rows}"
                    findings.fault("wrong-type", None, message)


def _count_misfits(column: Column[object]) -> ColumnElement[int]:
    if isinstance(column.type, Boolean):
        return func.count().filter(func.quote(column).not_in(("0", "1", "NULL")))
    is_number, is_bytes = isinstance(column.type, Integer), isinstance(column.type, LargeBinary)
    storage = "integer" if is_number else "blob" if is_bytes else "text"
    return func.count().filter(func.typeof(column).not_in((storage, "null")))
