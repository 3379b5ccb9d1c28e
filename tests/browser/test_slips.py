"""Slips of the finger and of the scanner, none of which may be recorded unasked."""

import pytest
from playwright.sync_api import expect

from dealer_assist.errors import RefusalError
from dealer_assist.floor.rounds import commands as rounds
from tests.support.floor import BANK, KINGS, LOSER, QUEENS, WINNER
from tests.support.terminal import Terminal, recorded


def test_a_card_doubled_among_spaced_cards_does_not_settle_the_round_early(floor, deal):
    terminal = deal("bragge-5")
    terminal.start_round([1, 2])
    terminal.type("2c 7d 9h 9h Js Kh 4d 4s Qc 8d 2h  ")
    expect(terminal.titled("Check before you confirm")).to_contain_text("No place is left for 2h")
    terminal.wait_until_saved()
    assert recorded(floor).settled is None


def test_spaced_cards_typed_too_early_lock_nothing(floor, deal):
    terminal = deal()
    terminal.place_bets({1: "10"})
    terminal.type("5c 6d 7h ")
    terminal.says("lock the bets first")
    terminal.wait_until_saved()
    assert floor.state().open_round is None


def test_a_double_tap_enters_one_card_and_a_chip_never_wipes_a_typed_bet(deal):
    terminal = deal()
    terminal.type("1,00")
    terminal.tap("Add 5")
    terminal.says("A chip cannot be added")
    expect(terminal.seat(1)).to_contain_text("1,00")
    terminal.start_round({1: "10"})
    terminal.page.context.set_offline(True)
    terminal.allow_failed_requests("net")
    terminal.grid_key("Qc").dblclick()
    assert terminal.cards(0) == "Qc"


def test_a_doubled_key_confirms_only_the_foul_that_was_shown(deal):
    terminal = deal()
    terminal.start_round({1: "10", 2: "10"})
    terminal.type_hands({0: BANK, 1: "7s 5d 2c / 3h 3c / 4d", 2: "8s 5h 2d / As Ac / 4c"})
    terminal.says("(and 1 more)")
    terminal.page.evaluate(
        "[0, 1].map(() => new KeyboardEvent('keydown', {key: 'f', bubbles: true}))"
        ".forEach((press) => document.body.dispatchEvent(press))"
    )
    terminal.says("Seat 2 is foul")


def test_cards_scanned_at_the_lock_screen_do_not_lock_the_account(floor, deal):
    terminal = deal()
    terminal.allow_failed_requests(401)
    terminal.press("l")
    for card in ("Kh", "10d", "JK", "2c"):
        terminal.sign("Terminal locked", "dealer", card)
        expect(terminal.dialog).to_contain_text("That was a card")
    terminal.sign("Terminal locked", "dealer")
    terminal.wait_for_no_dialog()


@pytest.mark.slow
def test_a_forgotten_tab_neither_locks_nor_overwrites_the_one_in_use(deal):
    forgotten = deal("bragge-5")
    forgotten.page.clock.install()
    forgotten.page.reload()
    forgotten.wait_for("betting")
    old_page, screen = forgotten.page, forgotten.screen
    screen.page = screen.context.new_page()
    screen.page.goto("/terminal")
    terminal = Terminal(screen)
    terminal.wait_for("betting")
    terminal.page.clock.fast_forward("03:00")
    payouts = terminal.play({1: KINGS, 2: QUEENS})
    terminal.page.clock.fast_forward("03:00")
    expect(old_page.locator(".shoe")).to_contain_text("206 of 216")
    terminal.page.reload()
    terminal.wait_for("result")
    assert terminal.verdicts() == payouts
    expect(old_page.locator("dialog")).to_have_count(0)


def test_the_dealer_is_told_why_a_round_is_not_recorded_and_the_retry_works(deal, monkeypatch):
    def full_disk(*_):
        raise RefusalError("not-recorded", "not recorded (database or disk is full); try again")

    terminal = deal()
    terminal.allow_failed_requests(503)
    terminal.start_round({1: "10", 2: "10"})
    terminal.type_hands({0: BANK, 1: WINNER, 2: LOSER})
    with monkeypatch.context() as patch:
        patch.setattr(rounds, "settle_round", full_disk)
        terminal.press("Space")
        terminal.says("Not recorded (database or disk is full); try again")
        assert terminal.verdicts() == {}
    terminal.wait_for("result")
    assert terminal.verdicts() == {1: "PAY £10.00", 2: "TAKE £10.00"}
