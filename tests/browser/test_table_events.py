"""Everything else that happens at a table."""

import pytest
from playwright.sync_api import expect

from dealer_assist.floor.events import HeldCards, SeatAmount, SeatLeft
from dealer_assist.floor.unit_of_work import record_event
from tests.support.floor import BANK, LOSER, PASSWORD, WINNER
from tests.support.terminal import recorded

HANDS = {0: BANK, 1: WINNER, 2: LOSER}
SPLIT = {1: "Ah Ad 4c / 3h 3d 5s / 2c 7d", 2: "Jh Jd 5c / Qh Qd 4s / 2d 7s"}
SWEEP = {1: "Kh Kd 4c / 9h 9d 5s / 2c 7d", 2: "8h 8d 4s / 6h 6d 5c / 2d 7s"}


def test_a_void_needs_a_pit_boss_who_signs_without_signing_the_dealer_out(floor, deal):
    terminal = deal()
    terminal.allow_failed_requests(422)
    terminal.start_round({1: "10"})
    terminal.type("KhQd")
    terminal.press("v")
    terminal.dialog.get_by_label("Deck short").check()
    terminal.dialog.get_by_label("Note").fill("<b>51</b> cards")
    terminal.press("Enter")
    approval = terminal.titled("Pit boss's approval")
    expect(approval).to_contain_text("must approve the void of round 1.Deck short<b>51</b> cards")
    terminal.approve("boss", "a wrong guess")
    expect(approval).to_contain_text("Wrong username or password")
    terminal.approve("dealer2")
    expect(approval).to_contain_text("is not a pit boss")
    terminal.approve()
    terminal.wait_for("result")

    assert terminal.verdicts() == {0: "VOID", 1: "RETURN £10.00"}
    terminal.says("<b>51</b> cards")
    voided = recorded(floor).voided
    assert (voided.actor, voided.approver) == ("dealer", "boss")
    assert (voided.data.cause, voided.data.cards) == ("deck-short", (HeldCards(0, "Kh Qd"),))
    assert PASSWORD not in terminal.page.evaluate("JSON.stringify(localStorage)")

    terminal.says("change the deck")
    terminal.wait_for_no_dialog()
    terminal.press("w", "Space", "Tab", "Enter")
    assert floor.state().shoe.condemned
    terminal.press("Space")
    terminal.says("Deck change recorded")
    assert not floor.state().shoe.condemned


def test_a_bet_over_the_limit_needs_approval_and_is_paid_in_full(floor, deal):
    terminal = deal()
    terminal.allow_failed_requests(422)
    terminal.place_bets({1: "600"})
    expect(terminal.seat(1)).to_contain_text("Over the limit")
    terminal.press("Space")
    expect(terminal.dialog).to_contain_text("£600.00 at seat 1, outside the limits")
    terminal.tap("Cancel")
    terminal.says("Not approved")
    assert floor.state().open_round is None

    terminal.press("Space")
    terminal.approve()
    terminal.wait_for("dealing")
    terminal.press("p")
    terminal.type_hands({0: BANK, 1: WINNER})
    assert terminal.confirm() == {1: "PAY £600.00"}


@pytest.mark.slow
def test_players_join_with_a_reference_and_one_who_left_is_not_bet_for_again(floor, deal):
    terminal = deal()
    terminal.allow_failed_requests(422)
    terminal.press("i")
    terminal.type("Ann Other\n")
    expect(terminal.dialog).to_contain_text("not a name")
    terminal.dialog.get_by_label("Player reference").fill("M-2041")
    terminal.tap("Joins")
    terminal.wait_for_no_dialog()
    terminal.play(HANDS)
    assert recorded(floor).bets.data.bets[0].player == "M-2041"

    terminal.tap("Menu", "Player joins or leaves")
    terminal.dialog.get_by_label("Seat 2").tap()
    terminal.tap("Leaves")
    terminal.wait_for_no_dialog()
    terminal.press("r", "Space")
    terminal.wait_for("dealing")
    assert [bet.seat for bet in floor.state().open_round.bets] == [1]


@pytest.mark.slow
def test_a_player_bank_covers_the_bets_sets_legally_and_takes_turns(floor, deal):
    terminal = deal(bank="player", fee=50)
    terminal.allow_failed_requests(422)
    terminal.place_bets({1: "10", 2: "30"})
    terminal.type("b25\n ")
    terminal.says("The banker's £25.00 does not cover bets of £40.00")
    terminal.tap("Seat 3", "Add 25", "Lock the bets", "Every player has set")
    terminal.type_hands(HANDS | {0: "9c 8d 2h / Kh Ks / Js"})
    terminal.press("Space")
    terminal.wait_until_saved()
    terminal.says("The bank is foul and must be set again")
    for number, card in enumerate(BANK.replace("/", "").split(), 1):
        terminal.place(0, number).tap()
        terminal.type(card)
    assert terminal.confirm() == {1: "PAY £10.00", 2: "TAKE £30.00", 3: "PAY £20.00"}
    expect(terminal.seat(1)).to_contain_text("fee £0.50")

    terminal.press("r")
    expect(terminal.seat(0)).to_contain_text("Seat 3's turn: round 2 of at most 2")
    terminal.tap("Lock the bets", "Every player has set")
    terminal.type_hands(HANDS)
    terminal.confirm()
    terminal.press("r")
    expect(terminal.seat(0)).to_contain_text("Seat 1's turn")
    terminal.press("p", "Tab", "Space")
    expect(terminal.seat(0)).to_contain_text("Seat 2's turn")
    terminal.wait_for_no_dialog()

    # Seat 2's last bet does not become its cover, nor seat 3's last cover its bet.
    terminal.press("Space")
    terminal.says("Enter the cover at seat 2")
    terminal.tap("Seat 2", "Add 25", "Lock the bets")
    terminal.wait_for("dealing")
    locked = floor.state().open_round
    assert (locked.banker.seat, [bet.seat for bet in locked.bets]) == (2, [1])


@pytest.mark.slow
def test_bragge_shows_its_stakes_a_swap_and_the_roll_over(deal):
    terminal = deal("bragge-8")
    pot = terminal.page.locator('[data-pot="pot"]')
    assert terminal.play(SPLIT) == {1: "TAKE £1.00", 2: "TAKE £1.00"}
    expect(terminal.seat(2)).to_contain_text("Hands swapped")
    expect(pot).to_contain_text("£2.00Rolls over")

    terminal.tap("New bets", "Seat 1", "Seat 2", "Lock the bets", "Every player has set")
    expect(pot).to_contain_text("£4.00")
    terminal.tap_hands(SWEEP | {1: SWEEP[1].replace("Kd", "Jk")})
    assert terminal.confirm() == {1: "PAY £5.00", 2: "TAKE £3.00"}


@pytest.mark.slow
def test_a_draw_in_five_card_bragge_is_dealt_again_for_no_new_stake(deal):
    terminal = deal("bragge-5")
    terminal.play({1: "Ah Kd 9c 4s 2h", 2: "Ah Kd 9c 4s 2h", 3: "8h 7d 4c 3s Jh"})
    terminal.says("the same seats are dealt again")
    terminal.press("n")
    terminal.says("Re-deal for seats 1, 2, 3")
    terminal.tap("Lock the bets", "Every player has set")
    terminal.type_hands({1: "2c 2d 9h 4h 7s", 2: "3c 3d 9h 5h 7s", 3: "Qc Qd 9s 5s 7c"})
    assert terminal.confirm() == {1: "PUSH", 2: "PUSH", 3: "PAY £3.00"}


def test_a_shoe_that_cannot_cover_another_round_is_called_and_shuffled(floor, new_terminal):
    floor.open_table("bragge-8")
    for _ in range(3):
        floor.lock(range(1, 9))
        floor.void()
    terminal = new_terminal().sign_in()
    terminal.allow_failed_requests(422)
    terminal.says("The shoe has 24 cards, too few for another round")
    terminal.press("r", "Space")
    terminal.says("shuffle first")
    terminal.tap("Shuffle", "The shoe is shuffled")
    terminal.wait_for_no_dialog()
    expect(terminal.page.locator("header")).to_contain_text("216 of 216")
    terminal.press("Space")
    terminal.wait_for("dealing")
    assert len(floor.state().open_round.bets) == 8


@pytest.mark.slow
def test_a_late_entry_is_retyped_and_what_it_paid_a_loser_is_written_off(floor, deal):
    terminal = deal()
    terminal.allow_failed_requests(422)
    terminal.start_round({1: "10", 2: "5"})
    terminal.press("e")
    terminal.type_hands(HANDS)
    terminal.type(" Form 7\n")
    expect(terminal.dialog).to_contain_text("Seat 1: choose which way")
    terminal.choose(1, "Lost")
    terminal.choose(2, "Was paid")
    terminal.tap("Enter the round")
    expect(terminal.dialog).to_contain_text("Choose how the bank was really set")
    terminal.dialog.get_by_label("As the terminal sets it").check()
    terminal.tap("Enter the round")
    terminal.approve()
    terminal.wait_for_no_dialog()
    assert terminal.verdicts() == {1: "WON £10.00", 2: "LOST £5.00"}
    expect(terminal.seat(1)).to_contain_text("Mispaid: PAY £20.00")
    assert recorded(floor).settled.data.late.paid == (SeatAmount(1, -1000), SeatAmount(2, 500))

    terminal.press("b")
    terminal.choose(1, "Was paid")
    terminal.tap("Record the payments")
    expect(terminal.titled("approval")).to_contain_text("Seat 1 was paid 10 (typed: lost 10)")
    terminal.approve()
    terminal.wait_for_no_dialog()
    terminal.says("Move no chips")

    terminal.tap("Mispay", "Show the difference")
    terminal.titled("Difference").get_by_label("Write off").check()
    terminal.tap("Record")
    terminal.approve()
    terminal.wait_for("difference")
    assert terminal.verdicts() == {1: "NO CHANGE", 2: "WRITE OFF £10.00"}
    assert floor.state().tally.expected_win == -1500


@pytest.mark.slow
def test_a_recalled_round_is_a_replay_and_its_correction_shows_each_difference(floor, deal):
    terminal = deal()
    terminal.allow_failed_requests(422)
    floor.play(HANDS)
    floor.play({0: BANK, 3: WINNER})
    terminal.page.reload()
    terminal.wait_for("betting")
    terminal.press("o")
    terminal.says("Round 2REPLAY")
    terminal.press("ArrowLeft")
    terminal.says("Round 1REPLAY")
    assert terminal.verdicts() == {1: "PAY £10.00", 2: "TAKE £10.00"}

    terminal.press("e", "ArrowDown", "x", "Space")
    terminal.dialog.get_by_label("Reason").fill("Seat 1 had surrendered; seat 2 bet 4")
    terminal.dialog.get_by_label("Bet at seat 2").fill("4")
    terminal.press("Enter")
    difference = terminal.titled("Difference")
    expect(difference).to_contain_text("By the cards: surrenderTAKE £20.00")
    difference.get_by_role("group", name="Seat 1").get_by_label("Write off").check()
    difference.get_by_role("button", name="Record").tap()
    expect(terminal.titled("approval")).to_contain_text("Seat 1: TAKE £20.00, written off")
    terminal.approve()
    terminal.wait_for("difference")

    assert terminal.verdicts() == {1: "WRITE OFF £20.00", 2: "PAY £6.00"}
    (correction,) = recorded(floor).corrections
    assert correction.data.moved == (SeatAmount(2, 600),)
    assert correction.data.written_off == (SeatAmount(1, -2000),)

    terminal.wait_for_no_dialog()
    terminal.tap("Chips moved", "Recall", "Find")
    terminal.type("1\n")
    terminal.says("Correction: Seat 1 had surrendered")
    assert terminal.verdicts() == {1: "TAKE £10.00", 2: "TAKE £4.00"}


@pytest.mark.slow
def test_a_correction_of_a_used_carry_shows_each_players_whole_difference(floor, new_terminal):
    floor.open_table("bragge-8")
    floor.play(SPLIT)
    floor.do(record_event, SeatLeft(1, 2))
    floor.play({2: SWEEP[1], 3: SWEEP[2]})
    terminal = new_terminal().sign_in()
    terminal.allow_failed_requests(422)
    terminal.tap("Recall", "Older", "Correct")
    terminal.place(1, 4).tap()
    terminal.tap_hands({1: "Kh Kd"})
    terminal.tap("Review the correction")
    terminal.type("Kings, not threes\n")
    difference = terminal.titled("Difference")
    expect(difference).to_contain_text("Seat 1: Kh Kd, not 3h 3d")
    expect(difference.get_by_role("group")).to_contain_text(
        ["Seat 1Round 1PAY £4.00", "Seat 2 (has left)Round 1TAKE £2.00", "Seat 2Round 2TAKE £2.00"]
    )
    difference.get_by_role("group", name="has left").get_by_label("Write off").check()
    difference.get_by_role("button", name="Record").tap()
    expect(terminal.titled("approval")).to_contain_text("(the tray pays £2.00)")
    terminal.approve()
    terminal.wait_for("difference")
    expect(terminal.seat(2).locator(".verdict")).to_have_text(["WRITE OFF £2.00", "TAKE £2.00"])
    expect(terminal.page.locator('[data-pot="pot"]')).to_have_text("Pot£0.00")

    terminal.wait_for_no_dialog()
    terminal.tap("Chips moved", "Recall")
    terminal.says("Settled again for a corrected carry: Kings, not threes")
    terminal.tap("Adjust")
    terminal.type("Seat 4 was missed")
    missed = terminal.dialog.get_by_role("radiogroup", name="Seat 4")
    missed.get_by_label("Amount").press_sequentially("1 000\n")
    expect(terminal.dialog).to_contain_text("Seat 4: choose Pay or Collect")
    terminal.choose(4, "Collect")
    terminal.tap("Record the adjustment")
    terminal.approve()
    terminal.wait_for("difference")
    assert terminal.verdicts()[4] == "TAKE £1,000.00"
    assert recorded(floor, 2).amendments[-1].data.moved == (SeatAmount(4, -100_000),)


def test_offline_the_card_shows_and_the_bank_is_entered_as_it_was_set(floor, deal):
    terminal = deal()
    terminal.allow_failed_requests("net", 422)
    terminal.start_round({1: "10"})
    terminal.page.context.set_offline(True)
    terminal.press("e")
    terminal.type_hands({0: "As Ah Ad / 6s 5h / 3d", 1: "Kh Qd 9c / Js 8d / 7h"})
    terminal.tap("House way card")
    expect(terminal.dialog.get_by_role("row", name="K-Q high")).to_contain_text("10")
    terminal.tap("Close")
    terminal.page.context.set_offline(False)
    terminal.wait_until_saved()
    terminal.type(" Form 8")
    terminal.choose(1, "Was paid")
    terminal.dialog.get_by_label("As entered: As Ah Ad / 6s 5h / 3d").check()
    terminal.tap("Enter the round")
    terminal.approve()
    terminal.says("It was paid rightly")
    assert recorded(floor).settlement.bank == "As Ah Ad / 6s 5h / 3d"
