"""PostgreSQL's append-only triggers, and the rights of a role that cannot remove them."""

from sqlalchemy import Connection, inspect, text

_REFUSE = "RAISE integrity_constraint_violation USING MESSAGE = 'the ledger is append-only';"
FUNCTIONS = {
    "ledger_refuse": f"BEGIN {_REFUSE} END",
    # The table is named by its id, so that a temporary one of the same name cannot stand in.
    "ledger_require_next": (
        "DECLARE due bigint; BEGIN "
        "EXECUTE 'SELECT coalesce(max(position) + 1, 0) FROM ' || TG_RELID::regclass INTO due; "
        f"IF NEW.position IS DISTINCT FROM due THEN {_REFUSE} END IF; RETURN NEW; END"
    ),
}
_TRIGGERS = {
    "ledger_no_update": ("UPDATE", "STATEMENT", "ledger_refuse"),
    "ledger_no_delete": ("DELETE", "STATEMENT", "ledger_refuse"),
    "ledger_no_truncate": ("TRUNCATE", "STATEMENT", "ledger_refuse"),
    "ledger_append_only": ("INSERT", "ROW", "ledger_require_next"),
}
_ALWAYS = "A"
_FOUND = text(
    """SELECT tgname AS name, relname AS table_name, tgenabled::text AS enabled, prosrc AS source,
        pg_get_triggerdef(pg_trigger.oid, true) AS definition
    FROM pg_trigger
    JOIN pg_class ON pg_class.oid = tgrelid
    JOIN pg_proc ON pg_proc.oid = tgfoid
    WHERE NOT tgisinternal AND pg_table_is_visible(tgrelid)"""
)
_NARROW_RIGHTS = {
    "alembic_version": "SELECT",
    "ledger_entries": "SELECT, INSERT",
    "seal": "SELECT, INSERT",
}


def _definition(name: str) -> str:
    operation, level, function = _TRIGGERS[name]
    return (
        f"CREATE TRIGGER {name} BEFORE {operation} ON ledger_entries "
        f"FOR EACH {level} EXECUTE FUNCTION {function}()"
    )


def right_triggers() -> dict[str, str]:
    return {
        name: f"{_ALWAYS} {_definition(name)} {FUNCTIONS[function]}"
        for name, (_, _, function) in _TRIGGERS.items()
    }


def found_triggers(connection: Connection) -> dict[str, str]:
    """The triggers in the database. A disabled one counts as missing."""
    rows = connection.execute(_FOUND)
    return {
        row.name: f"{row.enabled} {row.definition} {row.source}"
        for row in rows
        if row.enabled != "D"
    }


def install_triggers(connection: Connection) -> None:
    """Replace all existing triggers with ours. Only the tables' owner may do this."""
    run, quote = connection.exec_driver_sql, connection.dialect.identifier_preparer.quote_identifier
    for found in connection.execute(_FOUND).all():
        run(f"DROP TRIGGER {quote(found.name)} ON {quote(found.table_name)}")
    for name, source in FUNCTIONS.items():
        run(f"CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $${source}$$")
    for name in _TRIGGERS:
        run(_definition(name))
        # Otherwise a session that calls itself a replica skips the trigger.
        run(f"ALTER TABLE ledger_entries ENABLE ALWAYS TRIGGER {name}")


def grant_server_rights(connection: Connection, role: str) -> None:
    run, quote = connection.exec_driver_sql, connection.dialect.identifier_preparer.quote_identifier
    for table in inspect(connection).get_table_names():
        rights = _NARROW_RIGHTS.get(table, "SELECT, INSERT, UPDATE, DELETE")
        run(f"REVOKE ALL ON {quote(table)} FROM {quote(role)}")
        run(f"GRANT {rights} ON {quote(table)} TO {quote(role)}")


def can_remove_triggers(connection: Connection, role: str) -> bool:
    """Whether the role owns the ledger's table, is a member of its owner, or is a superuser."""
    query = (
        "SELECT pg_has_role(:role, relowner, 'MEMBER') FROM pg_class "
        "WHERE oid = 'ledger_entries'::regclass"
    )
    return bool(connection.scalar(text(query), {"role": role}))
