"""The casino's state in memory, as the entries replayed so far leave it."""

import sqlite3
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry, decode_entry
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.shifts.state import Shift
from dealer_assist.floor.state import CasinoState, Counters, Person
from dealer_assist.floor.tables.state import TableState
from dealer_assist.rules.games import Game

# Stands in when the founding entry is unusable, so that the rest can still be checked.
_UNKNOWN_CASINO = ev.CasinoFounded("", "XXX", 2, "en", "UTC", demo=False)


class ReplayedCasino(CasinoState):
    def __init__(self, fetch: Callable[[int], bytes]) -> None:
        """`fetch` gives the bytes of an earlier entry again, by its place."""
        self.formats = Formats(_UNKNOWN_CASINO)
        self._fetch = fetch
        self._counters = Counters()
        self._people: dict[str, Person] = {}
        self._tables: dict[int, TableState] = {}
        self._games: dict[str, Game] = {}
        self._shifts: dict[int, Shift] = {}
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

    @property
    def counters(self) -> Counters:
        return self._counters

    def people(self) -> Iterable[Person]:
        return self._people.values()

    def tables(self) -> Iterable[TableState]:
        return self._tables.values()

    def find_person(self, username: str) -> Person | None:
        return self._people.get(username)

    def find_game(self, digest: str) -> Game | None:
        return self._games.get(digest)

    def find_table(self, table_id: int) -> TableState | None:
        return self._tables.get(table_id)

    def find_shift(self, number: int) -> Shift | None:
        return self._shifts.get(number)

    def find_round(self, number: int) -> RoundRecord | None:
        query = "SELECT place FROM places WHERE round = ? ORDER BY place"
        places = self._places.execute(query, (number,))
        return RoundRecord.of([decode_entry(self._fetch(place)) for (place,) in places])

    def advance(self, **counters: int) -> None:
        self._counters = replace(self._counters, **counters)

    def save_person(self, person: Person) -> None:
        self._people[person.username] = person

    def save_game(self, adoption: Entry[ev.RulesAdopted]) -> None:
        self._games.setdefault(adoption.data.digest, adoption.data.rules)

    def save_table(self, table: TableState) -> None:
        self._tables[table.id] = table

    def save_shift(self, shift: Shift) -> None:
        # Nothing may follow a sign-off, so forgetting the shift refuses the same entries.
        if shift.sign_off:
            del self._shifts[shift.number]
        else:
            self._shifts[shift.number] = shift
