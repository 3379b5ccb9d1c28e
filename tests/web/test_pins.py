"""Signing with a PIN."""

import pytest
from sqlalchemy import select

from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.data_folder import SECRET_FILE
from dealer_assist.floor.schema import pins
from dealer_assist.floor.staff.commands import SetPassword, set_password
from tests.support.floor import PASSWORD
from tests.support.requests import PIN, answer, choose_pin, post, to_answer
from tests.support.verify import assert_verifies


@pytest.fixture
def boss(floor, visit):
    floor.open_table()
    floor.lock({1: 1000})
    boss = visit("boss")
    assert "Choose a PIN" in boss.read("/floor")
    assert choose_pin(boss).status_code == 302
    assert "Choose a PIN" not in boss.read("/floor")
    return boss


@pytest.fixture
def burn(floor, visit):
    """Has a burn approved at the table with a secret. Returns any refusal's message."""

    def approve(secret, **more):
        dealer = visit("dealer")
        body = {
            "request_id": f"burning-{floor.size()}",
            "moment": dealer.get("/api/tables/1").json["moment"],
            "card": f"{2 + len(floor.state().shoe.burned)}s",
            "approver": secret and {"username": "boss", "password": secret},
        }
        refusal = post(dealer, "/api/tables/1/burn", **body | more).json.get("error")
        return refusal and refusal["message"]

    return approve


def test_a_pin_approves_only_while_its_owner_is_signed_in(floor, boss, burn):
    assert burn(PIN) is None
    boss.submit("/sign-out")
    assert "not signed in anywhere" in burn(PIN)
    assert burn(PASSWORD) is None
    assert_verifies(floor.casino)


def test_a_pin_signs_nobody_in_and_sets_no_secret(floor, visit, boss):
    assert visit().submit("/sign-in", username="boss", password=PIN).status_code == 422
    assert choose_pin(boss, "7391", current=PIN).status_code == 422
    dealer = visit("dealer")
    choose_pin(dealer)
    assert post(dealer, "/api/unlock", username="dealer", password=PIN).status_code == 422


@pytest.mark.parametrize("pin", ["", "258", "2580147", "25a0", "٢٥٨٠", "7777", "1234", "98765"])
def test_a_weak_or_malformed_pin_is_refused(visit, pin):
    assert choose_pin(visit("boss"), pin).status_code == 422


def test_wrong_pins_and_passwords_count_towards_one_lockout(boss, burn):
    assert burn("0001") == "wrong PIN"
    assert burn("wrong password") == "wrong username or password"
    for secret in ("0002", PIN, PASSWORD):
        assert "3 failed attempts have locked" in burn(secret)


def test_nobody_lifts_a_lockout_at_their_own_screen_to_go_on_guessing(visit, boss, burn):
    burn(None, ask_pit=True)
    for _ in range(2):
        assert answer(boss, password="9999") == "bad-credentials"
    assert boss.submit("/staff/lift-lockout", username="boss").status_code == 302
    assert answer(boss, password="9999") == "locked-out"
    assert boss.submit("/staff/lift-lockout", username="boss").status_code == 403
    assert answer(boss, password=PIN) == "locked-out"
    visit("boss2").submit("/staff/lift-lockout", username="boss")
    assert answer(boss, password=PIN) is None


def test_an_idle_screen_still_signs_and_opens_nothing_else(floor, boss, burn):
    floor.clock.advance(hours=2)
    burn(None, ask_pit=True)
    assert "Requests for Test Boss still come" in boss.read("/sign-in")
    assert answer(boss, password=PIN) is None
    assert boss.get("/floor").location.startswith("/sign-in")
    assert to_answer(boss) == []
    floor.clock.advance(hours=11)
    assert boss.get("/api/requests").status_code == 401
    assert "not signed in anywhere" in burn(PIN)


def test_a_new_password_or_a_new_key_ends_a_pin(floor, visit, boss, burn):
    floor.do(set_password, SetPassword("boss", PASSWORD), "boss")
    boss = visit("boss")
    assert "has no PIN" in burn(PIN)
    choose_pin(boss)
    (floor.casino.folder / SECRET_FILE).write_bytes(b"as after a restore")
    assert "has no PIN" in burn(PIN)
    assert_verifies(floor.casino)


def test_an_old_pin_put_back_in_the_database_is_a_fault_and_signs_nothing(floor, boss, burn):
    with floor.casino.database.reading() as connection:
        old = connection.scalar(select(pins.c.pin_hash))
    choose_pin(boss, "7391")
    with floor.casino.database.writing() as connection:
        connection.execute(pins.update().values(pin_hash=old))
    (fault,) = verify_casino(floor.casino.folder).faults
    assert "stored PIN of 'boss'" in fault.message
    assert "not the one that the ledger records" in burn(PIN)
    assert "a stored PIN of boss was refused" in boss.read("/exceptions")


def test_a_casino_that_has_not_turned_pins_on_takes_none(floor, boss, burn):
    floor.set(sign_with_pins=False)
    for _ in range(4):
        assert burn(PIN) == "this casino does not use PINs; sign with the password"
    assert "Set the PIN" not in boss.read("/pin")
    assert choose_pin(boss).status_code == 409
