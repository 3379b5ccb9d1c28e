import pytest

from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections.commands import CorrectRound, correct_round
from dealer_assist.floor.rounds.commands import SettleRound, settle_round
from dealer_assist.floor.rounds.queries import house_result
from dealer_assist.floor.unit_of_work import record_event
from tests.support.evidence import Bundle, blamed
from tests.support.floor import BANK, KINGS, LOSER, QUEENS, WINNER, card_entry, refused
from tests.support.postgres import slow_on_postgres
from tests.support.verify import assert_verifies

pytestmark = slow_on_postgres


def moves(amounts):
    return {each.seat: each.amount for each in amounts}


def test_a_correction_is_a_new_entry_with_the_old_value_the_new_and_the_difference(table):
    settled = table.play({0: BANK, 1: LOSER})
    corrected = table.correct(1, {0: BANK, 1: WINNER})
    assert (corrected.actor, corrected.approver) == ("dealer", "boss")
    assert (corrected.data.corrects, corrected.data.was) == (settled.index, settled.data.settlement)
    assert moves(corrected.data.moved) == {1: 2000}
    with table.casino.reading() as repo:
        record = repo.find_round(1)
    assert (record.settled, house_result(record)) == (settled, -1000)
    assert table.state().tally.expected_win == -1000


def test_a_correction_needs_approval_a_reason_and_a_change(table):
    table.play({0: BANK, 1: LOSER})
    with refused("approval-needed"):
        table.correct(1, {0: BANK, 1: WINNER}, approver=None)
    with refused("bad-text"):
        table.correct(1, {0: BANK, 1: WINNER}, reason=" ")
    with refused("conflict", "changes nothing"):
        table.correct(1, {0: BANK, 1: LOSER})


def test_a_second_correction_moves_only_what_is_still_owed(table):
    table.play({0: BANK, 1: LOSER})
    table.correct(1, {0: BANK, 1: WINNER})
    assert moves(table.correct(1, {0: BANK, 1: WINNER}, bets={1: 1500}).data.moved) == {1: 500}


def test_what_cannot_be_collected_is_written_off_and_leaves_the_expected_win(table):
    table.play({0: BANK, 1: WINNER})
    corrected = table.correct(1, {0: BANK, 1: LOSER}, write_off=(1,)).data
    assert (moves(corrected.moved), moves(corrected.written_off)) == ({}, {1: -2000})
    assert (table.state().tally.expected_win, table.state().tally.not_collected) == (-1000, 2000)


def test_a_debt_is_written_off_once_and_the_write_off_is_undone_if_it_is_paid(table):
    table.play({0: BANK, 1: WINNER, 2: LOSER})
    hands = {0: BANK, 1: "Ts 5s 2h / 4h 3s / 2d", 2: LOSER}
    table.correct(1, hands, write_off=(1,))
    table.correct(1, hands, bets={2: 1500}, write_off=(1,))
    assert table.state().tally.not_collected == 2000
    table.correct(1, hands)
    assert (table.state().tally.expected_win, table.state().tally.not_collected) == (2500, 0)


def test_at_a_player_bank_the_difference_is_the_bankers(floor):
    floor.open_table(bank="player")
    floor.play({0: BANK, 1: LOSER}, banker_seat=2, cover=1000)
    assert moves(floor.correct(1, {0: BANK, 1: WINNER}).data.moved) == {1: 2000, 2: -2000}
    assert floor.state().tally.expected_win == 0


@pytest.mark.parametrize("number", [2, 3, 10**30])
def test_only_a_round_settled_at_this_table_is_corrected(table, number):
    table.play({0: BANK, 1: LOSER})
    table.play({0: BANK, 1: LOSER}, table=table.open_table(dealer="dealer2"))
    with refused("not-found"):
        table.correct(number, {0: BANK, 1: WINNER})


def test_correcting_the_latest_bragge_round_puts_the_carry_and_the_shoe_right(floor):
    floor.open_table("bragge-5")
    floor.play({1: KINGS, 2: QUEENS})
    assert moves(floor.correct(1, {1: KINGS, 2: KINGS}).data.moved) == {1: -200}
    state = floor.state()
    assert (state.carry, state.tally.expected_win) == ({"pot": 200}, 0)
    assert sorted(map(len, state.shoe.sightings().values())) == [2] * 5


def test_a_chip_adjustment_needs_approval_and_comes_from_the_tray(table):
    table.play({0: BANK, 1: LOSER})
    adjustment = ev.ChipsAdjusted(1, 1, "seat 2 was missed", (ev.SeatAmount(2, 200),))
    with refused("approval-needed"):
        table.do(record_event, adjustment)
    table.do(record_event, adjustment, approver="boss")
    assert (table.state().tally.adjustments, table.state().tally.expected_win) == (-200, 800)


def test_a_correction_does_not_pay_again_what_an_adjustment_has_paid(table):
    table.play({0: BANK, 1: LOSER})
    paid = (ev.SeatAmount(1, 1500), ev.SeatAmount(5, 100))
    table.do(record_event, ev.ChipsAdjusted(1, 1, "on account", paid), approver="boss")
    assert moves(table.correct(1, {0: BANK, 1: WINNER}).data.moved) == {1: 500}


@pytest.mark.parametrize(
    ("game", "hands", "banker", "misread"),
    [
        ("swedish-brag", {0: BANK, 1: LOSER}, {"banker_seat": 2, "cover": 9000}, ("4d", "4h")),
        ("bragge-5", {1: QUEENS, 2: KINGS}, {}, ("3s", "3h")),
    ],
)
def test_the_tray_does_not_refund_a_player_who_paid_a_missed_seat(
    floor, game, hands, banker, misread
):
    floor.open_table(game, **{"bank": "player"} if banker else {})
    floor.play(hands, **banker)
    paid = (ev.SeatAmount(2, -500), ev.SeatAmount(4, 500))
    floor.do(record_event, ev.ChipsAdjusted(1, 1, "seat 4 was missed", paid), approver="boss")
    assert floor.correct(1, hands | {1: hands[1].replace(*misread)}).data.moved == ()
    assert floor.state().tally.expected_win == 0


def test_a_correction_that_counts_every_adjustment_verifies_if_it_says_so(floor, tmp_path):
    floor.open_table(bank="player")
    floor.play({0: BANK, 1: LOSER}, banker_seat=2, cover=2000)
    paid = (ev.SeatAmount(2, -500), ev.SeatAmount(4, 500))
    floor.do(record_event, ev.ChipsAdjusted(1, 1, "seat 4 was missed", paid), approver="boss")
    at = floor.correct(1, {0: BANK, 1: LOSER.replace("4d", "4h")}).index
    bundle = Bundle(floor.casino, tmp_path / "bundle")
    bundle.change(at, "data.moved", [{"seat": 2, "amount": 500}])
    bundle.sign()
    assert blamed(bundle.verify()) == [("wrong-correction", at)]
    bundle.lines[at] = bundle.lines[at].replace(b'"left_out":[%d],' % (at - 1), b"")
    bundle.sign()
    assert bundle.verify().sound


def test_the_approver_is_told_of_the_trays_part_and_of_a_bet_outside_the_limits(table):
    table.play({0: BANK, 1: WINNER})
    with refused("approval-needed", "the tray pays £590.00.*£600.00 at seat 1, outside the limits"):
        table.correct(1, {0: BANK, 1: WINNER}, bets={1: 60_000}, approver=None)


def test_a_corrected_bet_stays_within_the_bankers_cover(floor):
    floor.open_table(bank="player")
    floor.play({0: BANK, 1: WINNER}, banker_seat=2, cover=1000)
    with refused("bank-short"):
        floor.correct(1, {0: BANK, 1: WINNER}, bets={1: 1001})


def burn(floor, card):
    floor.do(record_event, ev.CardBurned(1, card), approver="boss")


def test_a_correction_cannot_hold_a_card_that_was_burned_in_its_round(table):
    table.lock({1: 1000})
    burn(table, "As")
    table.settle({0: BANK, 1: LOSER})
    table.play({0: BANK, 1: LOSER})
    with refused("duplicate-card", "As was already seen at the burn"):
        table.correct(1, {0: BANK, 1: WINNER})
    assert moves(table.correct(2, {0: BANK, 1: WINNER}).data.moved) == {1: 2000}


def test_a_correction_goes_by_the_burn_as_it_was_amended(table):
    table.lock({1: 1000})
    burn(table, "As")
    table.do(record_event, ev.BurnAmended(1, "As", "Ah", "misread"), approver="boss")
    table.settle({0: BANK, 1: LOSER})
    table.correct(1, {0: BANK, 1: WINNER})
    assert_verifies(table.casino)


@pytest.mark.parametrize("number", [1, 3])
def test_a_correction_is_checked_against_the_whole_of_a_shoe_that_has_been_shuffled(floor, number):
    floor.open_table("bragge-5")
    plain, held = {1: "2c 3d 5h 7s 9d", 2: "2d 3h 5s 7c Td"}, {1: KINGS, 2: "Ah Ah Ah 2h 4c"}
    floor.play(plain)
    floor.play(held)
    floor.play(plain)
    burn(floor, "Ah")
    floor.do(record_event, ev.ShoeShuffled(1))
    floor.play(plain)
    with_ace = plain | {1: "Ah 3d 5h 7s 9d"}
    with refused("duplicate-card", "Ah was already seen at seat 2 in round 2.*the burn"):
        floor.correct(number, with_ace)
    floor.correct(4, with_ace)
    floor.correct(2, held | {2: "Ah Ah Ad 2h 4c"})
    floor.correct(number, with_ace)
    assert_verifies(floor.casino)


def test_a_new_foul_must_be_confirmed_and_an_old_one_need_not_be(table):
    foul = {0: BANK, 1: "7s 5d 2c / 4h 4c / 3d"}
    table.play({0: BANK, 1: WINNER})
    with refused("foul-unconfirmed", "seat 1 is foul"):
        table.correct(1, foul)
    confirmed = CorrectRound(1, 1, card_entry(foul, confirmed_fouls=(1,)), "misread")
    assert table.do(correct_round, confirmed, approver="boss").data.now.seats[0].outcome == "foul"
    assert moves(table.correct(1, foul, bets={1: 1500}).data.moved) == {1: -500}


def test_a_late_entry_that_paid_a_loser_can_be_written_off(table):
    hands = {0: BANK, 1: LOSER}
    late = ev.LateEntry("form 1", (ev.SeatAmount(1, 1000),))
    command = SettleRound(1, table.lock({1: 1000}), card_entry(hands), late)
    table.do(settle_round, command, approver="boss")
    assert moves(table.correct(1, hands, write_off=(1,)).data.written_off) == {1: -2000}
    assert (table.state().tally.expected_win, table.state().tally.not_collected) == (-1000, 2000)
    with refused("conflict", "changes nothing"):
        table.correct(1, hands, write_off=(1,))


def test_a_closed_shift_takes_the_corrected_figures_and_keeps_its_expected_win(table):
    table.play({0: BANK, 1: WINNER}, bet=2500)
    table.close_shift()
    table.open_shift()
    table.take_table()
    table.correct(1, {0: BANK, 1: WINNER}, bets={1: 25_000})
    first, second = table.shift(1).tally, table.shift(2).tally
    assert (first.bet, first.paid, first.play) == (25_000, 25_000, -25_000)
    assert (first.corrected_later, first.expected_win) == (22_500, -2500)
    assert (second.bet, second.corrections, second.expected_win) == (0, -22_500, -22_500)
    assert_verifies(table.casino)
