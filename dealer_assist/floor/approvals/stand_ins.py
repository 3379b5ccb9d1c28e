"""A stand-in takes the place of a username in a command, until that person has signed."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from dealer_assist.floor.events import Role

# No username, name or note may hold a control character.
_MARK = "\x1f"

S = TypeVar("S", bound=Struct)


class Signer(NamedTuple):
    """Someone whose signature is wanted."""

    field: str
    """Tells two signers of one role apart."""
    role: Role
    username: str = ""
    """Empty if anyone in the role will do."""

    @property
    def stand_in(self) -> str:
        return _MARK + _MARK.join(self)


ANY_PIT_BOSS = Signer("approver", Role.PIT_BOSS)


def signer_of(value: object) -> Signer | None:
    """The signer for whom a value stands in, if it is a stand-in."""
    match value.split(_MARK) if isinstance(value, str) else None:
        case ["", field, role, username] if role in list(Role):
            return Signer(field, Role(role), username)
    return None


def signers_in(record: Struct) -> Iterator[Signer]:
    return filter(None, map(signer_of, asdict(record).values()))


def with_usernames(record: S, usernames: Mapping[Signer, str]) -> S:
    """The record, with these people in place of their stand-ins."""
    signers = {name: signer_of(value) for name, value in asdict(record).items()}
    known = {name: usernames[each] for name, each in signers.items() if each and each in usernames}
    return replace(record, **known)
