"""Mistakes in the pit and the cage, mended in a real browser."""

from playwright.sync_api import expect

from tests.support.floor import FLOAT
from tests.support.office import Office
from tests.support.pdf import pdf_pages
from tests.support.verify import assert_verifies


def test_a_count_outlasts_the_timeout_and_is_amended_after_the_sign_off(floor, new_screen):
    floor.open_table()
    screen = new_screen()
    screen.allow_failed_requests(401)
    boss = Office(screen, "boss")
    boss.at_table("Table 1", "Close")
    boss.fill({"£100.00": 98})
    floor.clock.advance(hours=1)
    boss.submit("Sign and close", signed_by="dealer")
    boss.submit("Sign in", signed_by="boss")
    expect(boss.page.locator("output")).to_have_text("£9,800.00")
    expect(boss.page.get_by_label("Password", exact=True)).to_be_empty()
    boss.submit("Sign and close", signed_by="dealer")
    floor.count_drop(0)
    floor.sign_off(explanation="cause unknown")

    boss.page.reload()
    boss.follow("Amend the closer")
    boss.fill({"£100.00": FLOAT // 10_000})
    boss.page.get_by_label("Reason").fill("Two chips lay under the lid")
    boss.page.get_by_text("A signer is absent").click()
    boss.page.get_by_label("Why nobody can sign now").fill("Gone home")
    boss.submit("Sign the amendment")
    boss.follow("Sign off")
    boss.submit("Sign off")
    assert floor.shift().stage == "signature owed"
    boss.follow("the amendment of the closer")
    boss.submit("Sign", signed_by="dealer")
    boss.follow("Shift 1")
    first_page = pdf_pages(boss.download("Shift PDF"))[0]
    assert "Variance £0.00" in first_page
    assert "Version 1 was signed off with a variance of -£200.00" in first_page
    assert floor.shift().stage == "signed off"
    assert_verifies(floor.casino)
