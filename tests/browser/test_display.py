"""The player display in a browser."""

import pytest
from playwright.sync_api import expect

from dealer_assist.floor import events as ev
from dealer_assist.floor.unit_of_work import record_event
from tests.support.floor import BANK, WINNER


@pytest.mark.slow
def test_a_display_says_when_it_has_lost_the_server_and_comes_back(floor, server, new_screen):
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    screen = new_screen()
    screen.allow_failed_requests("net")
    page = screen.page
    page.goto("/display")
    code = page.locator(".code").inner_text().replace(" ", "")
    floor.do(record_event, ev.DisplayPaired(1, code), "boss")
    result = page.get_by_text("Win +£10.00")
    expect(result).to_be_in_viewport(ratio=1)

    server.stop()
    expect(page.get_by_role("alert")).to_contain_text("lost the server")
    expect(result).to_have_count(0)
    server.start()
    expect(result).to_be_visible()
    expect(page.get_by_role("alert")).to_be_hidden()
