"""A ledger entry: an event with its index, time and author, and its encoding as bytes."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Generic, Literal, TypeVar

import msgspec

from dealer_assist.canonical import canonical_json
from dealer_assist.floor.events import Event, Record

SYSTEM = "system"
"""The actor of entries that no signed-in person made."""

E = TypeVar("E", bound=Event, covariant=True)


class Entry(Record, Generic[E], frozen=True):
    index: int
    type: str
    format: Literal[1]
    time: str
    request: str
    actor: str
    data: E
    approver: str | None = None


class _Heading(msgspec.Struct):
    type: str


def _event_types(parent: type[Event] = Event) -> Iterator[type[Event]]:
    for child in parent.__subclasses__():
        if "TYPE" in vars(child):
            yield child
        yield from _event_types(child)


EVENT_TYPES = {event.TYPE: event for event in _event_types()}
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT([01]\d|2[0-3]):\d\d:\d\d\.\d{3}Z", re.ASCII)
_HEADING = msgspec.json.Decoder(_Heading)
_DECODERS: dict[str, msgspec.json.Decoder[Entry[Event]]] = {
    name: msgspec.json.Decoder(Entry[event])  # type: ignore[valid-type]
    for name, event in EVENT_TYPES.items()
}


def encode_entry(entry: Entry[Event]) -> bytes:
    return canonical_json(entry)


def decode_entry(body: bytes) -> Entry[Event]:
    """Raises ValueError if the bytes are not an entry."""
    name = _HEADING.decode(body).type
    if name not in _DECODERS:
        raise ValueError(f"unknown type {name!r}")
    return _DECODERS[name].decode(body)


def decode_as(event_type: type[E], body: bytes) -> Entry[E]:
    return _DECODERS[event_type.TYPE].decode(body)  # type: ignore[return-value]


def timestamp(moment: datetime) -> str:
    """UTC at a fixed width, so that text order is time order."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def is_timestamp(text: str) -> bool:
    """Whether the text is a valid time in the format that `timestamp` writes."""
    try:
        return bool(_TIMESTAMP.fullmatch(text) and datetime.fromisoformat(text))
    except ValueError:
        return False
