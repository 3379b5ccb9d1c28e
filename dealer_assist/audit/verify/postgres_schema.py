"""PostgreSQL's schema as a server's role sees it, and as it should be.

That role can make no second schema to compare with, so the right one is worked out from
`floor/schema.py`.
"""

from collections.abc import Iterator

from sqlalchemy import Column, Connection, MetaData, String, Table, UniqueConstraint, text

from dealer_assist.ledger import postgres_guards, store

_Part = tuple[tuple[str, str], object]

_ALEMBIC = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))
# All that a name without a schema can reach, save what extensions bring. PostgreSQL's own objects
# have ids below 16384.
_FOUND = text(
    """WITH searched AS (SELECT oid FROM pg_namespace WHERE nspname = ANY (current_schemas(false))),
    extended AS (SELECT objid FROM pg_depend WHERE deptype = 'e'),
    relations AS (
        SELECT * FROM pg_class
        WHERE relnamespace IN (TABLE searched) AND pg_table_is_visible(oid) AND oid >= 16384
            AND relkind NOT IN ('i', 'I') AND (relname = ANY (:ours) OR oid NOT IN (TABLE extended))
    )
    SELECT CASE WHEN relkind IN ('v', 'm') THEN 'view' ELSE 'table' END, relname::text,
        concat_ws(' ', relkind, relpersistence, CASE WHEN relrowsecurity THEN 'row security' END,
            (SELECT 'inheritance' FROM pg_inherits WHERE r.oid IN (inhrelid, inhparent) LIMIT 1))
    FROM relations r
    UNION ALL
    SELECT 'column', relname || '.' || attname,
        concat_ws(' ',
            upper(replace(format_type(atttypid, atttypmod), 'character varying', 'varchar')
                COLLATE "C"),
            (SELECT 'COLLATE ' || oid::regcollation FROM pg_collation
                WHERE oid = attcollation AND oid <> 'pg_catalog.default'::regcollation),
            CASE WHEN attnotnull THEN 'NOT NULL' END,
            CASE WHEN atthasdef OR attidentity <> '' THEN 'DEFAULT' END)
    FROM relations r JOIN pg_attribute ON attrelid = r.oid
    WHERE attnum > 0 AND NOT attisdropped AND relname = ANY (:ours)
    UNION ALL
    SELECT 'constraint', pg_get_constraintdef(c.oid) || ' on ' || relname, ''
    FROM relations r JOIN pg_constraint c ON conrelid = r.oid WHERE contype <> 'n'
    UNION ALL
    SELECT 'index', indexrelid::regclass::text,
        concat_ws(' ', pg_get_indexdef(indexrelid, 0, true),
            CASE WHEN NOT (indisvalid AND indisready AND indislive) THEN 'invalid' END)
    FROM relations r JOIN pg_index ON indrelid = r.oid
    WHERE NOT (indisvalid AND indisready AND indislive)
        OR indexrelid NOT IN (SELECT conindid FROM pg_constraint)
    UNION ALL
    SELECT 'rule', rulename || ' on ' || relname, ''
    FROM relations r JOIN pg_rewrite ON ev_class = r.oid WHERE rulename <> '_RETURN'
    UNION ALL
    SELECT 'policy', polname || ' on ' || relname, ''
    FROM relations r JOIN pg_policy ON polrelid = r.oid
    UNION ALL
    SELECT 'function', oid::regprocedure::text,
        concat_ws(' ', CASE WHEN prosecdef THEN 'security definer' END, proconfig)
    FROM pg_proc
    WHERE pronamespace IN (TABLE searched) AND oid >= 16384 AND oid NOT IN (TABLE extended)
    UNION ALL
    SELECT 'operator', oid::regoperator::text, '' FROM pg_operator
    WHERE oprnamespace IN (TABLE searched) AND oid >= 16384 AND oid NOT IN (TABLE extended)"""
)


def found_parts(connection: Connection) -> dict[tuple[str, str], object]:
    rows = connection.execute(_FOUND, {"ours": [table.name for table in _tables()]})
    parts = {(kind, _unquoted(name)): _unquoted(definition) for kind, name, definition in rows}
    return parts | _triggers(postgres_guards.found_triggers(connection))


def right_parts(connection: Connection) -> dict[tuple[str, str], object]:
    parts = dict(part for table in _tables() for part in _parts_of(table, connection))
    parts |= {("function", f"{name}()"): "" for name in postgres_guards.FUNCTIONS}
    return parts | _triggers(postgres_guards.right_triggers())


def _tables() -> list[Table]:
    return [*store.metadata.sorted_tables, _ALEMBIC]


def _triggers(definitions: dict[str, str]) -> dict[tuple[str, str], object]:
    return {("trigger", name): definition for name, definition in definitions.items()}


def _parts_of(table: Table, connection: Connection) -> Iterator[_Part]:
    # An ordinary table, and a permanent one.
    yield ("table", table.name), "r p"
    for column in table.columns:
        kind = _unquoted(column.type.compile(connection.dialect))
        yield ("column", str(column)), kind + ("" if column.nullable else " NOT NULL")
    keys = [each for each in table.constraints if isinstance(each, UniqueConstraint)]
    for kind, key in [("PRIMARY KEY", table.primary_key), *(("UNIQUE", each) for each in keys)]:
        if columns := ", ".join(key.columns.keys()):
            yield ("constraint", f"{kind} ({columns}) on {table.name}"), ""
    for index in table.indexes:
        create = "CREATE UNIQUE INDEX" if index.unique else "CREATE INDEX"
        columns = ", ".join(index.columns.keys())
        definition = f"{create} {index.name} ON {table.name} USING btree ({columns})"
        yield ("index", str(index.name)), definition


def _unquoted(sql: str) -> str:
    """PostgreSQL quotes a name that is a keyword, and its keywords change between versions."""
    return sql.replace('"', "")
