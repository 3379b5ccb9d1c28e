"""What every event is made of."""

from typing import ClassVar

from msgspec import Struct


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Event(Record, frozen=True):
    TYPE: ClassVar[str]


class TableEvent(Event, frozen=True):
    table: int


class ShiftEvent(Event, frozen=True):
    shift: int
