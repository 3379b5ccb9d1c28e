"""Who asks for what, and how a repeated request is told from a changed one."""

from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar
from uuid import uuid4

import msgspec
from msgspec import Struct

from dealer_assist.canonical import digest_of
from dealer_assist.floor.events import Event
from dealer_assist.floor.repository import Repository

_fields_of = cache(msgspec.structs.fields)


class TableVersion(Struct, frozen=True):
    """The state of a table that its dealer's terminal last showed. The API calls it `moment`."""

    table: int
    version: str


class Request(Struct, frozen=True):
    """Who asks. The caller has checked both people's passwords, and `admit` checks their rights."""

    actor: str
    id: str = msgspec.field(default_factory=lambda: uuid4().hex)
    approver: str | None = None
    seen: TableVersion | None = None
    check_unchanged: Callable[[Repository], None] | None = None
    """Called under the write lock, to refuse a form whose figures have changed."""
    gather_signatures: Callable[..., tuple["Request", Any]] | None = None
    """With this, missing signatures are asked for on their signers' own screens."""


class Command(Struct, frozen=True):
    """What is asked for, where the event to record must first be worked out."""

    TYPE: ClassVar[str]
    """Hashed with the fields' names into a digest that is stored, so none of them may change."""
    HASHED_AT_DEFAULT: ClassVar[tuple[str, ...]] = ()
    """The optional fields of the first release. Later ones are hashed only when they are set."""


def request_digest(actor: str, command: Command | Event) -> str:
    """The same in every release, so that a retry across an upgrade gets its first answer."""
    name = command.TYPE.title().replace("-", "")
    return digest_of([actor, name, msgspec.to_builtins(_hashed_fields(command), str_keys=True)])


def _hashed_fields(record: Struct) -> dict[str, Any]:
    hashed = {}
    for field in _fields_of(type(record)):
        value = getattr(record, field.name)
        default = field.default_factory() if callable(field.default_factory) else field.default
        is_hashed = value != default or field.name in getattr(record, "HASHED_AT_DEFAULT", ())
        if is_hashed and field.name != "password":
            hashed[field.name] = _hashed_fields(value) if isinstance(value, Struct) else value
    return hashed
