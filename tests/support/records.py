"""The records that a stored type is made of."""

import msgspec.inspect


def records_in(stored_type):
    """The description of each struct, at any depth."""
    return _records(msgspec.inspect.type_info(stored_type))


def _records(info):
    if isinstance(info, msgspec.inspect.StructType):
        yield info
    parts = [field.type for field in getattr(info, "fields", ())]
    parts += [*getattr(info, "types", ()), *getattr(info, "item_types", ())]
    parts += [getattr(info, name) for name in ("item_type", "value_type") if hasattr(info, name)]
    for part in parts:
        yield from _records(part)
