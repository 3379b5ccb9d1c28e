"""Whoever edits the database cannot sign or approve in someone else's name."""

import json
from contextlib import closing

import pytest
from sqlalchemy import select, text

from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.floor import events as ev
from dealer_assist.floor import schema
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.staff import passwords
from dealer_assist.floor.staff.bindings import digest
from dealer_assist.floor.staff.commands import SetPassword, change_access, set_password
from dealer_assist.floor.staff.passwords import authenticate
from dealer_assist.floor.staff.sign_ins import sign_in, sign_out, signed_in_person
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.ledger.store import scan
from tests.released.fixtures import EDGES, unpack
from tests.support.floor import PASSWORD, refused
from tests.support.postgres import slow_on_postgres

SET_HASH = "UPDATE credentials SET password_hash = :hash WHERE username = 'boss'"
ADD_SIGN_IN = "INSERT INTO sign_ins VALUES (:hash, :username, :now, :now)"
NOW = "2026-03-06T19:00:00.000Z"


@pytest.fixture
def database(either_database):
    return either_database


def edit(casino, statement, **values):
    with casino.database.writing() as connection:
        connection.execute(text(statement), values)


def row(casino, table, username="boss"):
    with casino.reading() as repo:
        return repo.connection.execute(select(table).where(table.c.username == username)).one()


def entries(casino):
    with casino.reading() as repo:
        return [json.loads(stored.body) for stored in scan(repo.connection)]


def faults(casino):
    return [(fault.code, fault.message) for fault in verify_casino(casino.folder).faults]


def who(casino, token):
    person = signed_in_person(casino, token, is_activity=True)
    return person and person.username


@slow_on_postgres
def test_a_planted_hash_is_refused_and_reported_until_a_new_password_is_set(floor):
    edit(floor.casino, SET_HASH, hash=passwords.hasher.hash("the thief's own"))
    with refused("bad-credentials", "not the one that the ledger records"):
        authenticate(floor.casino, "boss", "the thief's own")
    assert entries(floor.casino)[-1]["data"] == {"username": "boss", "kind": "password"}
    ((code, message),) = faults(floor.casino)
    assert (code, "'boss'" in message) == ("credential", True)

    floor.do(set_password, SetPassword("boss", "a new start"), "system")
    assert authenticate(floor.casino, "boss", "a new start").username == "boss"
    assert faults(floor.casino) == []


@pytest.mark.parametrize("kind", ["old", "colleague's", "rehashed", "junk"])
@slow_on_postgres
def test_no_other_hash_will_do(floor, kind):
    other = {
        "old": row(floor.casino, schema.credentials).password_hash,
        "colleague's": row(floor.casino, schema.credentials, "dealer").password_hash,
        "rehashed": passwords.hasher.hash(PASSWORD),
        "junk": "not a hash",
    }[kind]
    floor.do(set_password, SetPassword("boss", PASSWORD), "boss")
    edit(floor.casino, SET_HASH, hash=other)
    with refused("bad-credentials", "ledger"):
        authenticate(floor.casino, "boss", PASSWORD)


@pytest.mark.parametrize("change", ["is_bound = false", "password_entry = {dealers}"])
@slow_on_postgres
def test_editing_the_read_table_too_does_not_help(floor, change):
    dealers = row(floor.casino, schema.staff, "dealer").password_entry
    edit(floor.casino, f"UPDATE staff SET {change.format(dealers=dealers)} WHERE username = 'boss'")
    edit(floor.casino, SET_HASH, hash=row(floor.casino, schema.credentials, "dealer").password_hash)
    with refused("bad-credentials", "ledger"):
        authenticate(floor.casino, "boss", PASSWORD)
    assert "credentials-bound" not in {entry["type"] for entry in entries(floor.casino)}


@slow_on_postgres
def test_the_ledger_takes_no_second_binding_and_no_password_without_one(floor):
    with refused("conflict", "already records"):
        floor.do(record_event, ev.CredentialsBound("boss", digest("planted")), "system")
    with refused("conflict", "no credential"):
        floor.do(record_event, ev.PasswordChanged("boss"), "system")


@slow_on_postgres
def test_no_part_of_a_hash_or_token_reaches_the_ledger(floor):
    token = sign_in(floor.casino, authenticate(floor.casino, "boss", PASSWORD))
    *_, salt, hashed = row(floor.casino, schema.credentials).password_hash.split("$")
    ledger = json.dumps(entries(floor.casino))
    assert [secret for secret in (salt, hashed, token) if secret in ledger] == []


@pytest.mark.parametrize("kind", ["planted", "renamed", "signed out", "password", "disabled"])
@slow_on_postgres
def test_a_sign_in_that_the_ledger_does_not_have_open_is_refused_and_reported(floor, kind):
    casino, name = floor.casino, "dealer" if kind == "renamed" else "boss"
    person = authenticate(casino, name, PASSWORD)
    token = "made up" if kind == "planted" else sign_in(casino, person)
    if kind == "signed out":
        sign_out(casino, person, token, leave_table=False)
    elif kind == "password":
        floor.do(set_password, SetPassword("boss", PASSWORD), "boss")
    elif kind == "disabled":
        for active in (False, True):
            floor.do(change_access, ev.StaffAccessChanged("boss", active), "admin")
    edit(casino, "DELETE FROM sign_ins")
    edit(casino, ADD_SIGN_IN, hash=digest(token), username="boss", now=NOW)
    size = floor.size()
    assert (who(casino, token), who(casino, token), floor.size()) == (None, None, size + 1)
    assert entries(casino)[-1]["data"] == {"username": "boss", "kind": "sign-in"}


@slow_on_postgres
def test_stray_and_missing_rows_are_faults_that_a_new_password_clears(floor):
    edit(floor.casino, ADD_SIGN_IN, hash=digest("made up"), username="cage", now=NOW)
    edit(floor.casino, "UPDATE credentials SET username = 'ghost' WHERE username = 'boss'")
    named = [message.split("'")[1] for _, message in faults(floor.casino)]
    assert named == ["boss", "ghost", "cage"]
    floor.do(set_password, SetPassword("boss", PASSWORD), "system")
    assert faults(floor.casino) == []


def test_a_released_casino_keeps_its_passwords_and_sign_ins_and_they_get_bound(tmp_path):
    with closing(open_casino(unpack(EDGES, tmp_path) / "live")) as casino:
        now = casino.clock().isoformat()[:23] + "Z"
        edit(casino, ADD_SIGN_IN, hash=digest("from before"), username="dealer", now=now)
        assert who(casino, "from before") == "dealer"
        assert authenticate(casino, "boss", PASSWORD).username == "boss"
        with casino.reading() as repo:
            assert all(person.is_bound for person in repo.people())
        assert who(casino, "from before") == "dealer"

        edit(casino, SET_HASH, hash=passwords.hasher.hash("the thief's own"))
        with refused("bad-credentials", "ledger"):
            authenticate(casino, "boss", "the thief's own")
        assert [code for code, _ in faults(casino)] == ["credential"]
