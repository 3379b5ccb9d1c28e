"""Changing the limits of an open table, or of one player."""

import pytest

from dealer_assist.errors import Code
from dealer_assist.floor import events as ev
from dealer_assist.floor.shifts.commands import ChangeLimits, change_limits
from dealer_assist.floor.unit_of_work import record_event
from tests.support.floor import BANK, KINGS, QUEENS, WINNER, refused
from tests.support.verify import assert_verifies


def change(floor, least, most, seat=None, actor="boss"):
    floor.do(change_limits, ChangeLimits(1, ev.Limits(least, most), seat), actor)


@pytest.fixture
def high_roller(floor):
    floor.open_table()
    floor.do(record_event, ev.SeatTaken(1, 2, "P7"))
    change(floor, 100, 200_000, seat=2)


def test_a_table_obeys_its_new_limits_in_the_same_shift(floor, visit):
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    page = visit("boss").open_form("/shifts/1/limits").send(max_bet="2,000")
    assert "Table 1: £1.00 to £2,000.00 from the next round" in page.text
    floor.play({0: BANK, 1: WINNER}, bet=200_000)
    with refused(Code.APPROVAL_NEEDED, "outside the limits of £1.00 to £2,000.00"):
        floor.lock({1: 200_100})
    assert floor.shift().tally.rounds == 2
    assert "£1.00 to £500.00 → £1.00 to £2,000.00" in visit("boss").read("/shifts/1")
    assert_verifies(floor.casino)


def test_a_players_limit_is_theirs_alone(floor, high_roller):
    with refused(Code.APPROVAL_NEEDED, "at seat 1, outside the limits of £1.00 to £500.00$"):
        floor.lock({1: 200_000, 2: 200_000})
    assert floor.play({0: BANK, 2: WINNER}, bet=200_000).approver is None
    assert_verifies(floor.casino)


@pytest.mark.parametrize("ending", ["leaves", "is replaced", "table closes", "is taken away"])
def test_a_players_limit_ends(floor, high_roller, visit, ending):
    match ending:
        case "leaves":
            floor.do(record_event, ev.SeatLeft(1, 2))
        case "is replaced":
            floor.do(record_event, ev.SeatTaken(1, 2, "P8"))
        case "table closes":
            floor.close_shift()
            floor.open_shift()
            floor.take_table()
        case "is taken away":
            visit("boss").open_form("/shifts/1/limits").send(seat="2")
    assert floor.state().player_limits == {}
    with refused(Code.APPROVAL_NEEDED):
        floor.lock({2: 200_000})


def test_a_limit_is_not_given_to_whoever_took_the_seat_meanwhile(floor, high_roller, visit):
    form = visit("boss").open_form("/shifts/1/limits")
    floor.do(record_event, ev.SeatTaken(1, 2, "P8"))
    assert "has changed since you opened it" in form.send(seat="2", max_bet="9000").text
    assert floor.state().player_limits == {}


def test_limits_that_cannot_be_are_refused(floor, high_roller):
    with refused(Code.FORBIDDEN):
        change(floor, 100, 900, actor="dealer")
    with refused(Code.BAD_AMOUNT, "the maximum bet must be from £9.00"):
        change(floor, 900, 100)
    with refused(Code.BAD_SEATS, "seat 3 is empty"):
        change(floor, 100, 900, seat=3)
    floor.lock({1: 1000})
    with refused(Code.ROUND_OPEN, "round 1 is in play"):
        change(floor, 100, 900)


def test_bragge_changes_its_stake_for_everyone(floor, visit):
    floor.open_table("bragge-5")
    floor.play({1: KINGS, 2: QUEENS})
    with refused(Code.BAD_TABLE, "the same stake"):
        change(floor, 500, 500, seat=1)
    visit("boss").open_form("/shifts/1/limits").send(stake="5")
    floor.do(record_event, ev.ShoeShuffled(1))
    assert floor.play({1: KINGS, 2: QUEENS}).data.settlement.seats[0].net == 500
    assert_verifies(floor.casino)
