"""Bets and burns that were typed wrongly, put right while the round or the shoe lasts."""

import pytest

from dealer_assist.audit.verify.receipt import verify_receipt
from dealer_assist.audit.verify.signatures import read_trust
from dealer_assist.floor import events as ev
from dealer_assist.floor.registry import describe
from dealer_assist.floor.rounds.commands import AmendBets, amend_bets
from dealer_assist.floor.rounds.drafts import load_draft
from dealer_assist.floor.rounds.receipts import make_receipt
from dealer_assist.floor.unit_of_work import record_event
from tests.support.evidence import keys_of
from tests.support.floor import BANK, KINGS, LOSER, QUEENS, WINNER, card_entry, refused
from tests.support.postgres import slow_on_postgres
from tests.support.verify import assert_verifies

pytestmark = slow_on_postgres


def amend(floor, bets, approver=None, **details):
    command = AmendBets(1, floor.state().open_round.round, bets, "keyed wrongly", **details)
    return floor.do(amend_bets, command, approver=approver)


def test_a_bet_is_changed_added_and_removed_and_the_round_pays_the_new_ones(table, tmp_path):
    table.lock({1: 2500, 2: 500, 4: 700})
    amended = amend(table, {1: 25_000, 3: 500, 4: 700})
    table.do(record_event, ev.PlayersSet(1, 1))
    table.settle({0: BANK, 1: WINNER, 3: LOSER}, surrendered=(4,))
    assert (table.state().tally.bet, table.state().tally.expected_win) == (26_200, -23_800)
    with table.casino.reading() as repo:
        assert [bet.seat for bet in repo.round(1).bets.data.bets] == [1, 3, 4]
        assert describe(repo, amended) == (
            "the bets: seat 1 bet £25.00, seat 2 bet £5.00 → seat 1 bet £250.00, seat 3 bet £5.00;"
            " keyed wrongly"
        )
    assert_verifies(table.casino)
    (receipt := tmp_path / "receipt.json").write_bytes(make_receipt(table.casino, 1))
    findings = verify_receipt(receipt, read_trust(keys_of(table.casino), ()))
    assert (findings.faults, findings.open_rounds, findings.entries) == ([], [], 6)


@pytest.mark.parametrize("known_by", ["the server", "the terminal", "setting", "a burn", "erasing"])
def test_a_pit_boss_approves_once_any_card_is_known(table, known_by):
    table.lock({1: 2500})
    details = {"entry": card_entry({0: "Kh"})} if known_by == "the terminal" else {}
    if known_by == "the server":
        table.draft(1, card_entry({0: "Kh"}))
    elif known_by == "setting":
        table.do(record_event, ev.PlayersSet(1, 1))
    elif known_by == "a burn":
        table.do(record_event, ev.CardBurned(1, "As"), approver="boss")
    elif known_by == "erasing":
        table.draft(1, card_entry({0: BANK}))
        table.draft(2, card_entry({}))
    with refused("approval-needed", "once cards are known"):
        amend(table, {1: 25_000}, **details)
    assert amend(table, {1: 25_000}, "boss", **details).approver == "boss"


def test_the_cards_stay_but_for_a_seat_that_has_no_bet_any_more(table):
    table.lock({1: 500, 2: 500})
    table.draft(1, card_entry({0: BANK, 1: WINNER, 2: LOSER}, surrendered=(2,)))
    assert ev.HeldCards(2, LOSER) in amend(table, {1: 500}, "boss").data.cards
    with table.casino.reading() as repo:
        assert load_draft(repo, 1).entry == card_entry({0: BANK, 1: WINNER})
    assert table.settle({0: BANK, 1: WINNER}).data.replaced == ()


def test_amended_bets_pass_the_checks_of_a_lock(floor):
    floor.open_table(bank="player")
    floor.lock({1: 500}, banker_seat=2, cover=1000)
    banker = {"banker_seat": 2, "cover": 1000}
    with refused("conflict", "changes nothing"):
        amend(floor, {1: 500}, **banker)
    with refused("bank-short"):
        amend(floor, {1: 1001}, **banker)
    with refused("bad-seats"):
        amend(floor, {}, **banker)
    with refused("approval-needed", "outside the limits"):
        amend(floor, {1: 99}, **banker)
    with refused("approval-needed", "a change of banker"):
        amend(floor, {1: 500}, banker_seat=3, cover=1000)
    amend(floor, {1: 500}, "boss", banker_seat=3, cover=1000)
    assert floor.settle({0: BANK, 1: WINNER}).data.settlement.banker_seat == 3


def test_a_bragge_seat_that_was_missed_puts_up_the_stake_and_the_fee(floor):
    floor.open_table("bragge-5", fee=10)
    floor.lock([1, 2])
    amend(floor, dict.fromkeys([1, 2, 3]))
    settled = floor.settle({1: KINGS, 2: QUEENS, 3: QUEENS}).data
    assert (settled.settlement.seats[0].net, floor.state().tally.fees) == (200, 30)


def test_a_burn_that_was_mistyped_frees_its_card(table):
    table.lock({1: 500})
    table.do(record_event, ev.CardBurned(1, "As"), approver="boss")
    with refused("duplicate-card"):
        table.settle({0: BANK, 1: WINNER})
    with refused("conflict"):
        table.do(record_event, ev.BurnAmended(1, "Ks", "Ah", "misread"), approver="boss")
    with refused("approval-needed"):
        table.do(record_event, ev.BurnAmended(1, "As", "Ah", "misread"))
    table.do(record_event, ev.BurnAmended(1, "As", "Ah", "misread"), approver="boss")
    assert table.state().shoe.burned == ["Ah"]
    assert table.settle({0: BANK, 1: WINNER}).data.settlement.seats[0].outcome == "win"
