"""What the controls need to know of a casino: from the read tables, or from a replay."""

from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct

from dealer_assist.errors import RefusalError, quoted
from dealer_assist.floor.model.events import Role
from dealer_assist.floor.model.formats import Formats
from dealer_assist.floor.model.shift import Shift
from dealer_assist.floor.model.table_state import TableState
from dealer_assist.rules.games import Game


class Person(Struct, frozen=True):
    username: str
    name: str
    role: Role
    active: bool


class Standing(Protocol):
    @property
    def formats(self) -> Formats: ...
    def person(self, username: str) -> Person | None: ...
    def people(self) -> Iterable[Person]: ...
    def table(self, table_id: int) -> TableState | None: ...
    def tables(self) -> Iterable[TableState]: ...
    def game(self, digest: str) -> Game | None: ...
    def last_round(self) -> int: ...
    def last_shift(self) -> int: ...
    def last_slip(self) -> int: ...
    def shift(self, number: int) -> Shift | None: ...
    def save_table(self, table: TableState) -> None: ...
    def save_shift(self, shift: Shift) -> None: ...


def known_person(casino: Standing, username: str) -> Person:
    if (person := casino.person(username)) is None:
        raise RefusalError("not-found", f"nobody has the username {quoted(username)}")
    return person


def known_table(casino: Standing, table_id: int) -> TableState:
    if (table := casino.table(table_id)) is None:
        raise RefusalError("not-found", f"there is no table {table_id}")
    return table


def known_shift(casino: Standing, number: int) -> Shift:
    if (shift := casino.shift(number)) is None:
        raise RefusalError("not-found", f"there is no shift {number}")
    return shift


def check_role(casino: Standing, username: str, role: Role) -> Person:
    person = known_person(casino, username)
    if not person.active or person.role is not role:
        raise RefusalError("wrong-role", f"{person.name} cannot act as {role.label}")
    return person


def adopted_game(casino: Standing, digest: str) -> Game:
    if (game := casino.game(digest)) is None:
        raise RefusalError("not-found", f"the rules {quoted(digest)} were never adopted")
    return game


def dealers_table(casino: Standing, username: str, table_id: int) -> TableState:
    table = known_table(casino, table_id)
    if table.dealer != username:
        raise RefusalError("not-your-table", f"the dealer at that table is not {username}")
    return table
