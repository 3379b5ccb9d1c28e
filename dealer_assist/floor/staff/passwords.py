"""Storing and checking passwords."""

import logging
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from threading import Semaphore

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from sqlalchemy import select

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import SYSTEM
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.schema import credentials
from dealer_assist.floor.staff import bindings, lockouts
from dealer_assist.floor.staff.lockouts import COMMAND_LINE, Lockout, Source
from dealer_assist.floor.state import Person
from dealer_assist.floor.unit_of_work import UnitOfWork, transaction
from dealer_assist.sheets import letters_of

MIN_PASSWORD_CHARS = 8
MAX_PASSWORD_CHARS = 200
MAX_STRANGERS_WAITING = 10
"""The server has this many threads to spare, so that strangers never hold up a table."""
FAILURES_LISTED = 12
"""For one account in a gaming day. After that, one is recorded each time their number doubles."""

hasher = PasswordHasher()
# A hash takes 64 MiB and four threads, so passwords are checked one at a time.
_checking = Semaphore()
_strangers_waiting = Semaphore(MAX_STRANGERS_WAITING)
# Under the terminal's 10-second timeout.
_WAIT_SECONDS = 8
_log = logging.getLogger(__name__)


def plain_username(typed: str) -> str:
    return typed.strip().lower()


def check_new_password(password: str) -> None:
    require(
        MIN_PASSWORD_CHARS <= len(password) <= MAX_PASSWORD_CHARS,
        Code.BAD_PASSWORD,
        f"a password is {MIN_PASSWORD_CHARS} to {MAX_PASSWORD_CHARS} characters",
    )


def hash_new_password(password: str) -> str:
    """Called under the write lock, so this too runs one at a time."""
    check_new_password(password)
    return hasher.hash(_composed(password))


def store_hash(work: UnitOfWork, username: str, password_hash: str) -> None:
    """The ledger must hold its digest: even a new hash of the same password needs an entry."""
    row = {"username": username, "password_hash": password_hash, "failures": 0}
    work.connection.execute(credentials.delete().where(credentials.c.username == username))
    work.connection.execute(credentials.insert(), row)
    bindings.remove_strays(work.connection)


def authenticate(
    casino: Casino,
    username: str,
    password: str,
    source: Source = COMMAND_LINE,
    *,
    pin_hash: str | None = None,
    may_be_one_time: bool = False,
) -> Person:
    """The person whose password this is. Sign-ins and approvals are counted alike.

    With `pin_hash`, that is checked in place of the password's hash.
    """
    username = plain_username(username)
    with casino.reading() as repo:
        # A slip is copied in any letter case, and with or without its hyphens.
        if (holder := repo.find_person(username)) and holder.has_one_time_password:
            password = letters_of(password)
    # Hashing is slow, so it happens outside the write lock. The turn lasts until a failure has
    # been counted, so that guesses sent at once are not all hashed.
    _stored_hash_now(casino, username, source)
    place = _holding(_strangers_waiting, 0) if source.is_stranger else nullcontext()
    with place, _holding(_checking, _WAIT_SECONDS):
        checked = _stored_hash_now(casino, username, source)
        matches = is_password(pin_hash or checked or _decoy_hash(), password)
        with transaction(casino, Request(SYSTEM)) as work:
            if bindings.is_unbound(work.connection, username):
                work.open_ledger()
            # Read again under the lock: another server may have counted or changed something.
            stored, person = (
                _stored_hash(casino, work, username, source),
                work.find_person(username),
            )
            if matches and stored and stored == checked and person and person.active:
                if not may_be_one_time:
                    person.check_own_password()
                lockouts.forget_failures(work, username, source)
                return person
            refusal = _count_failure(work, person, source, is_unaccounted=stored is None)
    if pin_hash and stored and refusal.code == Code.BAD_CREDENTIALS:
        raise RefusalError(refusal.code, "wrong PIN")
    raise refusal


@contextmanager
def _holding(place: Semaphore, wait_seconds: float) -> Iterator[None]:
    message = "too many passwords are being checked at once; try again in a moment"
    require(place.acquire(timeout=wait_seconds), Code.BUSY, message)
    try:
        yield
    finally:
        place.release()


def _stored_hash_now(casino: Casino, username: str, source: Source) -> str | None:
    with casino.reading() as repo:
        return _stored_hash(casino, repo, username, source)


def _stored_hash(casino: Casino, repo: Repository, username: str, source: Source) -> str | None:
    """None if the ledger accounts for none. Refuses a source that is locked out."""
    person = repo.find_person(username)
    if lockout := lockouts.find_lockout(casino, repo, username if person else None, source):
        raise _locked_out(casino, lockout)
    query = select(credentials.c.password_hash).where(credentials.c.username == username)
    stored: str | None = repo.connection.scalar(query)
    return stored if bindings.accounts_for_password(repo.connection, username, stored) else None


def _count_failure(
    work: UnitOfWork, person: Person | None, source: Source, *, is_unaccounted: bool
) -> RefusalError:
    # A name that nobody has is kept nowhere: it may be a password typed into the wrong field.
    username = person.username if person else None
    lockouts.count_failure(work, username, source)
    lockout = lockouts.find_lockout(work.casino, work, username, source)
    if username:
        _log.warning("a password of %s was refused at %s", username, source.name)
        if _is_listed(today := _one_more_today(work, username)):
            until = lockout.until if lockout else None
            failed = ev.SignInFailed(username, until, source.name, today)
            work.record(ev.CredentialRefused(username, "password") if is_unaccounted else failed)
        if is_unaccounted:
            message = (
                f"the stored password of {username} is not the one that the ledger records; "
                "an admin must set a new one"
            )
            return RefusalError(Code.BAD_CREDENTIALS, message)
    if lockout:
        return _locked_out(work.casino, lockout)
    return RefusalError(Code.BAD_CREDENTIALS, "wrong username or password")


def _one_more_today(work: UnitOfWork, username: str) -> int:
    own, day = credentials.c.username == username, work.casino.gaming_day(work.now).isoformat()
    query = select(credentials.c.failures).where(own, credentials.c.failed_on == day)
    failures: int = (work.connection.scalar(query) or 0) + 1
    counted = {"failures": failures, "failed_on": day}
    if not work.connection.execute(credentials.update().where(own), counted).rowcount:
        row = {"username": username, "password_hash": "", **counted}
        work.connection.execute(credentials.insert(), row)
    return failures


def _is_listed(failures_today: int) -> bool:
    times, rest = divmod(failures_today, FAILURES_LISTED)
    return not times or (not rest and times.bit_count() == 1)


def _locked_out(casino: Casino, lockout: Lockout) -> RefusalError:
    return RefusalError(
        Code.LOCKED_OUT,
        f"{lockout.failures} failed attempts have locked "
        f"{'this account' if lockout.username else 'every account'} until "
        f"{casino.formats.clock_time(lockout.until)} at {lockout.place}; "
        "a pit boss or an admin can lift this on the Staff page",
    )


def is_password(password_hash: str, password: str) -> bool:
    try:
        return hasher.verify(password_hash, _composed(password))
    except VerifyMismatchError:
        return False


def _composed(password: str) -> str:
    """Keyboards differ in whether ë is one code point or two."""
    return unicodedata.normalize("NFC", password)


@cache
def _decoy_hash() -> str:
    """Checked in place of a missing hash, so that the time taken gives no name away."""
    return hasher.hash("nobody's password")
