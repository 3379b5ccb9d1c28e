"""The rules of staff, their access and their sign-ins."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.amendments import AMENDED, amendment_in_words, check_amendment
from dealer_assist.floor.checks import check_name
from dealer_assist.floor.entries import SYSTEM
from dealer_assist.floor.event_rules import EventRules, ExceptionKind, register
from dealer_assist.floor.state import Person

_STAFF = (ExceptionKind("staff", "Staff"),)
TRUSTED_ROLES = (ev.Role.PIT_BOSS, ev.Role.MANAGER, ev.Role.ADMIN)


def check_username(username: str) -> None:
    require(
        re.fullmatch(r"[a-z0-9][a-z0-9._-]{1,31}", username),
        Code.BAD_TEXT,
        "a username is 2 to 32 letters a-z, digits, dots, hyphens or underscores",
    )
    require(username != SYSTEM, Code.CONFLICT, f"the username {username} is taken")


def _save_password_entry(rules: EventRules[Any], person: Person) -> None:
    """`rules` are those of an event that has the field `credential`."""
    is_bound = person.is_bound or bool(rules.event.credential)
    person = replace(person, has_one_time_password=getattr(rules.event, "one_time", False))
    rules.casino.save_person(replace(person, password_entry=rules.entry.index, is_bound=is_bound))


def _check_one_time(rules: EventRules[Any]) -> None:
    """`rules` are those of an event that has the field `one_time`."""
    if rules.event.one_time:
        rules.check_controls(2, "a one-time password")
        require(rules.event.credential, Code.CONFLICT, "it names no credential")
        message = "change your own password from your name at the top of the page"
        require(rules.event.username != rules.actor, Code.FORBIDDEN, message)


@register
class NewStaff(EventRules[ev.StaffAdded]):
    authors = (ev.Role.ADMIN,)
    exceptions = _STAFF

    def may_write(self, role: str) -> bool:
        return role in self.authors or (role == SYSTEM and not any(self.casino.people()))

    def check(self) -> None:
        username = self.event.username
        check_username(username)
        taken = self.casino.find_person(username)
        require(not taken, Code.CONFLICT, f"the username {username} is taken")
        check_name(self.event.name, "a name")
        _check_one_time(self)
        if self.event.role is ev.Role.MANAGER:
            self.check_controls(2, "a manager")

    def approval(self) -> str | None:
        role = self.event.role
        return self.once_play_has_begun(f"a new {role.label}") if role in TRUSTED_ROLES else None

    def apply(self) -> None:
        event = self.event
        # The verifier applies a refused entry too, and that must not change anyone's role.
        if not self.casino.find_person(event.username):
            person = Person(event.username, event.name, event.role, active=True)
            _save_password_entry(self, person)

    def describe(self) -> Iterator[str]:
        yield f"{self.event.name} added as {self.event.role.label}, username {self.event.username}"
        yield "with a one-time password" if self.event.one_time else ""


@register
class AccessChange(EventRules[ev.StaffAccessChanged]):
    authors = (ev.Role.ADMIN,)
    exceptions = _STAFF

    def check(self) -> None:
        person, active = self.casino.person(self.event.username), self.event.active
        require(person.username != self.actor, Code.FORBIDDEN, "nobody may change their own access")
        state = "active" if active else "disabled"
        require(person.active != active, Code.CONFLICT, f"{person.name} is already {state}")
        if person.role is ev.Role.PIT_BOSS and not active and self.casino.counters.last_round:
            require(
                sum(each.active and each.role is person.role for each in self.casino.people()) > 1,
                Code.CONFLICT,
                "add another pit boss first: only a pit boss can approve a new one",
            )

    def approval(self) -> str | None:
        person = self.casino.person(self.event.username)
        if not self.event.active or person.role not in TRUSTED_ROLES:
            return None
        return self.once_play_has_begun(f"new access for {person.username} ({person.role.label})")

    def apply(self) -> None:
        person = self.casino.person(self.event.username)
        self.casino.save_person(replace(person, active=self.event.active))

    def describe(self) -> Iterator[str]:
        yield f"{self.event.username} {'enabled' if self.event.active else 'disabled'}"


@register
class AmendingAName(EventRules[ev.NameAmended]):
    authors = (ev.Role.ADMIN,)
    exceptions = AMENDED

    def check(self) -> None:
        self.check_controls(2, "an amendment")
        check_name(self.event.now, "a name")
        check_amendment(self.event, self.casino.person(self.event.username).name)

    def approval(self) -> str | None:
        # Reports show the name beside all that the person has ever signed.
        return self.once_play_has_begun(f"a new name for {self.event.username}")

    def apply(self) -> None:
        person = self.casino.person(self.event.username)
        self.casino.save_person(replace(person, name=self.event.now))

    def describe(self) -> Iterator[str]:
        return amendment_in_words(self.event, f"the name of {self.event.username}", str)


@register
class PasswordChange(EventRules[ev.PasswordChanged]):
    authors = (ev.Role.ADMIN, SYSTEM)
    exceptions = _STAFF
    allowed_in_a_halt = True

    def may_write(self, role: str) -> bool:
        return role in self.authors or self.event.username == self.actor

    def check(self) -> None:
        is_bound = self.casino.person(self.event.username).is_bound
        require(self.event.credential or not is_bound, Code.CONFLICT, "it names no credential")
        _check_one_time(self)

    def approval(self) -> str | None:
        # An admin who knew someone's password could sign and approve in their name.
        if self.event.username == self.actor:
            return None
        return self.once_play_has_begun(f"a new password for {self.event.username}")

    def apply(self) -> None:
        _save_password_entry(self, self.casino.person(self.event.username))

    def describe(self) -> Iterator[str]:
        yield f"{'one-time' if self.event.one_time else 'new'} password for {self.event.username}"


@register
class Binding(EventRules[ev.CredentialsBound]):
    authors = (SYSTEM,)
    exceptions = _STAFF
    allowed_in_a_halt = True

    def check(self) -> None:
        self.check_controls(2, "binding a password")
        person = self.casino.person(self.event.username)
        message = f"the ledger already records the password of {person.username}"
        require(not person.is_bound, Code.CONFLICT, message)
        require(self.event.credential, Code.CONFLICT, "it names no credential")

    def apply(self) -> None:
        _save_password_entry(self, self.casino.person(self.event.username))

    def describe(self) -> Iterator[str]:
        yield f"the password that an earlier release set for {self.event.username} is on record"


@register
class RefusedCredential(EventRules[ev.CredentialRefused]):
    authors = (SYSTEM,)
    exceptions = (ExceptionKind("tampering", "Tampering"),)
    allowed_in_a_halt = True

    def check(self) -> None:
        self.check_controls(2, "refusing a credential")

    def describe(self) -> Iterator[str]:
        yield f"a stored {self.event.kind} of {self.event.username} was refused"
        yield "the ledger does not account for it, so the database has been edited"


@register
class LiftingALockout(EventRules[ev.LockoutLifted]):
    authors = (ev.Role.PIT_BOSS, ev.Role.ADMIN, SYSTEM)
    exceptions = _STAFF
    allowed_in_a_halt = True

    def check(self) -> None:
        self.check_controls(2, "lifting a lockout")
        if self.event.username:
            self.casino.person(self.event.username)

    def describe(self) -> Iterator[str]:
        yield f"the lockout of {self.event.username or 'every blocked source'} was lifted"


@register
class SignIn(EventRules[ev.SignedIn]):
    authors = (*ev.Role,)
    allowed_in_a_halt = True

    def check(self) -> None:
        """Anyone who is active may sign in."""


@register
class SignOut(EventRules[ev.SignedOut]):
    authors = (*ev.Role,)
    allowed_in_a_halt = True

    def check(self) -> None:
        """Anyone who is active may sign out."""


@register
class FailedSignIn(EventRules[ev.SignInFailed]):
    authors = (SYSTEM,)
    exceptions = (ExceptionKind("failed-sign-in", "Failed sign-in"),)
    allowed_in_a_halt = True

    def check(self) -> None:
        """A failure is recorded whoever it names, even someone who is disabled."""

    def describe(self) -> Iterator[str]:
        event, until = self.event, self.event.locked_until
        place = f" at {event.source}" if event.source else ""
        yield f"wrong password for {event.username}{place}"
        yield f"{event.that_day} on this gaming day" if event.that_day > 1 else ""
        yield f"locked until {self.formats.moment(until)}" if until else ""
