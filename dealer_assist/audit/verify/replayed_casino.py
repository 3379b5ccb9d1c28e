"""The casino's state in memory, as the entries replayed so far leave it."""

import sqlite3
from collections.abc import Callable

from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry, decode_entry
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.state import CasinoState

# Stands in when the founding entry is unusable, so that the rest can still be checked.
_UNKNOWN_CASINO = ev.CasinoFounded("", "XXX", 2, "en", "UTC", demo=False)


class ReplayedCasino(CasinoState):
    def __init__(self, fetch: Callable[[int], bytes]) -> None:
        """`fetch` gives the bytes of an earlier entry again, by its place."""
        super().__init__(Formats(_UNKNOWN_CASINO))
        self._fetch = fetch
        # A correction may name any earlier round. A database with no name spills to a temporary
        # file, so memory does not grow with the number of rounds.
        self._places = sqlite3.connect("")
        self._places.execute(
            "CREATE TABLE places (round, place, PRIMARY KEY (round, place)) WITHOUT ROWID"
        )

    def remember(self, place: int, entry: Entry[ev.Event]) -> None:
        if isinstance(entry.data, ev.RoundEvent):
            self._places.execute("INSERT INTO places VALUES (?, ?)", (entry.data.round, place))

    def close(self) -> None:
        self._places.close()

    def find_round(self, number: int) -> RoundRecord | None:
        query = "SELECT place FROM places WHERE round = ? ORDER BY place"
        places = self._places.execute(query, (number,))
        return RoundRecord.of([decode_entry(self._fetch(place)) for (place,) in places])
