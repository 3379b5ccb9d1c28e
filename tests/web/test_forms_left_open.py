"""A form left open while its figures change, or until its author's sign-in ends."""

import pytest

from dealer_assist.floor import events as ev
from dealer_assist.floor.staff.commands import change_access
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.web.pages import shifts
from tests.support.client import signed_by
from tests.support.floor import BANK, FLOAT, KINGS, LOSER, PASSWORD, QUEENS

CHANGED = "This page has changed since you opened it"
DEALER = signed_by(dealer="dealer")
COUNT = {"count_2500": "37", "loose": "1.50"}
RECOUNT = COUNT | {"reason": "counted again"}


@pytest.fixture
def carry(floor):
    """£3 has rolled over, and three seats have a claim on it."""
    floor.open_table("bragge-5")
    floor.play({1: KINGS, 2: KINGS, 3: QUEENS})
    return floor


def test_the_share_out_shows_the_new_shares_and_asks_again(carry, visit):
    form = visit("boss").open_form("/shifts/1/share-carry")
    carry.do(record_event, ev.SeatLeft(1, 3))
    again = form.send()
    assert (again.status, again.text.count(CHANGED), carry.state().carry_total) == (409, 1, 300)
    assert ("Seat 3" in form.text, "Seat 3" in again.text) == (True, False)
    assert "to each of seats 1, 2." in again.send().text


def test_a_change_just_before_the_write_lock_is_caught(carry, visit, monkeypatch):
    share_carry = shifts.share_carry

    def after_a_departure(*arguments):
        carry.do(record_event, ev.SeatLeft(1, 3))
        return share_carry(*arguments)

    monkeypatch.setattr(shifts, "share_carry", after_a_departure)
    assert visit("boss").open_form("/shifts/1/share-carry").send().status == 409
    assert carry.state().carry_total == 300


def test_a_double_click_is_not_taken_for_a_change(carry, visit):
    form = visit("boss").open_form("/shifts/1/share-carry")
    size = carry.size()
    assert [form.send().path, form.send().path, carry.size()] == ["/shifts/1"] * 2 + [size + 1]


def test_each_form_asks_again_when_its_figures_change(floor, visit):
    people = {name: visit(name) for name in ("admin", "boss", "cage2")}

    def asks_again(user, path, change, **typed):
        form = people[user].open_form(path)
        change()
        size, again = floor.size(), form.send(**typed)
        assert (again.status, CHANGED in again.text, floor.size()) == (409, True, size), path
        assert ('value="37"' in again.html) == ("count_2500" in typed), path
        assert (again.send(**typed).status, floor.size()) == (200, size + 1), path

    def amend(*count, **details):
        return lambda: floor.amend(*count, **details)

    floor.open_table()
    slip, signers = floor.slip("fill", 500), DEALER | signed_by(cage="cage")
    asks_again("boss", "/slips/1/void", amend("fill", 600, slip=slip), reason="torn", **signers)
    asks_again("boss", "/shifts/1/amend/opener", amend("opener", 5), **RECOUNT, **DEALER)
    asks_again(
        "boss", "/shifts/1/close", lambda: floor.play({0: BANK, 1: LOSER}), **COUNT, **DEALER
    )
    asks_again("cage2", "/shifts/1/drop", lambda: floor.count_drop(5), loose="1", reason="again")
    asks_again("boss", "/shifts/1/amend/credit", amend("credit", 500), **RECOUNT, **signers)
    asks_again("boss", "/shifts/1/sign-off", amend("closer", FLOAT), explanation="looked into")
    table = {"name": "Salon", "min_bet": "1", "max_bet": "50"}
    rename = people["admin"].open_form("/tables/1")
    asks_again("admin", "/tables/1", lambda: rename.send(**table), **table | {"name": "Snug"})
    asks_again("boss", "/tables/1/open", amend("closer", 5), note="new float", **COUNT, **DEALER)
    disabling = ev.StaffAccessChanged("dealer2", False)
    asks_again(
        "admin",
        "/staff/person/dealer2",
        lambda: floor.do(change_access, disabling, "admin"),
        **{"password": PASSWORD, "password_again": PASSWORD} | signed_by(approver="boss"),
    )


def test_new_figures_are_announced_beside_another_refusal(floor, visit):
    floor.open_table()
    form = visit("boss").open_form("/shifts/1/close")
    floor.slip("fill", 500)
    again = form.send(count_2500="many", **DEALER)
    assert ("'many'" in again.text, CHANGED in again.text) == (True, True)


@pytest.fixture
def held(floor, visit):
    """The sign-in page that answers a tray count sent after the idle timeout."""
    floor.open_table()
    form = visit("boss").open_form("/shifts/1/close")
    floor.clock.advance(hours=1)
    return form.send(**COUNT, **DEALER)


def test_a_count_sent_after_the_timeout_is_found_again_without_its_passwords(floor, held):
    assert (held.status, 'value="37"' in held.html) == (401, False)
    mistyped = held.send(username="boss", password="wrong")
    form = mistyped.send(username="boss", password=PASSWORD)
    assert (form.path, floor.shift().stage) == ("/shifts/1/close", "open")
    assert "It has not been sent" in form.text
    for name, text in (COUNT | {"dealer_username": "dealer"}).items():
        assert f'name="{name}" value="{text}"' in form.html
    assert PASSWORD not in form.html
    form.send(**COUNT, **DEALER)
    assert floor.shift().closed.count.total == 92_650


def test_nobody_else_finds_the_form(held):
    page = held.send(username="boss2", password=PASSWORD)
    assert (page.path, 'value="37"' in page.html) == ("/floor", False)


def test_a_form_is_not_recorded_under_whoever_has_signed_in_since(floor, visit):
    floor.open_table()
    screen = visit("boss")
    form = screen.open_form("/shifts/1/fill")
    screen.submit("/sign-in", username="boss2", password=PASSWORD)
    held = form.send(**COUNT)
    assert (held.status, floor.shift().slips) == (401, [])
    assert 'value="37"' in held.send(username="boss", password=PASSWORD).html


def test_a_form_that_is_found_again_says_if_its_figures_have_changed(floor, held):
    floor.slip("fill", 500)
    assert CHANGED in held.send(username="boss", password=PASSWORD).text


def test_the_longest_notes_are_found_again(floor, visit):
    floor.open_table()
    form, note = visit("boss").open_form("/shifts/1/amend/opener"), "桌" * 2000
    floor.clock.advance(hours=1)
    found = form.send(reason=note, absent=note).send(username="boss", password=PASSWORD)
    assert found.text.count(note) == 2


def test_a_held_form_that_was_damaged_only_signs_in(held):
    assert held.send(username="boss", password=PASSWORD, held="damaged £").path == "/floor"
