"""The casino's state in memory, as the entries replayed so far leave it."""

import sqlite3
from collections.abc import Callable, Iterator

from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry, decode_entry
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.state import CasinoState

# Stands in when the founding entry is unusable, so that the rest can still be checked.
_UNKNOWN_CASINO = ev.CasinoFounded("", "XXX", 2, "en_GB", "UTC", demo=False)


class ReplayedCasino(CasinoState):
    def __init__(self, fetch: Callable[[int], bytes]) -> None:
        """`fetch` gives the bytes of an earlier entry again, by its place."""
        super().__init__(Formats(_UNKNOWN_CASINO))
        self._fetch = fetch
        # A correction may name any earlier round. A database with no name spills to a temporary
        # file, so memory does not grow with the number of rounds.
        self._places = sqlite3.connect("")
        self._places.executescript(
            "CREATE TABLE entries (entry INTEGER PRIMARY KEY, place);"
            "CREATE TABLE rounds (round, place, PRIMARY KEY (round, place)) WITHOUT ROWID;"
            "CREATE TABLE tables (id, entry, place, PRIMARY KEY (id, entry, place)) WITHOUT ROWID"
        )

    def remember(self, place: int, entry: Entry[ev.Event]) -> None:
        event = entry.data
        self._places.execute("INSERT OR IGNORE INTO entries VALUES (?, ?)", (entry.index, place))
        if isinstance(event, ev.RoundEvent):
            self._places.execute("INSERT INTO rounds VALUES (?, ?)", (event.round, place))
        if isinstance(event, ev.TableEvent) and (
            isinstance(event, ev.RoundSettled | ev.RoundVoided)
            or not isinstance(event, ev.RoundEvent)
        ):
            row = (event.table, entry.index, place)
            self._places.execute("INSERT INTO tables VALUES (?, ?, ?)", row)

    def close(self) -> None:
        self._places.close()

    def find_entry(self, index: int) -> Entry[ev.Event] | None:
        return next(self._entries("SELECT place FROM entries WHERE entry = ?", index), None)

    def find_round(self, number: int) -> RoundRecord | None:
        return RoundRecord.of(self._entries("SELECT place FROM rounds WHERE round = ?", number))

    def table_entries(
        self, settled: Entry[ev.RoundSettled], backwards: bool = False
    ) -> Iterator[Entry[ev.Event]]:
        beyond = "entry < ? ORDER BY entry DESC" if backwards else "entry > ? ORDER BY entry"
        query = f"SELECT place FROM tables WHERE id = ? AND {beyond}"
        return self._entries(query, settled.data.table, settled.index)

    def _entries(self, query: str, *values: int) -> Iterator[Entry[ev.Event]]:
        places = self._places.execute(query, values)
        return (decode_entry(self._fetch(place)) for (place,) in places)
