"""One-time passwords, which do nothing but let their holder choose a password.

None is stored. Each is derived from a secret that only the issuing admin's browser holds, so that
browser can print a slip again, and nobody can once that sign-in has ended.
"""

import hmac
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from argon2 import PasswordHasher
from sqlalchemy import select

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import Entry, decode_entry, timestamp
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Command
from dealer_assist.floor.schema import credentials
from dealer_assist.floor.staff.bindings import digest
from dealer_assist.floor.staff.commands import SetPassword, replace_password
from dealer_assist.floor.staff.passwords import hash_new_password, is_password, store_hash
from dealer_assist.floor.staff.staff_file import MAX_PEOPLE, NewPerson
from dealer_assist.floor.state import Person
from dealer_assist.floor.unit_of_work import UnitOfWork, use_case
from dealer_assist.ledger.store import answer_to, body_at
from dealer_assist.sheets import letters_of

# Whoever finds a forgotten slip could otherwise become its owner at any time.
_VALID_FOR = timedelta(days=7)
# Without the characters that are taken for each other on paper.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_LENGTH = 12
# 59 random bits need no slow hash, and hundreds of slow ones would keep the tables waiting.
_hasher = PasswordHasher(time_cost=1, memory_cost=256, parallelism=1)


class AddPeople(Command, frozen=True):
    TYPE = "add-people"
    people: tuple[NewPerson, ...]
    secret: str


class IssuePasswords(Command, frozen=True):
    TYPE = "issue-passwords"
    usernames: tuple[str, ...]
    secret: str


class PasswordSlip(NamedTuple):
    person: Person
    password: str
    request: str
    """The id of the request that issued it."""
    expires: str


@use_case
def add_people(work: UnitOfWork, command: AddPeople) -> Entry[ev.StaffAdded]:
    """All of them or none."""
    message = f"add 1 to {MAX_PEOPLE} people at a time"
    require(1 <= len(command.people) <= MAX_PEOPLE, Code.BAD_REQUEST, message)
    for new in command.people:
        hashed = _hasher.hash(_derived(command.secret, work.request.id, new.username))
        added = ev.StaffAdded(new.username, new.name, new.role, digest(hashed), one_time=True)
        entry = work.record(added)
        store_hash(work, new.username, hashed)
    return entry


@use_case
def issue_passwords(work: UnitOfWork, command: IssuePasswords) -> Entry[ev.PasswordChanged]:
    require(command.usernames, Code.CONFLICT, "everybody has chosen a password")
    for username in command.usernames:
        hashed = _hasher.hash(_derived(command.secret, work.request.id, username))
        entry = replace_password(work, username, hashed, one_time=True)
    return entry


class ChoosePassword(SetPassword, frozen=True):
    TYPE = "choose-password"
    replaces: int
    """The entry that issued the one-time password, which the caller has checked."""


@use_case
def choose_password(work: UnitOfWork, command: ChoosePassword) -> Entry[ev.PasswordChanged]:
    person = work.person(command.username)
    is_unused = person.has_one_time_password and person.password_entry == command.replaces
    require(is_unused, Code.CONFLICT, "that is not a one-time password; sign in with it as usual")
    message = f"this slip is more than {_VALID_FOR.days} days old; ask an admin for a new one"
    require(work.now < _expiry(password_entry(work, person)), Code.CONFLICT, message)
    message = "choose a password of your own, not the one on the slip"
    require(not _is_issued(work, person, letters_of(command.password)), Code.BAD_PASSWORD, message)
    return replace_password(work, person.username, hash_new_password(command.password))


def is_recorded(casino: Casino, request_id: str) -> bool:
    with casino.reading() as repo:
        return answer_to(repo.connection, request_id) is not None


def awaiting_first_sign_in(repo: Repository) -> list[Person]:
    return [person for person in repo.people() if person.active and person.has_one_time_password]


def password_slips(repo: Repository, secret: str, now: datetime) -> Iterator[PasswordSlip]:
    """The usable ones that were issued with this secret."""
    for person in awaiting_first_sign_in(repo):
        issued = password_entry(repo, person)
        password = _derived(secret, issued.request, person.username)
        if now < _expiry(issued) and _is_issued(repo, person, password):
            groups = (password[start : start + 4] for start in range(0, _LENGTH, 4))
            yield PasswordSlip(person, "-".join(groups), issued.request, timestamp(_expiry(issued)))


def password_entry(repo: Repository, person: Person) -> Entry[ev.Event]:
    return decode_entry(body_at(repo.connection, person.password_entry) or b"")


def _expiry(issued: Entry[ev.Event]) -> datetime:
    return datetime.fromisoformat(issued.time) + _VALID_FOR


def _is_issued(repo: Repository, person: Person, password: str) -> bool:
    query = select(credentials.c.password_hash).where(credentials.c.username == person.username)
    stored = repo.connection.scalar(query)
    return bool(stored) and is_password(str(stored), password)


def _derived(secret: str, request: str, username: str) -> str:
    mac = hmac.digest(secret.encode(), f"one-time password {request} {username}".encode(), "sha256")
    number, base = int.from_bytes(mac), len(_ALPHABET)
    return "".join(_ALPHABET[number // base**place % base] for place in range(_LENGTH))
