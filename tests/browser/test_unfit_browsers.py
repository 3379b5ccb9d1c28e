"""A browser that blocks its storage, or is too old, says so."""

from playwright.sync_api import expect

from tests.support.floor import BANK, WINNER

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError"); }
})"""


def test_a_round_is_dealt_with_storage_blocked_and_an_old_browser_is_told(floor, new_terminal):
    floor.open_table("swedish-brag")
    terminal = new_terminal()
    page = terminal.page
    page.add_init_script(BLOCK_STORAGE)
    terminal.sign_in().says("cards are not kept here")
    expect(page.locator("header")).to_contain_text("Cards not kept")
    assert terminal.play({0: BANK, 1: WINNER}) == {1: "PAY £10.00"}

    page.add_init_script("delete AbortSignal.timeout")
    for address in (page.url, "/password"):
        page.goto(address)
        expect(page.get_by_role("alert")).to_contain_text("This browser is too old")
        expect(page.locator("body")).not_to_contain_text("server")
