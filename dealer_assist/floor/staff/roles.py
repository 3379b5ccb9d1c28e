"""Changing a person's role, and keeping them from checking what they did in the earlier one."""

from collections.abc import Iterator

from msgspec.structs import replace

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.amendments import amendment_in_words, check_amendment
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.event_rules import EventRules, ExceptionKind, register
from dealer_assist.floor.state import CasinoState, Person

_SIGNER_FIELDS = ("dealer", "cage", "to")
"""The fields in which an event names someone who acts beside its author."""


@register
class ChangingARole(EventRules[ev.RoleChanged]):
    authors = (ev.Role.ADMIN,)
    exceptions = (ExceptionKind("staff", "Staff"),)

    def check(self) -> None:
        self.check_controls(2, "a change of role")
        person = self.casino.person(self.event.username)
        require(person.username != self.actor, Code.FORBIDDEN, "nobody may change their own role")
        message = f"{person.name} is already a {person.role.label}"
        require(self.event.now is not person.role, Code.CONFLICT, message)
        check_amendment(self.event, person.role)
        for table in self.casino.tables():
            message = f"{person.name} must first leave {table.settings.name}"
            require(table.dealer != person.username, Code.CONFLICT, message)
        message = "nobody may approve a change of their own role"
        is_own = self.approval() and self.entry.approver == person.username
        require(not is_own, Code.BAD_APPROVER, message)

    def approval(self) -> str | None:
        return self.once_play_has_begun(f"a new role for {self.event.username}")

    def apply(self) -> None:
        person = self.casino.person(self.event.username)
        earlier = (*person.earlier_roles, person.role)
        self.casino.save_person(replace(person, role=self.event.now, earlier_roles=earlier))

    def describe(self) -> Iterator[str]:
        name = f"the role of {self.event.username}"
        return amendment_in_words(self.event, name, lambda role: role.label)


def check_one_role_in_a_shift(
    casino: CasinoState, entry: Entry[ev.Event], approver: str | None
) -> None:
    """Whoever has had a part in a shift has no further part in it in another role."""
    for person in _people_in(casino, entry, approver):
        for shift in _shifts_of(casino, entry.data) if person.earlier_roles else ():
            role = casino.role_in_shift(shift, person.username) or person.role
            message = f"{person.name} worked shift {shift} as {role.label}, so someone else must"
            require(role is person.role, Code.FORBIDDEN, f"{message} act as {person.role.label}")


def save_roles_in_shifts(casino: CasinoState, entry: Entry[ev.Event]) -> None:
    for shift in _shifts_of(casino, entry.data):
        for person in _people_in(casino, entry, entry.approver):
            if casino.role_in_shift(shift, person.username) is None:
                casino.save_role_in_shift(shift, person)


def _people_in(casino: CasinoState, entry: Entry[ev.Event], approver: str | None) -> list[Person]:
    named = (entry.actor, approver, *(getattr(entry.data, each, None) for each in _SIGNER_FIELDS))
    return [person for name in named if name and (person := casino.find_person(name))]


def _shifts_of(casino: CasinoState, event: ev.Event) -> list[int]:
    """What is said of a round afterwards is about the shift in which it was dealt, too."""
    shifts = [getattr(event, field, None) for field in ("shift", "other_shift")]
    if isinstance(event, ev.TableEvent) and (table := casino.find_table(event.table)):
        shifts.append(table.shift)
    is_afterwards = isinstance(event, ev.Amendment) or not isinstance(event, ev.TableEvent)
    if is_afterwards and (round_ := getattr(event, "round", None)):
        shifts.append(casino.shift_of(round_))
    return list(dict.fromkeys(filter(None, shifts)))
