"""A manager countersigns the explanation of a large variance."""

import pytest

from dealer_assist.errors import Code
from dealer_assist.floor import events as ev
from dealer_assist.floor.months.state import Month
from dealer_assist.floor.shifts import commands as shifts
from dealer_assist.floor.unit_of_work import record_event
from tests.support.floor import FLOAT, refused
from tests.support.verify import assert_verifies

SHORT = FLOAT - 50_000


@pytest.fixture(autouse=True)
def open_table(floor):
    floor.set(countersign_variances=True)
    floor.add_manager()
    floor.open_table()
    yield
    assert_verifies(floor.casino)


def countersign(floor, actor="manager"):
    floor.do(shifts.review_variance, shifts.ReviewVariance(1, True), actor)


def explain(floor, words):
    floor.do(shifts.amend_explanation, shifts.AmendExplanation(1, words, "asked to"), "boss")


def test_it_stays_on_the_floor_until_it_is_countersigned(floor, visit):
    floor.finish_shift(SHORT, explanation="x")
    manager = visit("manager")
    assert "yet to countersign shift 1, with a variance of -£500.00" in manager.read("/floor")
    with floor.casino.reading() as repo:
        assert "shift 1 is awaiting manager" in Month(repo, "2026-03").obstacles()[0]

    form = manager.open_form("/shifts/1/countersign")
    assert form.send(send_back="yes").status == 422
    assert "Sent back by a manager: Why?" in form.send(send_back="yes", note="Why?").text
    assert "sent back the explanation of shift 1" in manager.read("/floor")

    left_open = manager.open_form("/shifts/1/countersign")
    explain(floor, "A losing hand was paid")
    changed = left_open.send()
    assert "has changed since you opened it" in changed.text
    assert "The variance is countersigned" in changed.send().text
    assert "shift 1" not in manager.read("/floor")
    assert floor.shift().stage == "signed off"


@pytest.mark.parametrize(
    ("closer", "words", "stage"),
    [
        (SHORT - 100, "mispay", "awaiting manager"),
        (FLOAT, "", "awaiting manager"),
        (SHORT, "another story", "awaiting manager"),
        (SHORT, "mispay", "signed off"),
    ],
)
def test_an_amendment_asks_again_only_if_it_changes_what_was_signed(floor, closer, words, stage):
    floor.finish_shift(SHORT, explanation="mispay")
    countersign(floor)
    in_coins = shifts.AmendCount(1, "closer", ev.Count(loose=closer), "recount", dealer="dealer")
    floor.do(shifts.amend_count, in_coins, "boss")
    assert floor.shift().standing_explanation == ("mispay" if closer == SHORT else "")
    floor.sign_off(explanation=words)
    assert floor.shift().stage == stage


def test_a_new_explanation_asks_again_and_a_countersignature_can_be_withdrawn(floor):
    floor.finish_shift(SHORT, explanation="mispay")
    countersign(floor)
    explain(floor, "theft")
    assert floor.shift().stage == "awaiting manager"
    countersign(floor)
    floor.do(shifts.review_variance, shifts.ReviewVariance(1, False, "wrong shift"), "manager")
    assert floor.shift().stage == "awaiting manager"


def test_the_pit_cannot_get_round_it(floor):
    floor.close_shift(tray=SHORT)
    floor.count_drop(0)
    for threshold, why in ((10_000, "must countersign"), (90_000, "not the casino's")):
        with refused(Code.CONFLICT, why):
            floor.do(record_event, ev.ShiftSignedOff(1, -50_000, 0, threshold, "x"), "boss")
    floor.sign_off(explanation="x")
    with refused(Code.FORBIDDEN):
        countersign(floor, "boss2")


@pytest.mark.parametrize(("tray", "is_on"), [(FLOAT - 10_000, True), (SHORT, False)])
def test_no_manager_is_needed_within_the_threshold_or_with_the_control_off(floor, tray, is_on):
    if not is_on:
        floor.set(countersign_variances=False)
    floor.finish_shift(tray, explanation="x")
    assert floor.shift().stage == "signed off"
    with refused(Code.CONFLICT, "no variance for a manager"):
        countersign(floor)
