"""Every type and field of the ledger is in some fixture, so that a change to it is noticed."""

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

from dealer_assist.floor.entries import EVENT_TYPES, Entry, decode_entry
from tests.released.fixtures import FINDINGS, stored_entry_lines
from tests.support.records import records_in


def written_in(value):
    """The name of each record, and of each field that is not left out as its default."""
    if isinstance(value, Struct):
        record = type(value).__name__
        yield record
        for field in fields(value):
            default = (
                field.default if field.default_factory is NODEFAULT else field.default_factory()
            )
            if (held := getattr(value, field.name)) != default:
                yield f"{record}.{field.name}"
                yield from written_in(held)
    elif isinstance(value, tuple | list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from written_in(each)


def test_some_fixture_holds_each_type_and_field():
    declared = set()
    for event in EVENT_TYPES.values():
        for record in records_in(Entry[event]):
            name = record.cls.__name__
            declared |= {name, *(f"{name}.{field.name}" for field in record.fields)}
    lines = (line for name in FINDINGS for line in stored_entry_lines(name))
    held = {name for line in lines for name in written_in(decode_entry(line))}
    assert sorted(declared - held) == [], "add a fixture with these: see docs/ledger-format.md"
