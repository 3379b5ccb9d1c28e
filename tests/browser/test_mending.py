"""Mistakes put right at the terminal, and keyboards other than the US one."""

import pytest
from playwright.sync_api import expect

from tests.support.floor import BANK, KINGS, LOSER, QUEENS, WINNER
from tests.support.terminal import recorded

_SEND_KEYS = """(keys) => keys.forEach(([code, key]) => document.activeElement.dispatchEvent(
  new KeyboardEvent("keydown", { code, key, bubbles: true, cancelable: true })))"""


def send_keys(terminal, events):
    """Each event is written code=key."""
    terminal.page.evaluate(_SEND_KEYS, [event.split("=") for event in events.split()])


@pytest.mark.slow
def test_cards_and_hands_are_moved_by_key_and_by_touch_and_in_a_correction(floor, deal):
    terminal = deal()
    terminal.allow_failed_requests(409, 422)
    terminal.start_round({1: "10", 2: "5"})
    terminal.type_hands({0: BANK, 1: LOSER.replace("5d", ""), 2: WINNER})
    terminal.place(1, 2).tap()
    terminal.type("n5d")
    expect(terminal.button("Swap cards")).to_be_disabled()
    terminal.press("ArrowRight", "w", "w", "ArrowDown", "w")
    assert terminal.cards(1) == WINNER.replace("/ ", "")
    terminal.place(1, 1).tap()
    terminal.tap("Remove", "Undo", "Swap cards")
    terminal.place(1, 3).tap()
    assert terminal.cards(1) == "6d 6h 6s As Ac Ad"
    assert terminal.confirm() == {1: "PAY £10.00", 2: "TAKE £5.00"}

    terminal.press("e")
    terminal.place(1, 4).tap()
    terminal.tap("Swap hands")
    terminal.place(2, 1).tap()
    terminal.press("ArrowLeft", "w", "Escape")
    terminal.place(2, 1).tap()
    terminal.tap("Swap cards")
    terminal.place(2, 6).tap()
    terminal.type(" Hands at the wrong seats\n")
    difference = terminal.titled("Difference")
    difference.get_by_role("button", name="Record").tap()
    expect(difference).to_contain_text("Confirm the foul at seat 2, or cancel")
    difference.get_by_label("Confirm the foul").check()
    # Another terminal corrects a bet, which this correction would put back.
    floor.correct(1, {0: BANK, 1: WINNER, 2: LOSER}, bets={1: 2000})
    difference.get_by_role("button", name="Record").tap()
    expect(difference).to_contain_text("bet 10, not 20")
    difference.get_by_role("button", name="Record").tap()
    terminal.approve()
    terminal.wait_for("difference")
    assert terminal.verdicts() == {1: "TAKE £30.00", 2: "NO CHANGE"}


@pytest.mark.slow
def test_a_grouped_bet_locks_whole_and_is_amended_with_its_cards_in(floor, deal):
    terminal = deal(max_bet=10**7)
    terminal.allow_failed_requests(422)
    terminal.type("10 000\n25\n")
    terminal.press("Space", "Space", "Space")
    terminal.wait_for("dealing")
    terminal.wait_until_saved()
    assert [bet.amount for bet in floor.state().open_round.bets] == [1_000_000, 2500]
    terminal.press("Space")
    terminal.wait_for("dealing")
    terminal.button("Every player has set").dblclick()
    terminal.wait_until_saved()
    terminal.page.evaluate("localStorage.clear()")
    terminal.page.reload()
    terminal.wait_for("entry")

    terminal.type_hands({0: BANK, 1: LOSER, 2: WINNER})
    terminal.press("b", "Delete", "Tab")
    terminal.type("2 500")
    terminal.dialog.get_by_label("Seat 1").tap()
    terminal.type("1,000\n")
    expect(terminal.titled("approval")).to_contain_text("its cards go to seat 3")
    terminal.approve()
    terminal.wait_for_no_dialog()
    assert terminal.confirm() == {1: "TAKE £1,000.00", 3: "PAY £2,500.00"}


@pytest.mark.slow
def test_french_and_russian_keys_and_a_us_scanner_on_azerty(floor, deal):
    terminal = deal()
    send_keys(terminal, "Digit2=é Digit5=( Enter=Enter")
    terminal.press("Space")
    terminal.wait_for("dealing")
    assert floor.state().open_round.bets[0].amount == 2500
    send_keys(terminal, "KeyP=з KeyK=Л KeyH=р")
    send_keys(terminal, "KeyA=Q KeyS=s Enter=Enter Digit9=ç KeyC=c Enter=Enter")
    terminal.titled("Ace or queen?").get_by_role("button", name="An ace").tap()
    expect(terminal.place(0, 3)).to_have_accessible_name("The bank, card 3: 9 of clubs")
    terminal.page.reload()
    terminal.wait_for("entry")
    send_keys(terminal, "KeyQ=A KeyD=d Enter=Enter")
    assert terminal.cards(0) == "Kh As 9c Qd"
    terminal.press("z")
    send_keys(terminal, "KeyA=Q KeyH=h")
    expect(terminal.titled("Ace or queen?")).to_be_visible()
    terminal.press("Tab", "Space")
    expect(terminal.page.get_by_label("Exposed card")).to_have_value("ah")


@pytest.mark.slow
def test_a_burn_typed_before_the_table_moved_on_is_asked_again_and_can_be_corrected(floor, deal):
    terminal = deal()
    terminal.allow_failed_requests(409, 422)
    terminal.type("zqh")
    floor.lock({1: 1000})
    terminal.press("Enter")
    expect(terminal.dialog).to_contain_text("The table has changed")
    terminal.press("Enter")
    expect(terminal.titled("approval")).to_contain_text("queen of hearts")
    terminal.approve()
    terminal.wait_for_no_dialog()
    terminal.tap("Menu", "Correct a burn")
    terminal.type("10h\n")
    terminal.approve()
    terminal.says("Burn corrected")
    terminal.wait_for_no_dialog()
    terminal.type("pqhth")
    terminal.says("Th was already seen at the burn")
    expect(terminal.grid_key("Th")).to_be_disabled()
    expect(terminal.page.locator(".card.faulty")).to_have_count(1)


def test_a_late_entry_takes_the_carry_that_was_left(floor, deal):
    terminal = deal("bragge-5")
    terminal.allow_failed_requests(422)
    terminal.start_round([1, 2])
    terminal.press("e")
    terminal.type_hands({1: KINGS, 2: QUEENS})
    terminal.type(" Form 8")
    for seat in (1, 2):
        terminal.choose(seat, "Lost")
    terminal.dialog.get_by_label("Carry left: pot").press_sequentially("2\n")
    terminal.approve()
    terminal.says("the carry differs")
    expect(terminal.seat(1)).to_contain_text("Mispaid: PAY £2.00")
    terminal.wait_for_no_dialog()
    terminal.press("x", "Enter")
    difference = terminal.titled("Difference")
    expect(difference).to_contain_text("The carry on the table becomes: pot £0.00")
    difference.get_by_role("button", name="Record").tap()
    terminal.approve()
    terminal.says("Leave on the table: pot £0.00")
    assert terminal.verdicts() == {1: "PAY £2.00", 2: "NO CHANGE"}
    assert len(recorded(floor).corrections) == 1
