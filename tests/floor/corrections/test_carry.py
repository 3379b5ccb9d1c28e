"""Corrections of Bragge rounds whose carry has moved on. Each stake is £1."""

import pytest
from msgspec.structs import replace

from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections.commands import CorrectRound, plan_correction
from dealer_assist.floor.players.commands import ShareCarry, share_carry
from dealer_assist.floor.requests import Request
from dealer_assist.floor.rounds.commands import SettleRound, settle_round
from dealer_assist.floor.unit_of_work import record_event, transaction
from tests.support.evidence import Bundle
from tests.support.floor import KINGS, QUEENS, SPLIT_POT, card_entry, refused
from tests.support.postgres import slow_on_postgres

pytestmark = slow_on_postgres

JACKS = "Jh Jd 7c 3c 4d"
ONE_WINS, TWO_WINS = {1: KINGS, 2: QUEENS, 3: JACKS}, {1: QUEENS, 2: KINGS, 3: JACKS}
DRAWN = {1: KINGS, 2: KINGS, 3: JACKS}
ONE_TAKES_ALL = {1: "Ah Ad 4c / Kh Kd 5s / 2c 7d", 2: SPLIT_POT[2]}
TWO_TAKES_ALL = {1: ONE_TAKES_ALL[2], 2: ONE_TAKES_ALL[1]}


@pytest.fixture
def five(floor):
    floor.open_table("bragge-5")
    return floor


@pytest.fixture
def eight(floor):
    floor.open_table("bragge-8")
    return floor


def play(floor, *rounds):
    for hands in rounds:
        floor.do(record_event, ev.ShoeShuffled(1))
        floor.play(hands)


def plan(floor, number, hands):
    with floor.casino.reading() as repo:
        command = CorrectRound(1, number, card_entry(hands))
        return plan_correction(repo, "dealer", command, floor.casino.chips[0])


def correct(floor, number, hands, **details):
    """Returns the differences that are not nothing, by seat."""
    players = plan(floor, number, hands).players
    floor.correct(number, hands, **details)
    return {each.seat: each.amount for each in players if each.amount}


def next_shift(floor):
    floor.close_shift()
    floor.open_shift()
    floor.take_table()


def enter_late(floor, hands, paid, carry):
    floor.do(record_event, ev.ShoeShuffled(1))
    late = ev.LateEntry("form 1", tuple(ev.SeatAmount(*each) for each in paid.items()), carry)
    command = SettleRound(1, floor.lock(list(hands)), card_entry(hands), late)
    floor.do(settle_round, command, approver="boss")


def test_later_rounds_are_settled_again_until_the_carry_is_as_recorded(eight):
    play(eight, SPLIT_POT, SPLIT_POT, TWO_TAKES_ALL, SPLIT_POT)
    assert [each.round for each in plan(eight, 1, ONE_TAKES_ALL).corrections] == [1, 2, 3]
    # Seat 1 also won the second stake and the pot, which seat 2 took two rounds later.
    assert correct(eight, 1, ONE_TAKES_ALL) == {1: 400, 2: -400}
    state = eight.state()
    assert (state.carry_total, state.tally.expected_win, state.to_settle_again) == (200, 0, None)
    with eight.casino.reading() as repo:
        assert [repo.round(n).settlement.pots.carry_in["pot"] for n in (2, 3, 4)] == [0, 200, 0]


def test_a_changed_carry_that_nobody_has_won_reaches_the_table(eight):
    play(eight, ONE_TAKES_ALL, SPLIT_POT)
    assert correct(eight, 1, SPLIT_POT) == {1: -400, 2: 200}
    assert (eight.state().carry["pot"], eight.state().tally.expected_win) == (400, 0)


def test_the_carry_does_not_change_under_an_open_round(eight):
    play(eight, ONE_TAKES_ALL, SPLIT_POT)
    eight.lock([1, 2])
    with refused("round-open", "settle or void it first"):
        eight.correct(1, SPLIT_POT)


def test_a_win_that_was_a_draw_is_shared_among_those_who_would_have_played_again(five):
    play(five, ONE_WINS, TWO_WINS)
    assert correct(five, 1, DRAWN) == {1: -200, 2: 100, 3: 100}
    tally = five.state().tally
    assert (tally.shared, tally.expected_win, five.state().carry_total) == (300, 0, 0)
    assert correct(five, 1, ONE_WINS) == {1: 200, 2: -100, 3: -100}
    assert five.state().tally.shared == 0


def test_a_pot_for_players_who_have_gone_home_is_shared_too(five):
    play(five, ONE_WINS)
    next_shift(five)
    assert [each.has_left for each in plan(five, 1, DRAWN).players] == [True] * 3
    assert correct(five, 1, DRAWN) == {1: -200, 2: 100, 3: 100}
    assert five.state().carry_total == 0


def test_shares_are_whole_chips_and_the_rest_is_unclaimed(floor):
    floor.open_table("bragge-5", min_bet=130, max_bet=130)
    chip = floor.casino.chips[0]
    play(floor, ONE_WINS, TWO_WINS)
    share = 130 // chip * chip
    assert 0 < share < 130
    assert correct(floor, 1, DRAWN) == {1: share - 390, 2: share, 3: share}
    tally = floor.state().tally
    assert (tally.unclaimed, tally.corrections) == (390 - 3 * share, 0)


def test_a_draw_that_was_a_win_is_owed_by_whoever_won_the_pot(five):
    play(five, DRAWN, DRAWN, TWO_WINS)
    assert correct(five, 1, ONE_WINS) == {1: 300, 2: -300}
    assert correct(five, 1, DRAWN) == {1: -300, 2: 300}
    assert five.state().tally.expected_win == 0


def test_a_carry_that_was_shared_out_is_shared_again(five):
    play(five, DRAWN)
    five.do(share_carry, ShareCarry(1), "boss")
    assert correct(five, 1, TWO_WINS) == {1: -100, 2: 200, 3: -100}
    assert (five.state().tally.shared, five.state().tally.expected_win) == (0, 0)


def test_the_carry_is_followed_into_the_next_shift(eight):
    play(eight, SPLIT_POT)
    next_shift(eight)
    play(eight, TWO_TAKES_ALL)
    assert correct(eight, 1, ONE_TAKES_ALL) == {1: 400, 2: -400}
    assert [eight.shift(n).tally.expected_win for n in (1, 2)] == [0, 0]


def test_two_players_in_one_seat_each_have_their_own_difference(eight):
    play(eight, SPLIT_POT)
    eight.do(record_event, ev.SeatLeft(1, 2))
    eight.do(record_event, ev.SeatTaken(1, 2, "P-7"))
    play(eight, TWO_TAKES_ALL)
    _, gone, newcomer = plan(eight, 1, ONE_TAKES_ALL).players
    assert (gone.amount, gone.has_left, gone.seats) == (-200, True, {1: 2})
    assert (newcomer.amount, newcomer.has_left, newcomer.key) == (-200, False, "P-7")
    eight.correct(1, ONE_TAKES_ALL, write_off_players=(gone.key,))
    assert (eight.state().tally.not_collected, eight.state().tally.expected_win) == (200, -200)


def test_the_next_paper_form_starts_from_the_carry_that_really_lay_on_the_table(five):
    enter_late(five, ONE_WINS, {1: -100, 2: -100, 3: -100}, {"pot": 300})
    enter_late(five, TWO_WINS, {1: 0, 2: 300, 3: 0}, {"pot": 0})
    tally = five.state().tally
    assert (tally.bet, tally.late_mispays, tally.expected_win) == (300, 0, 0)
    assert correct(five, 1, ONE_WINS) == {1: 300, 2: -300}
    assert five.state().tally.expected_win == 0


def test_a_carry_that_was_wrongly_paid_out_on_paper_is_not_the_houses_loss(eight):
    enter_late(eight, SPLIT_POT, {1: 100, 2: -100}, {"best": 0, "second": 0, "pot": 0})
    assert (eight.state().carry_total, eight.state().tally.expected_win) == (0, 0)
    assert correct(eight, 1, SPLIT_POT) == {1: -200}
    assert (eight.state().carry_total, eight.state().tally.expected_win) == (200, 0)


@pytest.mark.parametrize("carry", [{}, {"best": 0}, {"pot": -1}])
def test_a_late_carry_names_each_stake_with_an_amount(five, carry):
    with refused("bad-amount"):
        enter_late(five, ONE_WINS, {1: 200, 2: -100, 3: -100}, carry)


def test_nothing_comes_between_a_correction_and_the_rounds_that_it_settles_again(eight):
    play(eight, SPLIT_POT, TWO_TAKES_ALL)
    first, second = plan(eight, 1, ONE_TAKES_ALL).corrections

    def record(*events):
        with transaction(eight.casino, Request("dealer", approver="boss")) as work:
            for event in events:
                work.record(event)

    first, second = (replace(each, reason="misread") for each in (first, second))
    with refused("conflict", "round 2 must first be settled again"):
        record(first, ev.ShoeShuffled(1))
    with refused("wrong-correction", "misstates where its carry goes"):
        record(replace(first, carried_to=None))
    with refused("wrong-correction", "only the round that played for a corrected carry"):
        record(second)


def test_the_verifier_finds_a_round_that_was_not_settled_again(eight, tmp_path):
    play(eight, SPLIT_POT, TWO_TAKES_ALL)
    eight.correct(1, ONE_TAKES_ALL)
    play(eight, SPLIT_POT)
    bundle = Bundle(eight.casino, tmp_path / "bundle")
    del bundle.lines[bundle.find("round-corrected", round=2)]
    bundle.renumber()
    bundle.sign()
    assert "round 2 must first be settled again" in bundle.verify().faults[0].message
