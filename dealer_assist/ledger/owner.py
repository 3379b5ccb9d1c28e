"""What only the owner of a PostgreSQL database may do."""

from contextlib import closing

from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError

from dealer_assist.errors import Code, RefusalError
from dealer_assist.ledger import postgres_guards as guards
from dealer_assist.ledger.database import Database, first_line


def prepare(owner: URL, server_role: str) -> list[str]:
    """Migrate, repair the triggers and grant rights. Returns the triggers that were wrong."""
    with closing(Database(owner)) as database:
        database.migrate()
        try:
            with database.writing() as connection:
                if guards.can_remove_triggers(connection, server_role):
                    message = f"{server_role} could take the ledger's guards off, as their owner or"
                    raise RefusalError(
                        Code.BAD_SETTING, f"{message} a superuser; name another role"
                    )
                changed = (
                    guards.found_triggers(connection).items() ^ guards.right_triggers().items()
                )
                if changed:
                    guards.install_triggers(connection)
                guards.grant_server_rights(connection, server_role)
        except DBAPIError as error:
            raise RefusalError(Code.BAD_SETTING, f"{database.name}: {first_line(error)}") from None
    return sorted({name for name, _ in changed})
