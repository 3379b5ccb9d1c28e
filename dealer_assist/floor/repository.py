"""The casino's state in the read tables, as one transaction sees it."""

from collections.abc import Iterator, Mapping
from datetime import date
from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, Table, bindparam, func, select

from dealer_assist.floor import events as ev
from dealer_assist.floor import schema
from dealer_assist.floor.entries import EVENT_TYPES, E, Entry, decode_as, decode_entry
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.rounds.rows import read_round, read_table_entries
from dealer_assist.floor.schema import MAX_NUMBER
from dealer_assist.floor.shifts.state import Shift
from dealer_assist.floor.state import CasinoState, Counters, Person
from dealer_assist.floor.tables.state import TableState
from dealer_assist.ledger.store import body_at, entries
from dealer_assist.rules.games import Game

_COUNTERS = select(*(schema.counters.c[name] for name in Counters.__struct_fields__))
_PEOPLE = select(schema.staff).order_by(schema.staff.c.username)
_PERSON = _PEOPLE.where(schema.staff.c.username == bindparam("username"))
_TABLES = select(schema.gaming_tables.c.state).order_by(schema.gaming_tables.c.id)
_TABLE = _TABLES.where(schema.gaming_tables.c.id == bindparam("id"))
_DEALERS_TABLE = _TABLES.where(schema.gaming_tables.c.dealer == bindparam("username"))
_ADOPTIONS = select(schema.rule_versions.c.entry).order_by(schema.rule_versions.c.entry)
_ADOPTION = _ADOPTIONS.where(schema.rule_versions.c.digest == bindparam("digest"))
_TEACHING = (
    select(schema.journal.c.entry)
    .where(schema.journal.c.type.in_((ev.ReaderTaught.TYPE, ev.TeachingUndone.TYPE)))
    .order_by(schema.journal.c.entry)
)
_LAST_SETTINGS = select(func.max(schema.journal.c.entry)).where(
    (schema.journal.c.type == ev.CasinoFounded.TYPE)
    | (schema.journal.c.type == ev.SettingsChanged.TYPE)
)
_SHIFT = select(schema.shifts.c.state).where(schema.shifts.c.number == bindparam("number"))
_SHIFT_OF_ROUND = select(schema.rounds.c.shift).where(schema.rounds.c.number == bindparam("number"))
_SHIFT_ROLE = select(schema.shift_roles.c.role).where(
    schema.shift_roles.c.shift == bindparam("shift"),
    schema.shift_roles.c.username == bindparam("name"),
)
_ADVANCE = schema.counters.update()

decode_shift = msgspec.json.Decoder(Shift).decode
_decode_table = msgspec.json.Decoder(TableState).decode
# A digest names one set of rules for ever, in any casino, and a house way is slow to decode.
_games_by_digest: dict[str, Game] = {}


class Repository(CasinoState):
    def __init__(self, connection: Connection, formats: Formats) -> None:
        super().__init__(formats)
        self.connection = connection

    @cached_property
    def counters(self) -> Counters:
        return Counters(*self.connection.execute(_COUNTERS).first() or ())

    @cached_property
    def settings(self) -> ev.CasinoSettings | None:
        if index := self.last_settings_entry():
            return self.entry(ev.SettingsChanged, index).data.now
        return self.entry(ev.CasinoFounded, 0).data.settings

    def last_settings_entry(self) -> int | None:
        """The index of the last change, or of the founding. None while there is neither."""
        index: int | None = self.connection.scalar(_LAST_SETTINGS)
        return index

    def advance(self, **counters: int) -> None:
        super().advance(**counters)
        self.connection.execute(_ADVANCE, counters)

    def people(self) -> list[Person]:
        return [_person(*row) for row in self.connection.execute(_PEOPLE)]

    def find_person(self, username: str) -> Person | None:
        if username not in self._people:
            for row in self.connection.execute(_PERSON, {"username": username}):
                self._people[username] = _person(*row)
        return self._people.get(username)

    def save_person(self, person: Person) -> None:
        row = msgspec.structs.asdict(person) | {"role": person.role.value}
        row["earlier_roles"] = " ".join(person.earlier_roles)
        self._save(schema.staff, row.pop("username"), row)
        super().save_person(person)

    def role_in_shift(self, shift: int, username: str) -> ev.Role | None:
        if (shift, username) not in self._shift_roles:
            for role in self.connection.scalars(_SHIFT_ROLE, {"shift": shift, "name": username}):
                self._shift_roles[shift, username] = ev.Role(role)
        return super().role_in_shift(shift, username)

    def save_role_in_shift(self, shift: int, person: Person) -> None:
        row = {"shift": shift, "username": person.username, "role": person.role.value}
        self.connection.execute(schema.shift_roles.insert(), row)
        super().save_role_in_shift(shift, person)

    def tables(self) -> list[TableState]:
        return [_decode_table(state) for state in self.connection.scalars(_TABLES)]

    def find_table(self, table_id: int) -> TableState | None:
        if table_id not in self._tables and 0 < table_id <= MAX_NUMBER:
            for state in self.connection.scalars(_TABLE, {"id": table_id}):
                self._tables[table_id] = _decode_table(state)
        return self._tables.get(table_id)

    def table_of(self, username: str) -> TableState | None:
        """The table at which this person is dealing."""
        state = self.connection.scalar(_DEALERS_TABLE, {"username": username})
        return None if state is None else _decode_table(state)

    def save_table(self, table: TableState) -> None:
        row = {"dealer": table.dealer, "state": msgspec.json.encode(table)}
        self._save(schema.gaming_tables, table.id, row)
        super().save_table(table)

    def find_shift(self, number: int) -> Shift | None:
        if not 0 < number <= MAX_NUMBER:
            return None
        state = self.connection.scalar(_SHIFT, {"number": number})
        return None if state is None else decode_shift(state)

    def save_shift(self, shift: Shift) -> None:
        row = {
            "table_id": shift.table_id,
            "gaming_day": shift.gaming_day,
            "stage": shift.stage,
            "closed_entry": shift.closed and shift.closed.entry,
            "state": msgspec.json.encode(shift),
        }
        self._save(schema.shifts, shift.number, row)
        # Slips are only ever added at the end, one to an entry.
        for slip in shift.slips[-1:]:
            self._save(schema.slips, slip.number, {"shift": shift.number})

    def shifts_on(self, first_day: date, last_day: date) -> list[Shift]:
        shifts = schema.shifts.c
        on_days = shifts.gaming_day.between(first_day.isoformat(), last_day.isoformat())
        query = select(shifts.state).where(on_days).order_by(shifts.number)
        return [decode_shift(state) for state in self.connection.scalars(query)]

    def month_end_entries(self) -> list[Entry[ev.MonthEndEvent]]:
        return self.entries_of(ev.MonthEndEvent)

    def finding_entries(self) -> list[Entry[ev.FindingRaised]]:
        return self.entries_of(ev.FindingRaised)

    def dispute_entries(self) -> list[Entry[ev.DisputeEvent]]:
        return self.entries_of(ev.DisputeEvent)

    def entries_of(self, event_type: type[E], after: int = -1) -> list[Entry[E]]:
        """Of a rare type or family of events, oldest first."""
        types = {name: each for name, each in EVENT_TYPES.items() if issubclass(each, event_type)}
        journal = schema.journal.c
        query = select(journal.type, entries.c.body).where(
            journal.entry == entries.c.position, journal.type.in_(types), journal.entry > after
        )
        found = self.connection.execute(query.order_by(journal.entry))
        return [decode_as(types[name], body) for name, body in found]

    def find_entry(self, index: int) -> Entry[ev.Event] | None:
        body = body_at(self.connection, index) if 0 <= index <= MAX_NUMBER else None
        return None if body is None else decode_entry(body)

    def player_amendments(self, shift: int) -> list[ev.PlayerAmended]:
        journal = schema.journal.c
        query = select(journal.entry).where(
            journal.shift == shift, journal.type == ev.PlayerAmended.TYPE
        )
        indices = self.connection.scalars(query.order_by(journal.entry)).all()
        return [self.entry(ev.PlayerAmended, index).data for index in indices]

    def save_player_amendment(self, amendment: ev.PlayerAmended) -> None:
        hands = schema.hands.c
        played = hands.round.in_(amendment.rounds), hands.seat == amendment.seat
        self.connection.execute(
            schema.hands.update().where(*played), {"player": amendment.now or None}
        )

    def find_round(self, number: int) -> RoundRecord | None:
        return read_round(self.connection, number) if 0 < number <= MAX_NUMBER else None

    def table_entries(
        self, settled: Entry[ev.RoundSettled], backwards: bool = False
    ) -> Iterator[Entry[ev.Event]]:
        return read_table_entries(self.connection, settled, backwards)

    def teaching_entries(self) -> list[Entry[ev.Event]]:
        indices = self.connection.scalars(_TEACHING).all()
        return [decode_entry(body_at(self.connection, index) or b"") for index in indices]

    def shift_of(self, round_: int) -> int:
        """Reads no entry, since the verifier fills the read tables of an empty database."""
        shift: int = self.connection.execute(_SHIFT_OF_ROUND, {"number": round_}).scalar_one()
        return shift

    def games(self) -> list[Game]:
        digests = self.connection.scalars(
            _ADOPTIONS.with_only_columns(schema.rule_versions.c.digest)
        )
        return [self.game(digest) for digest in digests.all()]

    def find_game(self, digest: str) -> Game | None:
        if digest not in self._games:
            for index in self.connection.scalars(_ADOPTION, {"digest": digest}).all():
                if digest not in _games_by_digest:
                    _games_by_digest[digest] = self.entry(ev.RulesAdopted, index).data.rules
                self._games[digest] = _games_by_digest[digest]
        return self._games.get(digest)

    def save_game(self, adoption: Entry[ev.RulesAdopted]) -> None:
        digest, game = adoption.data.digest, adoption.data.rules
        self._save(schema.rule_versions, digest, {"game": game.id, "entry": adoption.index})
        super().save_game(adoption)

    def adoptions(self) -> list[Entry[ev.RulesAdopted]]:
        """Every rule version, oldest first."""
        return [self.entry(ev.RulesAdopted, index) for index in self.connection.scalars(_ADOPTIONS)]

    def entry(self, event_type: type[E], index: int) -> Entry[E]:
        return decode_as(event_type, body_at(self.connection, index) or b"")

    def _save(self, table: Table, key: int | str, row: Mapping[str, object]) -> None:
        (column,) = table.primary_key
        if not self.connection.execute(table.update().where(column == key), row).rowcount:
            self.connection.execute(table.insert(), {column.name: key, **row})


def _person(username: str, name: str, role: str, *rest: Any) -> Person:
    earlier_roles = tuple(map(ev.Role, rest[-1].split()))
    return replace(Person(username, name, ev.Role(role), *rest[:-1]), earlier_roles=earlier_roles)
