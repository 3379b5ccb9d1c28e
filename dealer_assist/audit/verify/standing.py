"""A casino as the entries so far leave it, held in memory for the controls to question."""

from collections.abc import Iterable

from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.changes import apply
from dealer_assist.floor.model.entries import Entry
from dealer_assist.floor.model.formats import Formats
from dealer_assist.floor.model.shift import Shift
from dealer_assist.floor.model.standing import Person, known_person
from dealer_assist.floor.model.table_state import TableState
from dealer_assist.rules.games import Game

# Stands in when the founding entry is unusable, so that the rest can still be checked.
_UNKNOWN_CASINO = ev.CasinoFounded("", "XXX", 2, "en", "UTC", demo=False)
_MAX_CURRENCY_DIGITS = 4


def formats_of(founded: ev.CasinoFounded) -> Formats:
    if not 0 <= founded.currency_digits <= _MAX_CURRENCY_DIGITS:
        raise ValueError(f"no currency has {founded.currency_digits} decimals")
    return Formats(founded)


class ReplayedCasino:
    def __init__(self) -> None:
        self.formats = Formats(_UNKNOWN_CASINO)
        self._people: dict[str, Person] = {}
        self._tables: dict[int, TableState] = {}
        self._games: dict[str, Game] = {}
        self._shifts: dict[int, Shift] = {}
        self._last_round = self._last_shift = self._last_slip = 0

    def take(self, entry: Entry[ev.Event]) -> None:
        match event := entry.data:
            case ev.BetsLocked():
                self._last_round = event.round
            case ev.RoundEvent():
                pass
            case ev.ShiftOpened():
                self._last_shift = event.shift
            case ev.SlipOrdered():
                self._last_slip = event.slip
            case ev.CasinoFounded() if entry.index == 0:
                self.formats = formats_of(event)
            case ev.RulesAdopted():
                self._games.setdefault(event.digest, event.rules)
            case ev.StaffAdded(username, name, role):
                self._people.setdefault(username, Person(username, name, role, active=True))
            case ev.StaffAccessChanged(username, active):
                was = known_person(self, username)
                self._people[username] = Person(username, was.name, was.role, active)
        apply(self, entry)

    def person(self, username: str) -> Person | None:
        return self._people.get(username)

    def people(self) -> Iterable[Person]:
        return self._people.values()

    def table(self, table_id: int) -> TableState | None:
        return self._tables.get(table_id)

    def tables(self) -> Iterable[TableState]:
        return self._tables.values()

    def game(self, digest: str) -> Game | None:
        return self._games.get(digest)

    def last_round(self) -> int:
        return self._last_round

    def last_shift(self) -> int:
        return self._last_shift

    def last_slip(self) -> int:
        return self._last_slip

    def shift(self, number: int) -> Shift | None:
        return self._shifts.get(number)

    def save_table(self, table: TableState) -> None:
        self._tables[table.id] = table

    def save_shift(self, shift: Shift) -> None:
        # Nothing may follow a sign-off, so forgetting the shift refuses the same entries.
        if shift.sign_off:
            del self._shifts[shift.number]
        else:
            self._shifts[shift.number] = shift
