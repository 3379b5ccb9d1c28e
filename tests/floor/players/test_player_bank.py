import pytest

from dealer_assist.floor import events as ev
from dealer_assist.floor.rounds.settlement import due
from dealer_assist.floor.unit_of_work import record_event
from tests.support.floor import BANK, LOSER, WINNER, refused
from tests.support.postgres import slow_on_postgres

pytestmark = slow_on_postgres


@pytest.fixture
def table(floor):
    floor.open_table(bank="player", fee=50)
    return floor


def bank_a_round(table, banker, *seats):
    hands = {0: BANK} | dict(zip(seats, (WINNER, LOSER), strict=False))
    return table.play(hands, banker_seat=banker, cover=10_000)


def test_the_banker_pays_and_the_house_earns_only_the_fee(table):
    assert due(bank_a_round(table, 8, 1).data.settlement) == {1: 1000, 8: -1000}
    assert table.state().tally.expected_win == 50


def test_a_void_returns_the_fee_and_is_no_turn_at_the_bank(table):
    for _ in range(3):
        table.lock({1: 100}, banker_seat=2, cover=100)
        table.void()
    assert table.state().tally.fees == 0


def test_the_bank_passes_clockwise_after_two_rounds_running(table):
    bank_a_round(table, 7, 2, 4)
    with refused("bank-turn", "seat 7's turn"):
        bank_a_round(table, 2, 4)
    bank_a_round(table, 7, 2, 4)
    with refused("bank-turn", "2 rounds running"):
        bank_a_round(table, 7, 2)
    with refused("bank-turn", "seat 2's turn"):
        bank_a_round(table, 4, 2)
    assert bank_a_round(table, 2, 7).data.settlement.banker_seat == 2


def test_declining_passes_the_bank_on_but_never_back_past_the_limit(table):
    bank_a_round(table, 1, 3, 5)
    bank_a_round(table, 1, 3, 5)
    table.do(record_event, ev.BankDeclined(1, 3))
    table.do(record_event, ev.BankDeclined(1, 5))
    with refused("bank-turn"):
        bank_a_round(table, 1, 3)
    table.do(record_event, ev.SeatLeft(1, 3))
    assert bank_a_round(table, 5, 1).data.settlement.banker_seat == 5


def test_the_banker_must_cover_all_bets_and_cannot_bet(table):
    with refused("bank-short", "£14.99 does not cover bets of £15.00"):
        table.lock({1: 1000, 2: 500}, banker_seat=3, cover=1499)
    with refused("bad-seats", "cannot bet"):
        table.lock({1: 1000}, banker_seat=1, cover=1000)
    with refused("bad-seats", "must hold the bank"):
        table.lock({1: 1000})


def test_a_bankers_foul_is_refused_until_it_is_set_again(table):
    table.lock({1: 100}, banker_seat=2, cover=100)
    with refused("banker-foul"):
        table.settle({0: "9c 8d Js / Kh Qd / 7h", 1: WINNER})
    assert table.settle({0: BANK, 1: WINNER}).data.settlement.bank == BANK


def test_moving_seats_does_not_restart_a_players_run_at_the_bank(table):
    table.do(record_event, ev.SeatTaken(1, 1, "M1"))
    bank_a_round(table, 1, 3)
    bank_a_round(table, 1, 3)
    table.do(record_event, ev.SeatLeft(1, 1))
    table.do(record_event, ev.SeatTaken(1, 2, "m1"))
    with refused("bank-turn", "2 rounds running"):
        bank_a_round(table, 2, 3)
