import pytest

from dealer_assist.floor import events as ev
from dealer_assist.floor.rounds.queries import house_result
from dealer_assist.floor.unit_of_work import record_event
from tests.support.floor import BANK, KINGS, LOSER, QUEENS, WINNER, refused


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
    assert sorted(map(len, state.sightings().values())) == [2] * 5


def test_once_the_carry_has_been_used_it_is_a_chip_adjustment_instead(floor):
    floor.open_table("bragge-5")
    floor.play({1: KINGS, 2: KINGS})
    floor.play({1: QUEENS, 2: KINGS})
    with refused("carry-used"):
        floor.correct(1, {1: KINGS, 2: QUEENS})
    adjustment = ev.ChipsAdjusted(1, 1, "seat 1 had won", (ev.SeatAmount(1, 200),))
    with refused("approval-needed"):
        floor.do(record_event, adjustment)
    floor.do(record_event, adjustment, approver="boss")
    assert (floor.state().tally.adjustments, floor.state().tally.expected_win) == (-200, -200)


def test_a_correction_does_not_pay_again_what_an_adjustment_has_paid(table):
    table.play({0: BANK, 1: LOSER})
    paid = (ev.SeatAmount(1, 1500), ev.SeatAmount(5, 100))
    table.do(record_event, ev.ChipsAdjusted(1, 1, "on account", paid), approver="boss")
    assert moves(table.correct(1, {0: BANK, 1: WINNER}).data.moved) == {1: 500}


def test_the_approver_is_told_of_the_trays_part_and_of_a_bet_outside_the_limits(table):
    table.play({0: BANK, 1: WINNER})
    with refused("approval-needed", "the tray pays £590.00.*£600.00 at seat 1, outside the limits"):
        table.correct(1, {0: BANK, 1: WINNER}, bets={1: 60_000}, approver=None)


def test_a_corrected_bet_stays_within_the_bankers_cover(floor):
    floor.open_table(bank="player")
    floor.play({0: BANK, 1: WINNER}, banker_seat=2, cover=1000)
    with refused("bank-short"):
        floor.correct(1, {0: BANK, 1: WINNER}, bets={1: 1001})


def test_no_correction_makes_a_pot_for_players_who_have_gone_home(floor):
    floor.open_table("bragge-5")
    floor.play({1: KINGS, 2: QUEENS})
    floor.close_shift()
    floor.open_shift()
    floor.take_table()
    with refused("carry-used"):
        floor.correct(1, {1: KINGS, 2: KINGS})
