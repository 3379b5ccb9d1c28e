"""Sign-ins are kept on the server, so that ending one ends it at once."""

import hashlib
import secrets
from datetime import timedelta

from sqlalchemy import bindparam, select

from dealer_assist.floor.casino import Casino
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.entries import timestamp
from dealer_assist.floor.model.standing import Person
from dealer_assist.floor.schema import sign_ins
from dealer_assist.floor.work import Request, Work, transaction

# Activity is written down no more often than this, to keep writes off most requests.
_ACTIVITY_GRAIN = timedelta(seconds=15)
_BY_TOKEN = sign_ins.c.token_hash == bindparam("token")
_SIGN_IN = select(sign_ins.c.username, sign_ins.c.active_at).where(_BY_TOKEN)


def sign_in(casino: Casino, person: Person) -> str:
    """Start a sign-in for someone whose password has been checked. Returns its secret token."""
    token = secrets.token_urlsafe(32)
    with transaction(casino, Request(person.username)) as work:
        entry = work.record(ev.SignedIn())
        lapsed = sign_ins.c.active_at < timestamp(work.now - idle_limit(casino, person))
        work.connection.execute(
            sign_ins.delete().where(sign_ins.c.username == person.username, lapsed)
        )
        row = {"token_hash": _hashed(token), "username": person.username, "active_at": entry.time}
        work.connection.execute(sign_ins.insert(), row)
    return token


def signed_in_person(casino: Casino, token: str, *, is_activity: bool) -> Person | None:
    """Whose sign-in this is, unless it has ended or idled out."""
    key, now = {"token": _hashed(token)}, casino.clock()
    with casino.reading() as view:
        row = view.connection.execute(_SIGN_IN, key).first()
        person = view.person(row.username) if row else None
    if row is None or person is None:
        return None
    if row.active_at < timestamp(now - idle_limit(casino, person)):
        return None
    if is_activity and row.active_at < timestamp(now - _ACTIVITY_GRAIN):
        with casino.database.writing() as connection:
            connection.execute(
                sign_ins.update().where(_BY_TOKEN), key | {"active_at": timestamp(now)}
            )
    return person


def sign_out(casino: Casino, person: Person, token: str, *, leave_table: bool) -> None:
    """A locked terminal ends the sign-in too, but its dealer keeps the table."""
    with transaction(casino, Request(person.username)) as work:
        if leave_table and (table := work.table_of(person.username)):
            work.record(ev.TableLeft(table.id))
        work.record(ev.SignedOut())
        work.connection.execute(sign_ins.delete().where(_BY_TOKEN), {"token": _hashed(token)})


def end_all_sign_ins(work: Work, username: str) -> None:
    work.connection.execute(sign_ins.delete().where(sign_ins.c.username == username))


def idle_limit(casino: Casino, person: Person) -> timedelta:
    settings = casino.settings
    at_table = person.role is ev.Role.DEALER
    minutes = settings.terminal_idle_minutes if at_table else settings.office_idle_minutes
    return timedelta(minutes=minutes)


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
