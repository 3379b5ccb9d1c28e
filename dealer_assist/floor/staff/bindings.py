"""Holding password hashes, PINs and sign-ins to the ledger, which keeps a digest of each.

The read tables only say which entry to read. Whoever edits them cannot make it say anything else.
"""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256

from sqlalchemy import ColumnElement, Connection, bindparam, select

from dealer_assist.errors import quoted
from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry, decode_entry
from dealer_assist.floor.schema import credentials, journal, open_sign_ins, pins, sign_ins, staff
from dealer_assist.ledger.store import body_at

_NOT_YET = ""
_SETS_A_PASSWORD = (ev.StaffAdded, ev.PasswordChanged, ev.CredentialsBound)
_ACCOUNT = select(staff.c.password_entry, staff.c.is_bound).where(
    staff.c.username == bindparam("username")
)
_HASHES = select(staff.c.username, credentials.c.password_hash).outerjoin_from(
    staff, credentials, staff.c.username == credentials.c.username
)
_UNBOUND = _HASHES.where(~staff.c.is_bound).order_by(staff.c.username)
_SIGN_IN_ENTRY = select(open_sign_ins.c.entry).where(
    open_sign_ins.c.token_hash == bindparam("token_hash")
)
_PINS_SET = (
    select(journal.c.entry).where(journal.c.type == ev.PinSet.TYPE).order_by(journal.c.entry.desc())
)


def digest(secret: str) -> str:
    """Of a token, or of a whole password hash. Without its salt, that tests no guess."""
    return sha256(secret.encode()).hexdigest()


def accounts_for_password(connection: Connection, username: str, password_hash: object) -> bool:
    """An edited row may hold anything, so the hash may be of any type."""
    recorded = _recorded_credential(connection, username)
    return isinstance(password_hash, str) and recorded in (digest(password_hash), _NOT_YET)


def unaccounted_pins(connection: Connection, *wanted: ColumnElement[bool]) -> list[str]:
    """The usernames whose stored PIN is not the last that the ledger has them set."""
    query = select(pins.c.username, pins.c.pin_hash).where(*wanted)
    stored = dict(connection.execute(query).all())
    recorded: dict[str, ev.Event] = {}
    for index in connection.scalars(_PINS_SET).all():
        if stored.keys() <= recorded.keys():
            break
        if entry := _entry(connection, index):
            recorded.setdefault(entry.actor, entry.data)
    return [
        username
        for username, pin_hash in stored.items()
        if not isinstance(pin_hash, str) or recorded.get(username) != ev.PinSet(digest(pin_hash))
    ]


def accounts_for_sign_in(connection: Connection, username: str, token_hash: str) -> bool:
    entry = _entry(connection, connection.scalar(_SIGN_IN_ENTRY, {"token_hash": token_hash}))
    if entry is None:
        return is_unbound(connection, username)
    return (username, token_hash) in _started_by(entry)


def is_unbound(connection: Connection, username: str) -> bool:
    """Whether an earlier release set the password, and nothing has been written since."""
    return _recorded_credential(connection, username) == _NOT_YET


def bindings_due(connection: Connection) -> Iterator[ev.CredentialsBound]:
    for username, password_hash in connection.execute(_UNBOUND).all():
        if is_unbound(connection, username):
            own = select(sign_ins.c.token_hash).where(sign_ins.c.username == username)
            token_hashes = tuple(sorted(connection.scalars(own)))
            yield ev.CredentialsBound(username, digest(password_hash or ""), token_hashes)


def unaccounted(connection: Connection) -> Iterator[str]:
    """What is wrong with the stored passwords and sign-ins, and what puts it right."""
    for username, password_hash in connection.execute(_HASHES.order_by(staff.c.username)).all():
        if not accounts_for_password(connection, username, password_hash):
            yield (
                f"the stored password of {quoted(username)} is not the one that the ledger "
                "records; give that person a new password"
            )
    strays = select(credentials.c.username).except_(select(staff.c.username))
    for username in connection.scalars(strays).all():
        yield (
            f"a password is stored for {quoted(username)}, who is not on the staff; "
            "setting anyone's password removes it"
        )
    for username in unaccounted_pins(connection):
        yield (
            f"the stored PIN of {quoted(username)} is not the one that the ledger records; "
            "setting anyone's password removes it"
        )
    held = select(sign_ins.c.username, sign_ins.c.token_hash)
    for username, token_hash in connection.execute(held).all():
        if not accounts_for_sign_in(connection, username, token_hash):
            yield (
                f"the ledger does not account for a sign-in of {quoted(username)}; "
                "setting anyone's password ends it"
            )


def remove_strays(connection: Connection) -> None:
    """Delete the rows that belong to no person, or to no PIN or open sign-in in the ledger."""
    connection.execute(
        credentials.delete().where(credentials.c.username.not_in(select(staff.c.username)))
    )
    connection.execute(pins.delete().where(pins.c.username.in_(unaccounted_pins(connection))))
    is_open = select(open_sign_ins).where(
        open_sign_ins.c.token_hash == sign_ins.c.token_hash,
        open_sign_ins.c.username == sign_ins.c.username,
    )
    connection.execute(sign_ins.delete().where(~is_open.exists()))


def write_sign_in_rows(connection: Connection, entry: Entry[ev.Event]) -> None:
    """Keep the read table of the sign-ins that the ledger has started and not ended."""
    ending = open_sign_ins.delete()
    match entry.data:
        case ev.SignedOut(sign_in=token_hash):
            connection.execute(ending.where(open_sign_ins.c.token_hash == token_hash))
        case ev.PasswordChanged() | ev.StaffAccessChanged() | ev.RoleChanged():
            connection.execute(ending.where(open_sign_ins.c.username == entry.data.username))
    for username, token_hash in _started_by(entry):
        connection.execute(ending.where(open_sign_ins.c.token_hash == token_hash))
        row = {"token_hash": token_hash, "username": username, "entry": entry.index}
        connection.execute(open_sign_ins.insert(), row)


def _started_by(entry: Entry[ev.Event]) -> list[tuple[str, str]]:
    match entry.data:
        case ev.SignedIn(sign_in=token_hash) if token_hash:
            return [(entry.actor, token_hash)]
        case ev.CredentialsBound(username=username, sign_ins=token_hashes):
            return [(username, token_hash) for token_hash in token_hashes]
    return []


def _recorded_credential(connection: Connection, username: str) -> str | None:
    index, is_bound = connection.execute(_ACCOUNT, {"username": username}).first() or (None, True)
    entry = _entry(connection, index)
    event = entry.data if entry else None
    if not isinstance(event, _SETS_A_PASSWORD) or event.username != username:
        return None
    return event.credential or (None if is_bound else _NOT_YET)


def _entry(connection: Connection, index: int | None) -> Entry[ev.Event] | None:
    with suppress(ValueError):
        return None if index is None else decode_entry(body_at(connection, index) or b"")
    return None
