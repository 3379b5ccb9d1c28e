"""A pit boss's phone and a dealer's terminal, with nobody walking between them."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.floor import BANK
from tests.support.office import Office
from tests.support.requests import PIN, choose_pin
from tests.support.terminal import recorded
from tests.support.verify import assert_verifies

COUNT_NOTES = """
    const start = OscillatorNode.prototype.start;
    window.notes = 0;
    OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };
"""


@pytest.mark.slow
def test_a_call_a_void_and_a_closer_need_no_walk_and_no_password(floor, visit, deal, new_screen):
    terminal, phone = deal(), new_screen(viewport=PHONE, has_touch=True)
    terminal.allow_failed_requests(422, 403)
    for name in ("dealer", "boss"):
        choose_pin(visit(name))
    phone.context.add_init_script(COUNT_NOTES)
    boss = Office(phone, "boss")
    request = boss.page.locator("#requests form")
    boss.page.get_by_role("heading", name="Floor").tap()

    terminal.tap("Call pit")
    request.get_by_role("button", name="On my way").tap()
    expect(terminal.button("Pit coming")).to_be_visible()

    def ask_for_a_void():
        terminal.press("v")
        terminal.dialog.get_by_role("radio").first.check()
        terminal.dialog.locator("button.primary").tap()
        expect(request).to_contain_text("Approve the void of round 1")

    terminal.start_round({1: "10"})
    terminal.type_hands({0: BANK})
    ask_for_a_void()
    # The phone hears nothing more, so it answers a request that has gone.
    phone.allow_failed_requests("net", 409)
    boss.page.route("**/api/requests", lambda route: route.abort())
    with terminal.page.expect_response("**/withdrawal"):
        terminal.tap("Cancel")
    request.get_by_label("Your PIN").fill(PIN)
    request.get_by_role("button", name="Refuse").tap()
    boss.page.unroute("**/api/requests")
    expect(request).to_have_count(0)
    expect(boss.page.locator("#requests").get_by_role("alert")).to_contain_text("did not count")
    terminal.dialog.get_by_role("button", name="Cancel").tap()
    ask_for_a_void()
    expect(request).to_contain_text("K♥Q♦9♣")
    assert boss.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    request.get_by_label("Your PIN").fill(PIN)
    reason = request.get_by_label("Why, if you refuse")
    reason.fill("no")
    reason.press("Enter")
    expect(request).to_contain_text("Choose Refuse, or clear the reason")
    reason.clear()
    request.get_by_role("button", name="Approve").tap()
    terminal.wait_for_no_dialog()
    assert boss.page.evaluate("window.notes") > 0
    assert recorded(floor).voided.approver == "boss"

    boss.at_table("Table 1", "Close")
    boss.fill({"£100.00": 100})
    boss.submit("Sign and close")
    terminal.tap("To sign")
    expect(terminal.dialog).to_contain_text("100 × £100.00")
    terminal.dialog.get_by_label("Your PIN").fill(PIN)
    terminal.tap("Sign")
    expect(boss.page.get_by_text("The shift is closed")).to_be_visible()
    assert_verifies(floor.casino)
