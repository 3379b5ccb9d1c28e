"""Practice in a browser, beside a real table's round."""

import pytest
from playwright.sync_api import expect

from tests.support.terminal import sign_in


def dealt_by(page, action):
    with page.expect_response("**/api/practice/deal") as answer:
        action()
    expect(page.locator("body")).to_have_attribute("data-stage", "working")
    return answer.value.json()


def test_a_practice_round_leaves_a_real_one_and_the_ledger_alone(floor, deal):
    terminal = deal("bragge-5")
    floor.lock({1: None, 2: None})
    page = terminal.page
    page.reload()
    expect(terminal.message).to_contain_text("When every player has set")
    page.keyboard.type("pas")
    expect(page.locator("body")).to_have_attribute("data-saved", "true")
    page.goto("/practice")
    kept, size = page.evaluate("({...localStorage})"), floor.size()
    paths = []
    page.on("request", lambda request: paths.append(request.url))

    dealt = dealt_by(page, lambda: page.goto("/practice/bragge-5/entering"))
    cards = [card for hands in dealt["laid"].values() for card in hands[0]]
    # Void, lock and the menu are no part of practice.
    page.keyboard.type("vlmp" + "".join(cards).lower() + " ")
    expect(terminal.message).to_contain_text("Every card is right")
    expect(page.locator("header")).to_contain_text("0 in 20")

    assert not [path for path in paths if "/api/tables" in path or "/api/lock" in path]
    assert (page.evaluate("({...localStorage})"), floor.size()) == (kept, size)
    page.goto("/terminal")
    expect(terminal.seat(1).locator("[data-card=As]")).to_be_visible()


@pytest.mark.slow
def test_a_seat_is_called_before_its_answer_shows_and_a_miss_comes_back(floor, new_terminal):
    page = new_terminal().page
    sign_in(page, "dealer")
    page.get_by_role("link", name="Practice").click()
    link = page.get_by_role("region", name="Swedish Brag", exact=True).get_by_text("Calling")
    first = dealt = dealt_by(page, link.click)
    for turn in range(3):
        for at, question in enumerate(dealt["questions"]):
            expect(page.locator(".verdict")).to_have_count(at)
            wrong = next(each for each in question["choices"] if each != question["right"])
            page.keyboard.press((wrong if turn == at == 0 else question["right"])[0].lower())
        expect(page.locator(".message")).to_contain_text("is right" if turn else "will come back")
        # A run outlasts a reload.
        dealt = dealt_by(page, page.reload if turn else lambda: page.keyboard.press(" "))
    assert dealt == first
    expect(page.locator(".message")).to_contain_text("Missed before")
    expect(page.locator("header")).to_contain_text("1 in 12")


@pytest.mark.slow
def test_a_dealer_who_holds_a_table_finds_practice_between_rounds(floor, deal):
    terminal = deal("bragge-5")
    page = terminal.page
    practice = page.get_by_role("link", name="Practice")
    terminal.press("m")
    practice.click()
    expect(page.get_by_role("heading", name="The drills")).to_be_visible()
    floor.lock({1: None, 2: None})
    page.get_by_role("link", name="Back to the tables").click()
    expect(terminal.message).to_contain_text("When every player has set")
    terminal.press("m")
    expect(page.get_by_role("link", name="Outage form")).to_be_visible()
    expect(practice).to_have_count(0)


@pytest.mark.slow
def test_an_early_space_in_one_deal_does_not_swallow_the_next_deals_confirm(floor, new_terminal):
    page = new_terminal().page
    sign_in(page, "dealer")
    dealt = dealt_by(page, lambda: page.goto("/practice/bragge-5/entering"))
    for between in (" ", ""):
        cards = [card for hands in dealt["laid"].values() for card in hands[0]]
        page.keyboard.type("p" + between.join(cards).lower() + between + " ")
        expect(page.locator(".message")).to_contain_text("Every card is right")
        dealt = dealt_by(page, lambda: page.keyboard.press(" "))
