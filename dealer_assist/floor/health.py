"""Finding out whether the database would record a hand."""

from time import monotonic

from sqlalchemy.exc import DBAPIError

from dealer_assist.errors import RefusalError
from dealer_assist.floor.schema import counters
from dealer_assist.ledger.database import Database

_GOOD_FOR_SECONDS = 2
"""Anyone may ask, and must not keep the write lock from the tables by asking often."""


class DatabaseProbe:
    def __init__(self, database: Database) -> None:
        self._database, self._good_until = database, 0.0

    def can_read(self) -> bool:
        try:
            with self._database.reading() as connection:
                connection.execute(counters.select()).all()
        except (RefusalError, DBAPIError):
            return False
        return True

    def can_write(self) -> bool:
        """Commits a write that changes nothing."""
        if monotonic() < self._good_until:
            return True
        try:
            with self._database.writing() as connection:
                # There and back, since SQLite does not write a row that stays the same.
                for slip in (counters.c.last_slip + 1, counters.c.last_slip - 1):
                    connection.execute(counters.update().values(last_slip=slip))
        except (RefusalError, DBAPIError):
            return False
        self._good_until = monotonic() + _GOOD_FOR_SECONDS
        return True
