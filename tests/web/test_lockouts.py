"""Wrong passwords stop whoever types them, and nobody else."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import pytest

from dealer_assist.errors import RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.staff import passwords
from dealer_assist.floor.staff.lockouts import MAX_FROM_A_SOURCE, Source
from dealer_assist.floor.staff.passwords import MAX_STRANGERS_WAITING, authenticate
from tests.released.fixtures import command
from tests.support.api_calls import credentials
from tests.support.client import signed_by, visible_text
from tests.support.floor import PASSWORD, refused
from tests.support.postgres import slow_on_postgres

pytestmark = slow_on_postgres


@pytest.fixture
def database(either_database):
    return either_database


def stranger(number):
    return Source(f"the address 192.0.2.{number}", is_stranger=True)


def guess(floor, username, source, times=3):
    for _ in range(times):
        with suppress(RefusalError):
            authenticate(floor.casino, username, "wrong", source)


def signs_in(browser, username="boss", password=PASSWORD):
    return browser.submit("/sign-in", username=username, password=password).status_code == 302


def lock_out(browser, username="boss"):
    for _ in range(3):
        signs_in(browser, username, "wrong")
    assert not signs_in(browser, username)


def test_a_stranger_at_the_same_address_stops_no_approval_sign_in_or_unlock(floor, visit):
    floor.open_table()
    floor.lock({1: 100})
    terminal, boss = visit("dealer"), visit("boss")
    lock_out(visit(), "boss")
    lock_out(visit(), "dealer")

    def post(path, **body):
        headers = {"X-CSRFToken": terminal.csrf_token}
        return terminal.client.post(f"/api/{path}", json=body, headers=headers).status_code

    moment = terminal.get("/api/tables/1").json["moment"]
    void = {"request_id": "a" * 8, "moment": moment, "round": 1, "cause": "misdeal"}
    assert post("tables/1/void", approver=credentials("boss"), **void) == 200
    assert post("lock") < 300
    assert post("unlock", **credentials("dealer")) < 300
    assert "Locked out after wrong passwords: boss, dealer." in boss.read("/floor")
    boss.submit("/sign-out")
    assert signs_in(boss)


def test_another_address_is_free_until_many_have_guessed(floor):
    for number in range(5):
        assert authenticate(floor.casino, "boss", PASSWORD, stranger(99))
        guess(floor, "boss", stranger(number))
    with refused("locked-out", "at any browser at which nobody has signed in"):
        authenticate(floor.casino, "boss", PASSWORD, stranger(99))
    assert authenticate(floor.casino, "boss", PASSWORD, Source("the screen of dealer"))


def test_an_insider_gets_no_fresh_guesses_from_a_new_browser(floor, visit):
    floor.open_table(dealer=None)
    for password in ("one", "two", "three", PASSWORD):
        approval = signed_by(approver="boss") | {"approver_password": password}
        answer = visit("dealer").submit("/deal", table=1, **approval)
    assert "until 19:15:00 at the screen of dealer" in visible_text(answer)


def test_a_source_that_tries_many_names_is_refused_without_hashing(floor, monkeypatch):
    for number in range(MAX_FROM_A_SOURCE):
        guess(floor, f"nobody{number}", stranger(1), times=1)
    monkeypatch.setattr(passwords, "hasher", None)
    with refused("locked-out", "every account"):
        authenticate(floor.casino, "boss", PASSWORD, stranger(1))


@pytest.mark.parametrize("lifter", ["boss2", "admin", "system"])
def test_a_lockout_is_lifted_at_once_and_on_the_record(floor, visit, lifter):
    browser = visit()
    lock_out(browser)
    if lifter == "system":
        command("lift-lockout", "Boss", "--data", floor.casino.folder)
    else:
        page = visit(lifter).open_form("/staff")
        assert "boss is locked out until 19:15:00 at the address 127.0.0.1" in page.text
        assert "is locked out" not in page.send().text
    with floor.casino.reading() as repo:
        lifting = repo.entry(ev.LockoutLifted, floor.size() - 1)
    assert (lifting.actor, lifting.data.username) == (lifter, "boss")
    assert signs_in(browser)


def test_a_night_of_guessing_adds_few_entries_and_they_give_the_count(floor):
    size = floor.size()
    for _ in range(17):
        guess(floor, "boss", stranger(1), times=4)
        floor.clock.advance(minutes=15)
        assert authenticate(floor.casino, "boss", PASSWORD, stranger(1))
    with floor.casino.reading() as repo:
        listed = [repo.entry(ev.SignInFailed, at).data for at in range(size, floor.size())]
    assert [each.that_day for each in listed] == [*range(1, 13), 24, 48]
    assert {each.source for each in listed} == {"the address 192.0.2.1"}
    floor.clock.advance(days=1)
    guess(floor, "boss", stranger(1), times=1)
    assert floor.size() == size + len(listed) + 1


def test_one_password_is_hashed_at_a_time_and_strangers_cannot_take_every_thread(
    floor, monkeypatch
):
    release, hashing, most = Event(), [], []

    def matches(*_):
        hashing.append(None)
        most.append(len(hashing))
        release.wait(30)
        hashing.pop()
        return True

    def attempt(number):
        try:
            return authenticate(floor.casino, "boss", PASSWORD, stranger(number)).username
        except RefusalError as refusal:
            return refusal.code
        finally:
            release.set()

    monkeypatch.setattr(passwords, "is_password", matches)
    with ThreadPoolExecutor(MAX_STRANGERS_WAITING + 1) as threads:
        answers = sorted(threads.map(attempt, range(MAX_STRANGERS_WAITING + 1)))
    assert (answers, max(most)) == (["boss"] * MAX_STRANGERS_WAITING + ["busy"], 1)
