"""People, their passwords and their sign-ins."""

from enum import StrEnum
from typing import Literal

from dealer_assist.floor.events.base import Event


class Role(StrEnum):
    DEALER = "dealer"
    PIT_BOSS = "pit-boss"
    CAGE = "cage"
    MANAGER = "manager"
    REGULATOR = "regulator"
    ADMIN = "admin"

    @property
    def label(self) -> str:
        return self.replace("-", " ")


class StaffAdded(Event, frozen=True):
    TYPE = "staff-added"
    username: str
    name: str
    role: Role
    credential: str = ""
    """Here and in other events: the digest of the password's salted hash."""
    one_time: bool = False
    """Here and in other events: the person can do nothing until they have chosen a password."""


class StaffAccessChanged(Event, frozen=True):
    TYPE = "staff-access-changed"
    username: str
    active: bool


class NameAmended(Event, frozen=True):
    TYPE = "name-amended"
    username: str
    was: str
    now: str
    reason: str


class RoleChanged(Event, frozen=True):
    TYPE = "role-changed"
    username: str
    was: Role
    now: Role
    reason: str


class PasswordChanged(Event, frozen=True):
    TYPE = "password-changed"
    username: str
    credential: str = ""
    one_time: bool = False


class PinSet(Event, frozen=True):
    TYPE = "pin-set"
    credential: str


class CredentialsBound(Event, frozen=True):
    TYPE = "credentials-bound"
    username: str
    credential: str
    sign_ins: tuple[str, ...] = ()


class CredentialRefused(Event, frozen=True):
    TYPE = "credential-refused"
    username: str
    kind: Literal["password", "sign-in", "PIN"]


class SignedIn(Event, frozen=True):
    TYPE = "signed-in"
    sign_in: str = ""
    """Here and in other events: the digest of the sign-in's random token."""


class SignedOut(Event, frozen=True):
    TYPE = "signed-out"
    sign_in: str = ""


class SignInFailed(Event, frozen=True):
    TYPE = "sign-in-failed"
    username: str
    locked_until: str | None = None
    source: str = ""
    that_day: int = 0
    """The person's failures so far in the gaming day, of which not all are recorded."""


class LockoutLifted(Event, frozen=True):
    TYPE = "lockout-lifted"
    username: str
    """Empty to lift only the lockouts of a source from every account."""


class RequestRefused(Event, frozen=True):
    TYPE = "request-refused"
    asker: str
    matter: str
    """What its author was asked to approve or sign, in the words that they were shown."""
    reason: str = ""
