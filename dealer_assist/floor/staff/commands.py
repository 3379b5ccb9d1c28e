"""Adding people, and changing their access."""

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.requests import Command
from dealer_assist.floor.staff.bindings import digest
from dealer_assist.floor.staff.lockouts import end_lockouts, find_lockout, screen_of
from dealer_assist.floor.staff.passwords import hash_new_password, plain_username, store_hash
from dealer_assist.floor.staff.sign_ins import end_all_sign_ins
from dealer_assist.floor.unit_of_work import UnitOfWork, use_case


class AddStaff(Command, frozen=True):
    TYPE = "add-staff"
    username: str
    name: str
    role: ev.Role
    password: str


class SetPassword(Command, frozen=True):
    TYPE = "set-password"
    username: str
    password: str


class AmendName(Command, frozen=True):
    TYPE = "amend-name"
    username: str
    now: str
    reason: str


class ChangeRole(Command, frozen=True):
    TYPE = "change-role"
    username: str
    now: ev.Role
    reason: str


def enrol(work: UnitOfWork, command: AddStaff) -> Entry[ev.StaffAdded]:
    username = plain_username(command.username)
    hashed = hash_new_password(command.password)
    entry = work.record(ev.StaffAdded(username, command.name.strip(), command.role, digest(hashed)))
    store_hash(work, username, hashed)
    return entry


add_staff = use_case(enrol)


@use_case
def change_access(work: UnitOfWork, change: ev.StaffAccessChanged) -> Entry[ev.StaffAccessChanged]:
    entry = work.record(change)
    end_all_sign_ins(work, change.username)
    return entry


@use_case
def amend_name(work: UnitOfWork, command: AmendName) -> Entry[ev.NameAmended]:
    was = work.person(command.username).name
    return work.record(ev.NameAmended(command.username, was, command.now, command.reason))


@use_case
def change_role(work: UnitOfWork, command: ChangeRole) -> Entry[ev.RoleChanged]:
    """A screen that was left signed in must not gain the new role's rights."""
    was = work.person(command.username).role
    entry = work.record(ev.RoleChanged(command.username, was, command.now, command.reason))
    end_all_sign_ins(work, command.username)
    return entry


@use_case
def set_password(work: UnitOfWork, command: SetPassword) -> Entry[ev.PasswordChanged]:
    hashed = hash_new_password(command.password)
    return replace_password(work, plain_username(command.username), hashed)


def replace_password(
    work: UnitOfWork, username: str, hashed: str, *, one_time: bool = False
) -> Entry[ev.PasswordChanged]:
    """Also lifts a lockout, and ends the person's sign-ins."""
    entry = work.record(ev.PasswordChanged(username, digest(hashed), one_time))
    store_hash(work, username, hashed)
    end_lockouts(work, username)
    end_all_sign_ins(work, username)
    return entry


@use_case
def lift_lockout(work: UnitOfWork, lifting: ev.LockoutLifted) -> Entry[ev.LockoutLifted]:
    # Otherwise whoever is at a pit boss's screen could try every PIN, three at a time.
    own = screen_of(work.request.actor) if work.is_on("sign_with_pins") else None
    is_own = own and find_lockout(work.casino, work, lifting.username, own)
    message = "this lockout began at your screen, so another pit boss or admin must lift it"
    require(not is_own, Code.FORBIDDEN, message)
    entry = work.record(lifting)
    end_lockouts(work, lifting.username, except_at=own)
    return entry
