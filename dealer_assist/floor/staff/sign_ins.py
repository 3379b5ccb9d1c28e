"""Sign-ins are kept on the server, so that ending one ends it at once."""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import select

from dealer_assist.errors import RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import SYSTEM, timestamp
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.schema import sign_ins
from dealer_assist.floor.staff.bindings import accounts_for_sign_in, digest
from dealer_assist.floor.state import Person
from dealer_assist.floor.unit_of_work import UnitOfWork, transaction

# Activity is written down no more often than this, to keep writes off most requests.
_ACTIVITY_INTERVAL = timedelta(seconds=15)
_LONGEST_SHIFT = timedelta(hours=12)


def sign_in(casino: Casino, person: Person) -> str:
    """Start a sign-in for someone whose password has been checked. Returns its secret token."""
    token = secrets.token_urlsafe(32)
    with transaction(casino, Request(person.username)) as work:
        work.record(ev.SignedIn(digest(token)))
        own, now = sign_ins.c.username == person.username, timestamp(work.now)
        lapsed = ~sign_ins.c.active_at.between(*_around(work.now, _shift_limit(casino, person)))
        work.connection.execute(sign_ins.delete().where(own, lapsed))
        row = {"token_hash": digest(token), "username": person.username}
        work.connection.execute(sign_ins.insert(), row | {"started_at": now, "active_at": now})
    return token


def signed_in_person(
    casino: Casino, token: str, *, is_activity: bool, may_be_idle: bool = False
) -> Person | None:
    """Whose sign-in this is, unless it has ended or idled out, or the ledger never started it.

    With `may_be_idle` it lasts for a shift, but one that has idled out is never revived.
    """
    this_one, now = sign_ins.c.token_hash == digest(token), casino.clock()
    query = select(sign_ins.c.username, sign_ins.c.active_at).where(this_one)
    with casino.reading() as repo:
        username, active_at = repo.connection.execute(query).first() or (None, "")
        if (person := repo.find_person(username) if username else None) is None:
            return None
        is_accounted_for = accounts_for_sign_in(repo.connection, person.username, digest(token))
    if not is_accounted_for:
        with suppress(RefusalError), transaction(casino, Request(SYSTEM)) as work:
            if work.connection.execute(sign_ins.delete().where(this_one)).rowcount:
                work.record(ev.CredentialRefused(person.username, "sign-in"))
        return None
    if not person.active:
        return None
    if not _is_within(active_at, now, idle_limit(casino, person)):
        is_lasting = may_be_idle and _is_within(active_at, now, _shift_limit(casino, person))
        return person if is_lasting else None
    if is_activity and not _is_within(active_at, now, _ACTIVITY_INTERVAL):
        # A full disk must not stop people from reading, or from being told of it.
        with suppress(RefusalError), casino.database.writing() as connection:
            connection.execute(sign_ins.update().where(this_one).values(active_at=timestamp(now)))
    return person


def is_on_shift(casino: Casino, repo: Repository, person: Person) -> bool:
    """Whether they have a sign-in that the ledger started, and that they have not ended."""
    is_recent = sign_ins.c.active_at.between(*_around(casino.clock(), _shift_limit(casino, person)))
    own = select(sign_ins.c.token_hash).where(sign_ins.c.username == person.username, is_recent)
    token_hashes = repo.connection.scalars(own).all()
    return any(accounts_for_sign_in(repo.connection, person.username, it) for it in token_hashes)


def sign_out(casino: Casino, person: Person, token: str, *, leave_table: bool) -> None:
    """End a sign-in. Locking a terminal does this too, but its dealer keeps the table."""
    with transaction(casino, Request(person.username)) as work:
        ending = sign_ins.delete().where(sign_ins.c.token_hash == digest(token))
        if work.connection.execute(ending).rowcount:
            if leave_table and (table := work.table_of(person.username)):
                work.record(ev.TableLeft(table.id))
            work.record(ev.SignedOut(digest(token)))


def end_all_sign_ins(work: UnitOfWork, username: str) -> None:
    work.connection.execute(sign_ins.delete().where(sign_ins.c.username == username))


def idle_limit(casino: Casino, person: Person) -> timedelta:
    settings = casino.settings
    at_table = person.role is ev.Role.DEALER
    minutes = settings.terminal_idle_minutes if at_table else settings.office_idle_minutes
    return timedelta(minutes=minutes)


def _shift_limit(casino: Casino, person: Person) -> timedelta:
    """A phone in a pocket idles out, and must still be asked to sign."""
    settings, idle = casino.settings, idle_limit(casino, person)
    is_needed = settings.sign_on_own_screens or settings.sign_with_pins
    return max(idle, _LONGEST_SHIFT) if is_needed else idle


def _around(now: datetime, span: timedelta) -> tuple[str, str]:
    """On both sides, so that a time from a clock that was ahead does not stay recent for years."""
    return timestamp(now - span), timestamp(now + span)


def _is_within(time: str, now: datetime, span: timedelta) -> bool:
    earliest, latest = _around(now, span)
    return earliest <= time <= latest
