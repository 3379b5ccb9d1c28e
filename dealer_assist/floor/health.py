"""Finding out whether the database would record a hand."""

from dealer_assist.floor.casino import Casino
from dealer_assist.floor.schema import counters


def check_can_record(casino: Casino) -> None:
    """Commits a write that changes nothing, and refuses as any other write would."""
    with casino.database.writing() as connection:
        # There and back, since SQLite does not write a row that stays the same.
        for step in (1, -1):
            connection.execute(counters.update().values(last_slip=counters.c.last_slip + step))
