"""Paying a player at the cage, after the round's shift has closed."""

import pytest
from msgspec.structs import replace

from dealer_assist.errors import Code
from dealer_assist.floor.corrections.commands import PayAtCage, pay_at_cage
from dealer_assist.floor.months.state import Month
from dealer_assist.floor.shifts.details import shift_details
from dealer_assist.floor.shifts.gaming_day import gaming_day
from dealer_assist.floor.unit_of_work import record_event
from tests.support.client import signed_by, spreadsheet
from tests.support.floor import BANK, FLOAT, LOSER, WINNER, refused
from tests.support.requests import answer, to_answer
from tests.support.verify import assert_verifies

RIGHT = {0: BANK, 1: WINNER}


def pay(floor, total, seat=1, actor="cage", approver="boss"):
    return floor.do(pay_at_cage, PayAtCage(1, seat, total, "came back"), actor, approver)


@pytest.fixture
def misread(floor):
    """A winning £10 was taken as a loser, so its player is owed £20."""
    floor.open_table()
    floor.play({0: BANK, 1: LOSER})


def open_again(floor):
    floor.open_shift()
    floor.take_table()


def test_a_debt_that_was_written_off_is_paid_and_lands_in_every_figure(floor, misread, visit):
    floor.correct(1, RIGHT, write_off=(1,))
    floor.finish_shift(tray=FLOAT + 1000)
    cage = visit("cage")
    assert "£20.00 £0.00 Pay" in cage.read("/cage")

    form = cage.open_form("/cage/pay?round=1&seat=1")
    for _ in ("a tap", "and another"):
        page = form.send(total="20", reason="came back", **signed_by(approver="boss"))
        assert "Pay £20.00 for seat 1 of round 1" in page.text
    assert "£0.00 £20.00 Amend" in page.text

    shift = floor.shift()
    assert (shift.counted_win, shift.variance, shift.tally.not_paid) == (-1000, 0, 0)
    assert shift.stage == "awaiting sign-off"
    with floor.casino.reading() as repo:
        day = gaming_day(floor.casino, repo, floor.clock.now.date())
        assert day.total.periods[0].win == Month(repo, "2026-03").now.lines[0].figures.win == -1000
        assert shift_details(floor.casino, repo, shift).running_result[-1] == -1000
    boss = visit("boss")
    (row,) = spreadsheet(boss.get("/shifts/accounting?format=csv"))
    assert (row["Paid at the cage"], row["Win"], row["Variance"]) == ("20.00", "-10.00", "0.00")
    assert "paid to seat 1 at the cage: £20.00" in boss.read("/rounds/1")
    assert_verifies(floor.casino)


def test_a_pit_boss_approves_it_on_their_own_screen(floor, misread, visit):
    floor.close_shift()
    waiting = visit("cage").open_form("/cage/pay?round=1&seat=1").send(total="20", reason="misread")
    (request,) = to_answer(visit("boss"))
    assert "paying £20.00 to seat 1 of round 1" in request["summary"]["title"]
    answer(visit("boss"))
    assert "Pay £20.00" in waiting.send().text
    assert_verifies(floor.casino)


def test_a_later_correction_does_not_pay_the_player_again(floor, misread):
    floor.finish_shift(tray=FLOAT + 1000)
    pay(floor, 2000)
    open_again(floor)
    assert floor.correct(1, RIGHT).data.moved == ()
    assert [floor.shift(number).tally.expected_win for number in (1, 2)] == [-1000, 0]
    assert_verifies(floor.casino)


def test_a_wrong_payment_is_put_right_and_the_write_off_follows(floor, misread):
    floor.finish_shift(tray=FLOAT + 1000)
    open_again(floor)
    floor.correct(1, RIGHT, write_off=(1,))
    for total, unpaid in ((20_000, 0), (0, 2000), (500, 1500)):
        pay(floor, total)
        assert floor.shift(1).counted_win == 1000 - total
        assert [floor.shift(number).tally.not_paid for number in (1, 2)] == [0, unpaid]
    assert floor.correct(1, RIGHT, reason="paid the rest").data.moved[0].amount == 1500
    assert floor.shift(2).tally.not_paid == 0
    assert_verifies(floor.casino)


def test_only_the_cage_pays_with_approval_for_a_closed_shifts_seat(floor, misread, visit):
    with refused(Code.CONFLICT, "its dealer pays from the tray"):
        pay(floor, 2000)
    floor.close_shift()
    with refused(Code.APPROVAL_NEEDED, "paying £20.00 to seat 1 of round 1"):
        pay(floor, 2000, approver=None)
    with refused(Code.FORBIDDEN):
        pay(floor, 2000, actor="boss2")
    with refused(Code.BAD_AMOUNT):
        pay(floor, -100)
    for query, why in (("round=1&seat=2", "was not in round 1"), ("round=9&seat=1", "no round 9")):
        assert why in visit("cage").open_form(f"/cage/pay?{query}").text
    paid = pay(floor, 2000).data
    with refused(Code.CONFLICT, "misstates"):
        floor.do(record_event, replace(paid, now=3000), "cage", "boss")


def test_a_pit_boss_approves_it_from_the_pit(floor, misread, visit):
    floor.finish_shift()
    form = visit("cage").open_form("/cage/pay?round=1&seat=1")
    waiting = form.send(total="20", reason="came back")
    assert "£20.00" in str(to_answer(visit("boss"))[0]["summary"])
    answer(visit("boss"))
    assert "Pay £20.00 for seat 1 of round 1" in waiting.send().text
