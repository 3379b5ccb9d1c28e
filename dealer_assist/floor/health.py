"""Finding out whether the database would record a hand."""

from time import monotonic

from dealer_assist.floor.schema import counters
from dealer_assist.ledger.database import Database

_GOOD_FOR_SECONDS = 2
"""Anyone may ask, and must not keep the write lock from the tables by asking often."""


class WriteProbe:
    def __init__(self, database: Database) -> None:
        self._database, self._good_until = database, 0.0

    def check(self) -> None:
        """Commits a write that changes nothing, and refuses as any other write would."""
        if monotonic() < self._good_until:
            return
        with self._database.writing() as connection:
            # There and back, since SQLite does not write a row that stays the same.
            for step in (1, -1):
                connection.execute(counters.update().values(last_slip=counters.c.last_slip + step))
        self._good_until = monotonic() + _GOOD_FOR_SECONDS
