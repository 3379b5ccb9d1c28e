"""The casino's state, as the rules of events read and change it.

It is held in memory here. The repository loads it from the read tables, and saves it to them.
"""

from collections.abc import Iterator
from datetime import date
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from dealer_assist.errors import Code, RefusalError, or_not_found, quoted, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.shifts.state import Shift
from dealer_assist.floor.tables.state import TableState
from dealer_assist.rules.games import Game


class Person(Struct, frozen=True):
    username: str
    name: str
    role: ev.Role
    active: bool
    password_entry: int = 0
    """The index of the entry that last set the password, or put it on record."""
    is_bound: bool = False
    """Whether the ledger holds a digest of the password's hash. The first release wrote none."""
    has_one_time_password: bool = False
    earlier_roles: tuple[ev.Role, ...] = ()

    def has_been(self, role: ev.Role) -> bool:
        return role is self.role or role in self.earlier_roles

    def check_own_password(self) -> None:
        """The admin has seen a one-time password, so it proves nobody's word."""
        if self.has_one_time_password:
            message = f"{self.name} must first choose a password, on the sign-in page"
            raise RefusalError(Code.ONE_TIME_PASSWORD, message)


class Counters(Struct):
    controls: int = 1
    """The version of the controls in force."""
    last_round: int = 0
    last_shift: int = 0
    last_slip: int = 0
    last_finding: int = 0


class CasinoState:
    """A `find_` method gives None for what does not exist. The plain methods refuse."""

    def __init__(self, formats: Formats) -> None:
        self.formats = formats
        self._people: dict[str, Person] = {}
        self._games: dict[str, Game] = {}
        self._tables: dict[int, TableState] = {}
        self._shifts: dict[int, Shift] = {}
        self._shift_roles: dict[tuple[int, str], ev.Role] = {}
        self._disputes: list[Entry[ev.DisputeEvent]] = []
        self._findings: list[Entry[ev.FindingRaised]] = []
        self._month_ends: list[Entry[ev.MonthEndEvent]] = []
        self._player_amendments: dict[int, list[ev.PlayerAmended]] = {}
        self._teaching: list[Entry[ev.Event]] = []

    @cached_property
    def counters(self) -> Counters:
        return Counters()

    @cached_property
    def settings(self) -> ev.CasinoSettings | None:
        """The latest on record. The first release recorded none."""
        return None

    def is_on(self, switch: str) -> bool:
        """`switch` names a field of `CasinoSettings`."""
        return self.settings is not None and bool(getattr(self.settings, switch))

    def people(self) -> list[Person]:
        return list(self._people.values())

    def tables(self) -> list[TableState]:
        return list(self._tables.values())

    def games(self) -> list[Game]:
        """Every rule version, oldest first."""
        return list(self._games.values())

    def shifts_on(self, first_day: date, last_day: date) -> list[Shift]:
        """By their numbers. Both gaming days are included."""
        first, last = first_day.isoformat(), last_day.isoformat()
        return [shift for shift in self._shifts.values() if first <= shift.gaming_day <= last]

    def month_end_entries(self) -> list[Entry[ev.MonthEndEvent]]:
        """Oldest first. They are so few that a month's state is worked out from them."""
        return self._month_ends

    def save_month_end_entry(self, entry: Entry[ev.MonthEndEvent]) -> None:
        self._month_ends.append(entry)

    def finding_entries(self) -> list[Entry[ev.FindingRaised]]:
        """By their numbers."""
        return self._findings

    def save_finding_entry(self, entry: Entry[ev.FindingRaised]) -> None:
        self._findings.append(entry)

    def dispute_entries(self) -> list[Entry[ev.DisputeEvent]]:
        """Oldest first."""
        return self._disputes

    def save_dispute_entry(self, entry: Entry[ev.DisputeEvent]) -> None:
        self._disputes.append(entry)

    def find_entry(self, index: int) -> Entry[ev.Event] | None:
        """Each subclass reads it back from its ledger."""
        raise NotImplementedError

    def player_amendments(self, shift: int) -> list[ev.PlayerAmended]:
        """Oldest first."""
        return self._player_amendments.get(shift, [])

    def save_player_amendment(self, amendment: ev.PlayerAmended) -> None:
        self._player_amendments.setdefault(amendment.shift, []).append(amendment)

    def find_person(self, username: str) -> Person | None:
        return self._people.get(username)

    def find_game(self, digest: str) -> Game | None:
        return self._games.get(digest)

    def find_table(self, table_id: int) -> TableState | None:
        return self._tables.get(table_id)

    def find_shift(self, number: int) -> Shift | None:
        return self._shifts.get(number)

    def find_round(self, number: int) -> RoundRecord | None:
        """Rounds are too many for memory, so each subclass reads them back from its entries."""
        raise NotImplementedError

    def table_entries(
        self, settled: Entry[ev.RoundSettled], backwards: bool = False
    ) -> Iterator[Entry[ev.Event]]:
        """What happened at a table after a settlement, or before it, the nearest first.

        Of a round's own entries only its settlement or void is among them.
        """
        raise NotImplementedError

    def teaching_entries(self) -> list[Entry[ev.Event]]:
        """Each teaching of the card reader, and each undoing of one, oldest first."""
        return self._teaching

    def shift_of(self, round_: int) -> int:
        return self.round(round_).bets.data.shift

    def advance(self, **counters: int) -> None:
        self.counters = replace(self.counters, **counters)

    def save_person(self, person: Person) -> None:
        self._people[person.username] = person

    def role_in_shift(self, shift: int, username: str) -> ev.Role | None:
        """None for someone who has had no part in it."""
        return self._shift_roles.get((shift, username))

    def save_role_in_shift(self, shift: int, person: Person) -> None:
        self._shift_roles[shift, person.username] = person.role

    def save_game(self, adoption: Entry[ev.RulesAdopted]) -> None:
        self._games.setdefault(adoption.data.digest, adoption.data.rules)

    def save_table(self, table: TableState) -> None:
        self._tables[table.id] = table

    def save_shift(self, shift: Shift) -> None:
        self._shifts[shift.number] = shift

    def save_teaching(self, entry: Entry[ev.Event]) -> None:
        self._teaching.append(entry)

    def earlier_entry(self, index: int) -> Entry[ev.Event]:
        return or_not_found(self.find_entry(index), f"there is no entry {index}")

    def person(self, username: str) -> Person:
        return or_not_found(
            self.find_person(username), f"nobody has the username {quoted(username)}"
        )

    def game(self, digest: str) -> Game:
        return or_not_found(
            self.find_game(digest), f"the rules {quoted(digest)} were never adopted"
        )

    def table(self, table_id: int) -> TableState:
        return or_not_found(self.find_table(table_id), f"there is no table {table_id}")

    def shift(self, number: int) -> Shift:
        return or_not_found(self.find_shift(number), f"there is no shift {number}")

    def round(self, number: int) -> RoundRecord:
        return or_not_found(self.find_round(number), f"there is no round {number}")

    def person_in_role(self, username: str, role: ev.Role) -> Person:
        person = self.person(username)
        if not person.active or person.role is not role:
            raise RefusalError(Code.WRONG_ROLE, f"{person.name} cannot act as {role.label}")
        person.check_own_password()
        return person

    def dealers_table(self, username: str, table_id: int) -> TableState:
        table = self.table(table_id)
        if table.dealer != username:
            raise RefusalError(Code.NOT_YOUR_TABLE, f"the dealer at that table is not {username}")
        return table

    def check_signing_dealer(self, table_id: int, username: str) -> None:
        """The table's own dealer signs for its chips. While it has none, any dealer may."""
        self.person_in_role(username, ev.Role.DEALER)
        dealer = self.table(table_id).dealer
        message = f"the dealer at that table is {dealer}"
        require(dealer in (None, username), Code.WRONG_DEALER, message)
