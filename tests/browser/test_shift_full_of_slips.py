"""Everyone errs in one shift, and it ends with the figures of what really happened."""

import pytest
from playwright.sync_api import expect

from tests.support.floor import BANK, LOSER, PASSWORD, WINNER
from tests.support.office import Office
from tests.support.pdf import pdf_pages
from tests.support.verify import assert_verifies

HANDS = {0: BANK, 1: WINNER, 2: LOSER}


@pytest.mark.slow
def test_a_shift_full_of_slips_is_dealt_mended_closed_printed_and_verified(
    floor, new_screen, new_terminal
):
    """The tray really opens with £1,700, takes a £300 fill, loses £280 and sells £200 for cash."""
    floor.add_table()
    screen = new_screen()
    screen.allow_failed_requests(401)
    boss, cage, counter = (
        Office(screen, "boss"),
        Office(new_screen(), "cage"),
        Office(new_screen(), "cage2"),
    )
    boss.at_table("Table 1", "Open shift")
    boss.fill({"£100.00": 16})
    boss.submit("Sign and open", signed_by="dealer")

    terminal = new_terminal().sign_in(table="Table 1")
    terminal.allow_failed_requests(401, 403, 422)
    a_bet_is_mistyped_and_a_card_skipped(terminal)
    two_hands_are_settled_at_the_wrong_seats(terminal)
    a_loser_is_paid_by_hand_and_leaves(terminal)

    one_fill_is_miswritten_and_another_never_comes(boss, cage)
    the_closer_is_miscounted_and_outlasts_the_sign_in(floor, boss)
    counter.follow("Cage")
    counter.submit("Sign in", signed_by="cage2")
    counter.follow("Count")
    counter.fill({"£20.00": 9})
    counter.submit("Sign the count")
    sign_off(boss, "Nobody knows why")
    assert boss.figure("Variance") == "-£620.00"

    every_count_is_amended(boss, counter)
    sign_off(boss)
    boss.follow("the void of fill 2")
    boss.submit("Sign", signed_by="cage")
    boss.follow("Shift 1")
    first_page, *others = pdf_pages(boss.download("PDF with every hand"))
    for figure in (
        "Rounds 3 Amount bet £340.00 Expected win -£280.00 Counted win -£280.00 Variance £0.00",
        "House result -£260.00",
        "Written off, not collected £20.00",
        "Version 1 was signed off with a variance of -£620.00",
        "Amendment: 5 · Correction: 2",
    ):
        assert figure in first_page
    assert "seat 1 bet £25.00 → seat 1 bet £250.00" in " ".join(others)
    assert floor.shift().stage == "signed off"
    assert assert_verifies(floor.casino).corrections == 2


def a_bet_is_mistyped_and_a_card_skipped(terminal):
    terminal.start_round({1: "25", 2: "10"})
    terminal.type_hands(HANDS | {1: WINNER.replace("6h", "")})
    terminal.place(1, 2).tap()
    terminal.type("n6h")
    terminal.press("Escape", "b")
    terminal.dialog.get_by_label("Seat 1").fill("250")
    terminal.press("Enter")
    terminal.approve()
    terminal.wait_for_no_dialog()
    assert terminal.confirm() == {1: "PAY £250.00", 2: "TAKE £10.00"}


def two_hands_are_settled_at_the_wrong_seats(terminal):
    terminal.start_round({1: "50", 2: "20"})
    terminal.type_hands({0: BANK, 1: LOSER, 2: WINNER})
    terminal.confirm()
    terminal.tap("Correct")
    terminal.place(1, 1).tap()
    terminal.tap("Swap hands")
    terminal.place(2, 1).tap()
    terminal.tap("Review the correction")
    terminal.type("The hands were at the wrong seats\n")
    assert record_the_correction(terminal) == {1: "PAY £100.00", 2: "TAKE £40.00"}


def a_loser_is_paid_by_hand_and_leaves(terminal):
    terminal.start_round({1: "10"})
    terminal.press("e")
    terminal.type_hands({0: BANK, 1: LOSER})
    terminal.type(" Form 7")
    terminal.choose(1, "Was paid")
    terminal.dialog.get_by_label("As the terminal sets it").check()
    terminal.tap("Enter the round")
    terminal.approve()
    terminal.wait_for_no_dialog()
    terminal.tap("Mispay", "Show the difference")
    terminal.titled("Difference").get_by_label("Write off").check()
    assert record_the_correction(terminal) == {1: "WRITE OFF £20.00"}


def record_the_correction(terminal):
    terminal.titled("Difference").get_by_role("button", name="Record").tap()
    terminal.approve()
    terminal.wait_for("difference")
    terminal.wait_for_no_dialog()
    verdicts = terminal.verdicts()
    terminal.tap("Chips moved")
    return verdicts


def one_fill_is_miswritten_and_another_never_comes(boss, cage):
    for number in ("1", "2"):
        boss.at_table("Table 1", "Fill")
        boss.fill({"£100.00": 5})
        boss.submit("Sign and order the fill")
        cage.follow("Cage", number)
        cage.submit("Sign", signed_by="cage")
        if number == "1":
            boss.submit("Sign", signed_by="dealer")
    boss.follow("Void")
    boss.page.get_by_label("Reason").fill("It never came")
    boss.page.get_by_text("A signer is absent").click()
    boss.page.get_by_label("Why nobody can sign now").fill("The cage has closed")
    boss.submit("Void the slip")


def the_closer_is_miscounted_and_outlasts_the_sign_in(floor, boss):
    boss.at_table("Table 1", "Close")
    boss.fill({"£100.00": 10, "£5.00": 4})
    floor.clock.advance(hours=1)
    boss.submit("Sign and close", signed_by="dealer")
    boss.submit("Sign in", signed_by="boss")
    expect(boss.page.locator("output")).to_have_text("£1,020.00")
    boss.submit("Sign and close", signed_by="dealer")


def sign_off(boss, explanation=""):
    boss.page.goto("/shifts/1")
    boss.follow("Sign off")
    boss.page.get_by_label("Explanation").fill(explanation)
    boss.submit("Sign off")


def every_count_is_amended(boss, counter):
    for link, chips in (("Amend the opener", 17), ("Amend the closer", 15)):
        boss.follow(link)
        amend(boss, {"£100.00": chips}, "dealer")
    boss.page.goto("/slips/1")
    boss.follow("Amend or void")
    amend(boss, {"£100.00": 3}, "cage", "dealer")
    counter.follow("Cage", "Recount")
    amend(counter, {"£20.00": 10})


def amend(office, counts, *signers):
    office.fill(counts)
    office.page.get_by_label("Reason").fill("Miscounted")
    for signer in signers:
        office.page.locator(f'[name="{signer}_username"]').fill(signer)
        office.page.locator(f'[name="{signer}_password"]').fill(PASSWORD)
    office.submit("Sign the amendment")
