"""The casino as it stands in one transaction."""

import msgspec
from sqlalchemy import Connection, bindparam, func, select

from dealer_assist.floor import schema
from dealer_assist.floor.model.entries import E, Entry, decode_as
from dealer_assist.floor.model.events import Role, RulesAdopted
from dealer_assist.floor.model.formats import Formats
from dealer_assist.floor.model.shift import Shift
from dealer_assist.floor.model.standing import Person
from dealer_assist.floor.model.table_state import TableState
from dealer_assist.ledger.prepared import Prepared
from dealer_assist.ledger.store import body_at
from dealer_assist.rules.games import Game

MAX_NUMBER = 2**31 - 1
"""No table, shift or round has a larger number, and the database takes none."""

_PEOPLE = select(schema.staff).order_by(schema.staff.c.username)
_PERSON = Prepared(_PEOPLE.where(schema.staff.c.username == bindparam("username")))
_TABLES = select(schema.gaming_tables.c.state).order_by(schema.gaming_tables.c.id)
_TABLE = Prepared(_TABLES.where(schema.gaming_tables.c.id == bindparam("id")))
_DEALERS_TABLE = _TABLES.where(schema.gaming_tables.c.dealer == bindparam("username"))
_SAVE_TABLE = Prepared(
    schema.gaming_tables.update().where(schema.gaming_tables.c.id == bindparam("table_id")),
    "dealer",
    "state",
)
_ADOPTIONS = select(schema.rule_versions.c.entry).order_by(schema.rule_versions.c.entry)
_ADOPTION = Prepared(_ADOPTIONS.where(schema.rule_versions.c.digest == bindparam("digest")))
_LAST_ROUND = Prepared(select(func.max(schema.rounds.c.number)))
_LAST_SHIFT = Prepared(select(func.max(schema.shifts.c.number)))
_LAST_SLIP = Prepared(select(func.max(schema.slips.c.number)))
_SHIFT = select(schema.shifts.c.state).where(schema.shifts.c.number == bindparam("number"))

decode_shift = msgspec.json.Decoder(Shift).decode
_decode_state = msgspec.json.Decoder(TableState).decode
# A digest names one set of rules for ever, in any casino, and a house way is slow to decode.
_rules_by_digest: dict[str, Game] = {}


class View:
    def __init__(self, connection: Connection, formats: Formats) -> None:
        self.connection = connection
        self.formats = formats
        self._people: dict[str, Person] = {}
        self._tables: dict[int, TableState] = {}
        self._adopted: set[str] = set()

    def forget_people(self) -> None:
        self._people.clear()

    def person(self, username: str) -> Person | None:
        if username not in self._people:
            for row in _PERSON.rows(self.connection, username=username):
                self._people[username] = _person(*row)
        return self._people.get(username)

    def people(self) -> list[Person]:
        return [_person(*row) for row in self.connection.execute(_PEOPLE)]

    def table(self, table_id: int) -> TableState | None:
        if table_id not in self._tables and 0 < table_id <= MAX_NUMBER:
            state = _TABLE.value(self.connection, id=table_id)
            if state is not None:
                self._tables[table_id] = _decode_state(state)
        return self._tables.get(table_id)

    def tables(self) -> list[TableState]:
        return [_decode_state(state) for state in self.connection.scalars(_TABLES)]

    def table_of(self, username: str) -> TableState | None:
        """The table at which this person is dealing."""
        state = self.connection.scalar(_DEALERS_TABLE, {"username": username})
        return None if state is None else _decode_state(state)

    def save_table(self, table: TableState) -> None:
        row = {"dealer": table.dealer, "state": msgspec.json.encode(table)}
        if table.id in self._tables:
            _SAVE_TABLE.write(self.connection, row | {"table_id": table.id})
        else:
            self.connection.execute(schema.gaming_tables.insert(), row | {"id": table.id})
        self._tables[table.id] = table

    def shift(self, number: int) -> Shift | None:
        if not 0 < number <= MAX_NUMBER:
            return None
        state = self.connection.scalar(_SHIFT, {"number": number})
        return None if state is None else decode_shift(state)

    def save_shift(self, shift: Shift) -> None:
        shifts = schema.shifts
        row = {
            "table_id": shift.table_id,
            "gaming_day": shift.gaming_day,
            "stage": shift.stage,
            "closed_entry": shift.closed and shift.closed.entry,
            "state": msgspec.json.encode(shift),
        }
        update = shifts.update().where(shifts.c.number == shift.number)
        if not self.connection.execute(update, row).rowcount:
            self.connection.execute(shifts.insert(), row | {"number": shift.number})

    def game(self, digest: str) -> Game | None:
        if digest not in self._adopted:
            index = _ADOPTION.value(self.connection, digest=digest)
            if index is None:
                return None
            if digest not in _rules_by_digest:
                _rules_by_digest[digest] = self.entry(RulesAdopted, index).data.rules
            self._adopted.add(digest)
        return _rules_by_digest[digest]

    def adoptions(self) -> list[Entry[RulesAdopted]]:
        """Every rule version, oldest first."""
        return [self.entry(RulesAdopted, index) for index in self.connection.scalars(_ADOPTIONS)]

    def last_round(self) -> int:
        return int(_LAST_ROUND.value(self.connection) or 0)

    def last_shift(self) -> int:
        return int(_LAST_SHIFT.value(self.connection) or 0)

    def last_slip(self) -> int:
        return int(_LAST_SLIP.value(self.connection) or 0)

    def entry(self, event_type: type[E], index: int) -> Entry[E]:
        return decode_as(event_type, body_at(self.connection, index) or b"")


def _person(username: str, name: str, role: str, active: int) -> Person:
    return Person(username, name, Role(role), bool(active))
