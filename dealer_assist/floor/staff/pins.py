"""Short PINs, with which someone on shift signs. A PIN never signs anyone in.

A PIN is too short for its hash alone to protect it, so it is first keyed with the data folder's
secret, which neither the database nor a backup holds. The ledger keeps a digest of the hash.
"""

import hmac
import re
from itertools import pairwise

from sqlalchemy import select

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import SYSTEM, Entry
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Command, Request
from dealer_assist.floor.schema import pins
from dealer_assist.floor.staff.bindings import digest, unaccounted_pins
from dealer_assist.floor.staff.lockouts import Source
from dealer_assist.floor.staff.passwords import authenticate, hash_new_password, plain_username
from dealer_assist.floor.staff.sign_ins import is_on_shift
from dealer_assist.floor.state import Person
from dealer_assist.floor.unit_of_work import UnitOfWork, transaction, use_case

# Shorter than any password, so one field takes either.
_PIN = re.compile(r"[0-9]{4,6}")


class SetPin(Command, frozen=True):
    TYPE = "set-pin"
    password: str
    """The PIN. A field of this name stays out of the request's digest."""


def check_new_pin(pin: str) -> None:
    require(_PIN.fullmatch(pin), Code.BAD_PASSWORD, "a PIN is 4 to 6 digits")
    steps = {int(second) - int(first) for first, second in pairwise(pin)}
    message = "that PIN is too easy to guess; avoid one digit repeated, and runs such as 1234"
    require(steps not in ({0}, {1}, {-1}), Code.BAD_PASSWORD, message)


@use_case
def set_pin(work: UnitOfWork, command: SetPin) -> Entry[ev.PinSet]:
    person, pin = work.person(work.request.actor), command.password
    check_new_pin(pin)
    hashed = hash_new_password(_keyed(work.casino, person, pin))
    entry = work.record(ev.PinSet(digest(hashed)))
    work.connection.execute(pins.delete().where(pins.c.username == person.username))
    row = {"username": person.username, "pin_hash": hashed}
    work.connection.execute(pins.insert(), row | {"key_check": _keyed(work.casino, person, "")})
    return entry


def has_pin(casino: Casino, repo: Repository, person: Person) -> bool:
    return casino.settings.sign_with_pins and _stored_hash(casino, repo, person) is not None


def check_pin_or_password(casino: Casino, username: str, secret: str, source: Source) -> Person:
    """The person who signs. Wrong PINs and wrong passwords count towards one lockout."""
    with casino.reading() as repo:
        person = repo.find_person(plain_username(username))
        is_pin = _PIN.fullmatch(secret)
        stored = _stored_hash(casino, repo, person) if person and is_pin else None
        is_here = person and stored and is_on_shift(casino, repo, person)
        own = pins.c.username == plain_username(username)
        is_forged = stored and unaccounted_pins(repo.connection, own)
    if not person or not is_pin:
        return authenticate(casino, username, secret, source)
    # PINs may have been turned off under an open form, which must not lock its signer out.
    message = "this casino does not use PINs; sign with the password"
    require(casino.settings.sign_with_pins, Code.BAD_CREDENTIALS, message)
    require(stored, Code.BAD_CREDENTIALS, f"{person.name} has no PIN, and signs with a password")
    if is_forged:
        _remove_forged(casino, person)
        message = f"the stored PIN of {person.name} is not the one that the ledger records"
        raise RefusalError(Code.BAD_CREDENTIALS, f"{message}; sign with the password")
    message = f"{person.name} is not signed in anywhere, and so signs with a password"
    require(is_here, Code.BAD_CREDENTIALS, message)
    return authenticate(casino, username, _keyed(casino, person, secret), source, pin_hash=stored)


def _stored_hash(casino: Casino, repo: Repository, person: Person) -> str | None:
    """None after a new password or a restore, since either changes the key."""
    own = (pins.c.username == person.username) & (pins.c.key_check == _keyed(casino, person, ""))
    stored: str | None = repo.connection.scalar(select(pins.c.pin_hash).where(own))
    return stored


def _remove_forged(casino: Casino, person: Person) -> None:
    with transaction(casino, Request(SYSTEM)) as work:
        if work.connection.execute(
            pins.delete().where(pins.c.username == person.username)
        ).rowcount:
            work.record(ev.CredentialRefused(person.username, "PIN"))


def _keyed(casino: Casino, person: Person, pin: str) -> str:
    text = f"PIN {person.username} {person.password_entry} {pin}"
    return hmac.new(casino.cookie_secret(), text.encode(), "sha256").hexdigest()
