"""One count as a shift's closer and the next one's opener."""

import pytest
from msgspec.structs import replace

from dealer_assist.errors import Code
from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections.commands import CorrectRound, plan_correction
from dealer_assist.floor.months.queries import later_amendments
from dealer_assist.floor.months.state import Month
from dealer_assist.floor.shifts.commands import RollOver, roll_over
from dealer_assist.floor.unit_of_work import record_event
from tests.support import months
from tests.support.client import signed_by
from tests.support.floor import (
    BANK,
    FLOAT,
    LOSER,
    SPLIT_POT,
    WINNER,
    card_entry,
    count_of,
    refused,
)
from tests.support.requests import answer, to_answer
from tests.support.verify import assert_verifies


def roll(floor, tray=FLOAT, dealer="dealer", absent=""):
    command = RollOver(floor.state().shift, count_of(tray), dealer, absent)
    return floor.do(roll_over, command, "boss")


def test_the_table_plays_on_as_it_was(floor, visit):
    floor.open_table("bragge-8")
    floor.do(record_event, ev.SeatTaken(1, 1, "P1"))
    floor.do(record_event, ev.SeatTaken(1, 3, "P3"))
    floor.play(SPLIT_POT)
    before = floor.state()
    floor.clock.advance(hours=12)

    form = visit("boss").open_form("/shifts/1/roll-over")
    for _ in ("a tap", "and another"):
        page = form.send(count_100000="10", **signed_by(dealer="dealer"))
        assert "Table 1 plays on in shift 2" in page.text

    after, first, second = floor.state(), floor.shift(1), floor.shift(2)
    assert replace(after, shift=1, tally=before.tally, last_closer=None, last_change=0) == replace(
        before, last_change=0
    )
    assert first.carry_out == second.carry_in == before.carry_total > 0
    assert first.closed.count == second.opened.count
    assert (first.gaming_day, second.gaming_day) == ("2026-03-06", "2026-03-07")
    assert (first.stage, first.tally.rounds, second.tally.rounds) == ("awaiting drop", 1, 0)
    assert_verifies(floor.casino)


def test_the_dealer_signs_the_one_count_at_the_terminal(floor, visit):
    floor.open_table()
    waiting = visit("boss").open_form("/shifts/1/roll-over").send(count_100="300")
    (request,) = to_answer(visit("dealer"))
    assert [count["total"] for count in request["summary"]["counts"]] == ["£300.00"]
    assert floor.state().shift == 1
    answer(visit("dealer"))
    assert "plays on in shift 2" in waiting.send().text
    assert_verifies(floor.casino)


@pytest.mark.parametrize(("figure", "shift"), [("closer", 1), ("opener", 2)])
def test_amending_the_count_keeps_both_shifts_right(floor, visit, figure, shift):
    floor.open_table()
    roll(floor, FLOAT + 500)
    floor.count_drop(0)
    floor.sign_off()
    floor.finish_shift()
    assert [floor.shift(number).variance for number in (1, 2)] == [500, -500]

    floor.amend(figure, FLOAT, shift)
    for number, name in ((1, "Closer"), (2, "Opener")):
        amended = floor.shift(number)
        assert (amended.variance, amended.opener_difference) == (0, 0)
        assert amended.stage == "awaiting sign-off"
        page = visit("boss").read(f"/shifts/{number}")
        assert f"{name} amended" in page
        assert "closer of shift 1 and opener of shift 2: £10,005.00 → £10,000.00" in page
        assert "differs" not in page
    assert_verifies(floor.casino)


def test_a_closed_month_shows_an_amendment_made_in_the_next_months_shift(floor):
    floor.add_manager()
    months.go_to(floor, "2026-03-31")
    floor.open_table()
    months.go_to(floor, "2026-04-01")
    roll(floor)
    floor.count_drop(0)
    floor.sign_off()
    months.close(floor, "2026-03")
    amendment = floor.amend("opener", FLOAT + 100, shift=2)
    with floor.casino.reading() as repo:
        (line,) = later_amendments(repo, Month(repo, "2026-03"))
    assert line.entry.index == amendment.index


def test_an_absent_dealer_owes_one_signature(floor):
    floor.open_table()
    with refused(Code.SIGNATURE_NEEDED):
        roll(floor, dealer="")
    roll(floor, dealer="", absent="taken ill")
    assert [len(floor.shift(number).owed) for number in (1, 2)] == [1, 0]
    assert_verifies(floor.casino)


def test_a_player_who_stayed_has_not_left_for_a_later_correction(floor):
    floor.open_table()
    floor.play({0: BANK, 1: LOSER})
    roll(floor)
    with floor.casino.reading() as repo:
        correction = CorrectRound(1, 1, card_entry({0: BANK, 1: WINNER}))
        (player,) = plan_correction(repo, "dealer", correction, 100).players
    assert not player.has_left


def test_a_corrected_pot_goes_on_over_a_rollover(floor):
    floor.open_table("bragge-8")
    floor.play({1: "Ah Ad 4c / Kh Kd 5s / 2c 7d", 2: SPLIT_POT[2]})
    roll(floor)
    floor.do(record_event, ev.ShoeShuffled(1))
    floor.play(SPLIT_POT)
    assert floor.correct(1, SPLIT_POT).data.round == 2
    assert_verifies(floor.casino)


@pytest.mark.parametrize(
    "forged", [{"opener": count_of(5)}, {"continues": None}, {"dealer": "dealer2"}]
)
def test_the_opener_must_be_the_closer(floor, forged):
    floor.open_table()
    floor.do(record_event, ev.ShiftClosed(1, 1, count_of(FLOAT), "dealer", rolls_over=True), "boss")
    opening = ev.ShiftOpened(1, 2, "2026-03-06", count_of(FLOAT), "dealer", FLOAT, continues=1)
    with refused(Code.CONFLICT, "the same count and signers"):
        floor.do(record_event, replace(opening, **forged), "boss")
    floor.do(record_event, opening, "boss")


def test_the_dealer_signs_once_at_the_terminal_while_another_table_opens(floor, visit):
    floor.open_table()
    waiting = visit("boss").open_form("/shifts/1/roll-over").send(count_100="300")
    (request,) = to_answer(visit("dealer"))
    assert [count["total"] for count in request["summary"]["counts"]] == ["£300.00"]
    floor.open_table(dealer="dealer2")
    answer(visit("dealer"))
    waiting.send()
    assert floor.state().shift == 3
    assert_verifies(floor.casino)
