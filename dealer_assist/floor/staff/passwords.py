"""Storing and checking passwords, and locking an account after failed attempts."""

import unicodedata
from datetime import timedelta
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from sqlalchemy import select

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import SYSTEM, timestamp
from dealer_assist.floor.events import SignInFailed
from dealer_assist.floor.requests import Request
from dealer_assist.floor.schema import credentials
from dealer_assist.floor.state import Person
from dealer_assist.floor.unit_of_work import UnitOfWork, transaction

MIN_PASSWORD_CHARS = 8
MAX_PASSWORD_CHARS = 200
MAX_FAILURES = 3

hasher = PasswordHasher()
_WRONG = (Code.BAD_CREDENTIALS, "wrong username or password")


def plain_username(typed: str) -> str:
    return typed.strip().lower()


def check_new_password(password: str) -> None:
    require(
        MIN_PASSWORD_CHARS <= len(password) <= MAX_PASSWORD_CHARS,
        Code.BAD_PASSWORD,
        f"a password is {MIN_PASSWORD_CHARS} to {MAX_PASSWORD_CHARS} characters",
    )


def store_password(work: UnitOfWork, username: str, password: str) -> None:
    row = {"username": username, "password_hash": hasher.hash(_composed(password)), "failures": 0}
    work.connection.execute(credentials.delete().where(credentials.c.username == username))
    work.connection.execute(credentials.insert(), row)


def authenticate(casino: Casino, username: str, password: str) -> Person:
    """The person whose password this is. Sign-ins and approvals share one count of failures."""
    account = select(credentials).where(credentials.c.username == plain_username(username))
    with casino.reading() as repo:
        stored = repo.connection.execute(account).first()
    # Hashing is slow, so it happens outside the write lock, and for unknown names too.
    matches = _matches(stored.password_hash if stored else _decoy_hash(), password)
    if stored is None:
        raise RefusalError(*_WRONG)
    with transaction(casino, Request(SYSTEM)) as work:
        # Read again under the lock: guesses sent at once must not all count as the first.
        current = work.connection.execute(account).one()
        person, locked_until = work.find_person(current.username), current.locked_until
        if not locked_until or locked_until <= timestamp(work.now):
            if (
                matches
                and current.password_hash == stored.password_hash
                and person
                and person.active
            ):
                if current.failures:
                    _set_failures(work, person.username, 0, None)
                return person
            locked_until = _count_failure(work, current.username, current.failures + 1)
    if locked_until:
        raise RefusalError(
            Code.LOCKED_OUT,
            f"{MAX_FAILURES} failed attempts have locked this account until "
            f"{casino.formats.clock_time(locked_until)}",
        )
    raise RefusalError(*_WRONG)


def _count_failure(work: UnitOfWork, username: str, failures: int) -> str | None:
    locked_until = None
    if failures >= MAX_FAILURES:
        locked_until = timestamp(work.now + timedelta(minutes=work.casino.settings.lockout_minutes))
    _set_failures(work, username, failures % MAX_FAILURES, locked_until)
    work.record(SignInFailed(username, locked_until))
    return locked_until


def _set_failures(work: UnitOfWork, username: str, failures: int, locked_until: str | None) -> None:
    account = credentials.update().where(credentials.c.username == username)
    work.connection.execute(account.values(failures=failures, locked_until=locked_until))


def _matches(password_hash: str, password: str) -> bool:
    try:
        return hasher.verify(password_hash, _composed(password))
    except VerifyMismatchError:
        return False


def _composed(password: str) -> str:
    """Keyboards differ in whether ë is one code point or two."""
    return unicodedata.normalize("NFC", password)


@cache
def _decoy_hash() -> str:
    return hasher.hash("nobody's password")
