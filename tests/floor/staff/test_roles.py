"""Changing a role, and what the person may then no longer do."""

import pytest

from dealer_assist.errors import Code
from dealer_assist.floor import events as ev
from dealer_assist.floor.shifts import commands as shifts
from dealer_assist.floor.staff.commands import ChangeRole, change_role
from dealer_assist.floor.unit_of_work import record_event
from tests.support import months
from tests.support.floor import BANK, FLOAT, LOSER, WINNER, count_of, refused
from tests.support.postgres import slow_on_postgres

pytestmark = slow_on_postgres


def change(floor, username, role, approver="boss2"):
    return floor.do(change_role, ChangeRole(username, ev.Role(role), "promoted"), "admin", approver)


@pytest.fixture
def dealt(floor):
    """`dealer` has dealt round 1 of shift 1, and handed the table to `dealer2`."""
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    floor.do(record_event, ev.TableHandedOver(1, "dealer2"))
    return floor


def test_a_new_role_needs_a_pit_boss_other_than_its_holder_and_ends_their_sign_ins(dealt, visit):
    screen = visit("boss")
    with refused(Code.APPROVAL_NEEDED):
        change(dealt, "boss", "manager", None)
    with refused(Code.BAD_APPROVER, "their own role"):
        change(dealt, "boss", "manager", "boss")
    with refused(Code.FORBIDDEN, "their own role"):
        change(dealt, "admin", "pit-boss")
    with refused(Code.CONFLICT, "must first leave Table 1"):
        change(dealt, "dealer2", "cage")
    assert change(dealt, "boss", "manager").approver == "boss2"
    assert screen.get("/floor").status_code == 302
    assert visit("boss").get("/integrity").status_code == 200


def test_a_promoted_dealer_approves_nothing_about_a_shift_that_they_dealt(dealt, visit):
    change(dealt, "dealer", "pit-boss")
    with refused(Code.FORBIDDEN, "Test Dealer worked shift 1 as dealer"):
        dealt.correct(1, {0: BANK, 1: LOSER}, approver="dealer")
    dealt.close_shift()
    dealt.count_drop(0)
    with refused(Code.FORBIDDEN, "worked shift 1 as dealer"):
        sign_off = shifts.SignOffShift(1, dealt.shift().counted_win, "all well")
        dealt.do(shifts.sign_off_shift, sign_off, "dealer")
    dealt.do(shifts.open_shift, shifts.OpenShift(1, count_of(FLOAT), "dealer2"), "dealer")
    dealt.take_table(1, "dealer2")
    with refused(Code.FORBIDDEN, "worked shift 1 as dealer"):
        dealt.correct(1, {0: BANK, 1: LOSER}, approver="dealer")
    dealt.play({0: BANK, 1: WINNER})
    assert dealt.correct(2, {0: BANK, 1: LOSER}, approver="dealer").approver == "dealer"
    assert 'value="dealer"' in visit("boss").get("/rounds").text


@pytest.mark.parametrize("username", ["dealer", "boss"])
def test_a_new_clerk_cannot_count_the_drop_of_their_old_shift(dealt, username):
    dealt.close_shift()
    change(dealt, username, "cage")
    with refused(Code.FORBIDDEN, "so someone else must act as cage"):
        dealt.do(shifts.count_drop, shifts.CountDrop(1, count_of(0), ""), username)


def test_a_promoted_pit_boss_cannot_countersign_their_own_explanation(floor):
    months.play_march(floor)
    months.set_bases(floor, months.BASES)
    months.explain(floor, "2026-03", *months.DEPARTURES)
    change(floor, "boss", "manager")
    with refused(Code.FORBIDDEN, "you explained a departure as pit boss"):
        months.close(floor, "2026-03", "boss")
    months.close(floor, "2026-03")
