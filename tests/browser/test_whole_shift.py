"""The main job from end to end, by the people who do it."""

import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dealer_assist.catalog import load_games
from dealer_assist.ledger.store import scan
from tests.support.floor import BANK, LOSER, WINNER
from tests.support.office import Office
from tests.support.pdf import pdf_pages, pdf_text
from tests.support.terminal import full_table
from tests.support.verify import assert_verifies


def settlements_in_the_ledger(floor):
    """Straight from the stored bytes, past all of the product's own reading."""
    with floor.casino.reading() as repo:
        entries = [json.loads(stored.body) for stored in scan(repo.connection)]
    return [entry["data"]["settlement"] for entry in entries if entry["type"] == "round-settled"]


@pytest.mark.slow
def test_six_games_are_dealt_and_closed_and_both_reports_equal_the_ledger(
    floor, new_screen, new_terminal
):
    games, money, signed = (
        load_games(),
        floor.casino.formats.money,
        floor.casino.formats.signed_money,
    )
    boss, terminal = Office(new_screen(), "boss"), new_terminal()
    for game in games.values():
        table = floor.open_table(game.id, dealer=None, seats=3)
        terminal.sign_in(table=f"Table {table}")
        verdicts = terminal.play(full_table(floor, seed=table, table=table), bet="12.50")
        terminal.sign_out()
        boss.at_table(f"Table {table}", "Close")
        boss.fill({"£1,000.00": 10})
        boss.submit("Sign and close", signed_by="dealer")
        report = pdf_text(boss.download("PDF with every hand"))

        seats = settlements_in_the_ledger(floor)[table - 1]["seats"]
        nets = [seat["net"] for seat in seats]
        assert verdicts == {
            seat: f"{'PAY' if net > 0 else 'TAKE'} {money(abs(net))}" if net else "PUSH"
            for seat, net in enumerate(nets, 1)
        }
        house = 0 if game.id.startswith("bragge") else -sum(nets)
        assert f"Rounds 1 Amount bet {money(sum(seat['bet'] for seat in seats))}" in report
        assert f"Paid to winning hands {money(sum(net for net in nets if net > 0))}" in report
        assert f"Taken from losing hands {money(-sum(net for net in nets if net < 0))}" in report
        assert f"House result {signed(house)}" in report
        for seat in seats:
            assert f"{seat['outcome']} {money(seat['bet'])} {signed(seat['net'])}" in report

    boss.follow("House edge")
    audit = pdf_pages(boss.download("House-edge PDF"))[0]
    for game, settlement in zip(games.values(), settlements_in_the_ledger(floor), strict=True):
        assert game.title in audit
        if "bank" in settlement:
            house = -sum(seat["net"] for seat in settlement["seats"])
            figures = re.escape(f"£37.50 {signed(house)}")
            assert re.search(f"{re.escape(game.title)} [0-9 ]*{figures}", audit)
    assert_verifies(floor.casino)


def test_the_floor_updates_by_itself_and_says_when_it_cannot(floor, server, new_screen):
    floor.open_table()
    screen = new_screen()
    screen.allow_failed_requests("net")
    screen.page.clock.install()
    page = Office(screen, "boss").page
    floor.play({0: BANK, 1: WINNER}, bet=12_345)
    page.clock.run_for(3000)
    expect(page.get_by_role("region", name="Table 1")).to_contain_text("-£123.45")
    server.stop()
    page.clock.run_for(3000)
    expect(page.get_by_role("alert")).to_contain_text("out of date")


def test_axe_finds_nothing_serious_on_the_pit_bosss_pages(floor, new_screen):
    floor.open_table()
    floor.play({0: BANK, 1: WINNER, 2: LOSER})
    floor.slip("fill", 500, signers=())
    page = Office(new_screen(bypass_csp=True), "boss").page
    for path in (
        *("/floor", "/shifts/1", "/shifts/1/close", "/shifts/1/amend/opener", "/slips/1"),
        *("/rounds", "/rounds/1"),
    ):
        page.goto(path)
        found = Axe().run(page).response["violations"]
        assert [
            (path, each["id"]) for each in found if each["impact"] in ("serious", "critical")
        ] == []
