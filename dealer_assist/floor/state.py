"""The casino's state, as the rules of events read and change it.

The repository keeps it in the read tables, and the verifier keeps it in memory.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from msgspec import Struct

from dealer_assist.errors import Code, RefusalError, quoted, require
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


class Counters(Struct):
    controls: int = 1
    """The version of the controls in force."""
    last_round: int = 0
    last_shift: int = 0
    last_slip: int = 0


class CasinoState(ABC):
    """A `find_` method gives None for what does not exist. The plain methods refuse."""

    formats: Formats

    @property
    @abstractmethod
    def counters(self) -> Counters: ...
    @abstractmethod
    def people(self) -> Iterable[Person]: ...
    @abstractmethod
    def tables(self) -> Iterable[TableState]: ...
    @abstractmethod
    def find_person(self, username: str) -> Person | None: ...
    @abstractmethod
    def find_game(self, digest: str) -> Game | None: ...
    @abstractmethod
    def find_table(self, table_id: int) -> TableState | None: ...
    @abstractmethod
    def find_shift(self, number: int) -> Shift | None: ...
    @abstractmethod
    def find_round(self, number: int) -> RoundRecord | None: ...
    @abstractmethod
    def advance(self, **counters: int) -> None: ...
    @abstractmethod
    def save_person(self, person: Person) -> None: ...
    @abstractmethod
    def save_game(self, adoption: Entry[ev.RulesAdopted]) -> None: ...
    @abstractmethod
    def save_table(self, table: TableState) -> None: ...
    @abstractmethod
    def save_shift(self, shift: Shift) -> None: ...

    def person(self, username: str) -> Person:
        if (person := self.find_person(username)) is None:
            raise RefusalError(Code.NOT_FOUND, f"nobody has the username {quoted(username)}")
        return person

    def game(self, digest: str) -> Game:
        if (game := self.find_game(digest)) is None:
            raise RefusalError(Code.NOT_FOUND, f"the rules {quoted(digest)} were never adopted")
        return game

    def table(self, table_id: int) -> TableState:
        if (table := self.find_table(table_id)) is None:
            raise RefusalError(Code.NOT_FOUND, f"there is no table {table_id}")
        return table

    def shift(self, number: int) -> Shift:
        if (shift := self.find_shift(number)) is None:
            raise RefusalError(Code.NOT_FOUND, f"there is no shift {number}")
        return shift

    def round(self, number: int) -> RoundRecord:
        if (record := self.find_round(number)) is None:
            raise RefusalError(Code.NOT_FOUND, f"there is no round {number}")
        return record

    def person_in_role(self, username: str, role: ev.Role) -> Person:
        person = self.person(username)
        if not person.active or person.role is not role:
            raise RefusalError(Code.WRONG_ROLE, f"{person.name} cannot act as {role.label}")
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
