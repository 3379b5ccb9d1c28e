from concurrent.futures import ThreadPoolExecutor

import pytest

from dealer_assist.floor import events as ev
from dealer_assist.floor import unit_of_work
from dealer_assist.floor.requests import Request
from dealer_assist.floor.rounds.commands import (
    LockBets,
    SettleRound,
    VoidRound,
    lock_bets,
    settle_round,
    void_round,
)
from tests.support.files import override
from tests.support.floor import BANK, LOSER, WINNER, card_entry, refused
from tests.support.postgres import slow_on_postgres

pytestmark = slow_on_postgres

FOUL = "7s 5d 2c / As Ac / Ad"


def nets(entry):
    return {result.seat: (result.outcome, result.net) for result in entry.data.settlement.seats}


def test_bets_are_recorded_before_the_cards_and_a_win_pays_even_money(table):
    size = table.size()
    table.lock({1: 1999, 4: 500})
    assert table.size() == size + 1
    settled = table.settle({0: BANK, 1: WINNER, 4: LOSER})
    assert nets(settled) == {1: ("win", 1999), 4: ("lose", -500)}
    assert table.state().tally.expected_win == -1499


def test_the_houses_cards_are_set_the_house_way_however_they_were_entered(table):
    settled = table.play({0: "3d 5h As Ac Ad 6s", 1: "Kh Qd 9c / Js 8d / 7h"})
    ranks = [[card[0] for card in hand.split()] for hand in settled.data.settlement.bank.split("/")]
    assert ranks == [["A", "6", "3"], ["A", "5"], ["A"]]


@pytest.mark.parametrize("amount", [0, -100, None, 10**11 + 1])
def test_an_impossible_bet_is_refused_even_with_approval(table, amount):
    with refused("bad-amount", "seat 2"):
        table.lock({2: amount}, approver="boss")


@pytest.mark.parametrize("bets", [{}, {8: 100}, {0: 100}])
def test_a_round_needs_bets_at_seats_that_exist(table, bets):
    with refused("bad-seats"):
        table.lock(bets)


def test_a_bet_over_the_limit_is_approved_and_paid_in_full(table):
    with refused("approval-needed", "£600.00 at seat 1"):
        table.lock({1: 60_000})
    table.lock({1: 60_000}, approver="boss")
    assert nets(table.settle({0: BANK, 1: WINNER})) == {1: ("win", 60_000)}


def test_an_open_round_must_end_before_the_next_or_the_close(table):
    table.lock({1: 100})
    with refused("round-open"):
        table.lock({1: 100})
    with refused("round-open"):
        table.close_shift()


@pytest.mark.parametrize(
    ("hands", "code", "named"),
    [
        (
            {0: BANK, 1: WINNER.replace("Ad", "Kh")},
            "duplicate-card",
            "Kh was already seen at the bank",
        ),
        ({0: BANK, 1: "6s 6h"}, "wrong-card-count", "seat 1 has 2 of 6"),
        ({0: BANK}, "wrong-card-count", "seat 1 has no cards"),
        ({1: WINNER}, "wrong-card-count", "the bank has no cards"),
        ({0: BANK, 1: WINNER, 2: LOSER}, "bad-seats", "seat 2 has no bet"),
        ({0: BANK, 1: WINNER.replace("Ad", "Jk")}, "unknown-card", "joker"),
        ({0: BANK, 1: FOUL}, "foul-unconfirmed", "seat 1 is foul"),
    ],
)
def test_refused_cards_record_nothing_and_leave_the_round_open(table, hands, code, named):
    table.lock({1: 100})
    size = table.size()
    with refused(code, named):
        table.settle(hands)
    assert table.size() == size
    assert nets(table.settle({0: BANK, 1: WINNER})) == {1: ("win", 100)}


def test_a_confirmed_foul_loses(table):
    table.lock({1: 100})
    assert nets(table.settle({0: BANK, 1: FOUL}, confirmed_fouls=(1,))) == {1: ("foul", -100)}


def test_a_table_may_reset_a_foul_to_the_house_way(floor):
    override(floor.casino.folder, "games/swedish-brag.toml", 'foul = "loses"', 'foul = "reset"')
    floor.open_table()
    floor.lock({1: 100})
    settled = floor.settle({0: BANK, 1: "6s 6h Ad / As Ac / 6d"}, confirmed_fouls=(1,))
    assert nets(settled) == {1: ("win", 100)}


def test_a_surrender_loses_with_or_without_cards(table):
    table.lock({1: 100, 2: 200})
    settled = table.settle({0: BANK, 1: WINNER}, surrendered=(1, 2))
    assert nets(settled) == {1: ("surrender", -100), 2: ("surrender", -200)}
    assert [result.cards for result in settled.data.settlement.seats] == [WINNER, ""]


def test_a_request_sent_twice_in_turn_or_at_once_settles_once(table):
    command = SettleRound(1, table.lock({1: 100}), card_entry({0: BANK, 1: WINNER}))
    request, size = Request("dealer"), table.size()
    with ThreadPoolExecutor(8) as threads:
        answers = list(
            threads.map(lambda _: settle_round(table.casino, request, command), range(16))
        )
    table.lock({1: 100})
    answers.append(settle_round(table.casino, request, command))
    assert all(answer == answers[0] for answer in answers)
    assert (table.size(), table.state().tally.rounds) == (size + 2, 1)


def test_the_same_id_with_other_content_is_an_error(table):
    request = Request("dealer")
    lock_bets(table.casino, request, LockBets(1, {1: 100}))
    with refused("request-reused"):
        lock_bets(table.casino, request, LockBets(1, {1: 200}))


def test_a_second_terminal_cannot_settle_the_round_again_or_reach_the_next(table):
    command = SettleRound(1, table.lock({1: 100}), card_entry({0: BANK, 1: WINNER}))
    table.do(settle_round, command)
    table.lock({1: 100})
    with refused("round-over"):
        table.do(settle_round, command)


def test_an_entry_and_its_read_tables_commit_together_or_not_at_all(table, monkeypatch):
    def fail(_view, _entry):
        raise OSError("power cut")

    size = table.size()
    with monkeypatch.context() as patch:
        patch.setattr(unit_of_work, "project", fail)
        with pytest.raises(OSError, match="power cut"):
            table.lock({1: 100})
    assert (table.size(), table.lock({1: 100})) == (size, 1)


@pytest.mark.parametrize(
    ("approver", "code"),
    [(None, "approval-needed"), ("dealer", "bad-approver"), ("admin", "bad-approver")],
)
def test_only_a_pit_boss_approves_a_void(table, approver, code):
    with refused(code):
        table.do(void_round, VoidRound(1, table.lock({1: 100}), "misdeal"), approver=approver)


def test_a_void_needs_a_reason_and_keeps_whatever_was_entered(table):
    table.lock({1: 100, 2: 100})
    table.draft(1, card_entry({0: BANK, 1: WINNER}))
    table.draft(2, card_entry({0: BANK, 1: "6s 6h"}))
    with refused("bad-text", "reason"):
        table.void("other")
    voided = table.void("other", note="a drink was spilled")
    assert voided.approver == "boss"
    assert voided.data.cards == (ev.HeldCards(0, BANK), ev.HeldCards(1, "6s 6h"))
    assert voided.data.replaced == (ev.HeldCards(1, WINNER),)
    assert (table.state().tally.voids, table.state().tally.bet) == (1, 0)


def test_a_late_entry_is_approved_and_counts_what_was_really_paid(table):
    late = ev.LateEntry("form 12", (ev.SeatAmount(1, 1500),))
    command = SettleRound(1, table.lock({1: 1000}), card_entry({0: BANK, 1: WINNER}), late)
    with refused("approval-needed"):
        table.do(settle_round, command)
    table.do(settle_round, command, approver="boss")
    tally = table.state().tally
    assert (tally.play, tally.late_mispays, tally.expected_win) == (-1000, -500, -1500)


def test_a_clock_that_steps_back_is_logged_and_the_order_stands(table):
    table.lock({1: 100})
    size = table.size()
    table.clock.advance(minutes=-5)
    assert table.settle({0: BANK, 1: WINNER}).index == size + 1
    with table.casino.reading() as repo:
        assert (
            repo.entry(ev.ClockSteppedBack, size).data.previous_time == "2026-03-06T19:00:00.000Z"
        )
