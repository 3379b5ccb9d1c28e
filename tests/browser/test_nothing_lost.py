"""Reloads, outages, second terminals, relief and the lock."""

import pytest
from playwright.sync_api import expect

from dealer_assist.floor.events import HeldCards
from tests.support.floor import BANK, LOSER, WINNER
from tests.support.terminal import recorded

HANDS = {0: BANK, 1: WINNER, 2: LOSER}
BETS = {1: "10", 2: "5"}
PAYOUTS = {1: "PAY £10.00", 2: "TAKE £5.00"}


def half_entered(terminal):
    terminal.start_round(BETS)
    terminal.type_hands({0: BANK, 1: "6s 6h"})
    terminal.wait_until_saved()
    return terminal


def finish(terminal):
    terminal.wait_for("entry")
    assert terminal.cards(1) == "6s 6h"
    terminal.type_hands({1: "6d As Ac Ad", 2: LOSER})
    return terminal.confirm()


def lose_answers(terminal, action):
    """The server gets each request and the terminal hears nothing. Returns the ids that it sent."""
    ids = []

    def swallow(route):
        route.fetch()
        ids.append(route.request.post_data_json["request_id"])
        route.abort()

    terminal.allow_failed_requests("net")
    terminal.screen.context.route(f"**/{action}", swallow)
    return ids


def test_a_reload_returns_to_the_same_bets_cards_and_result(deal):
    terminal = deal()
    terminal.place_bets(BETS)
    terminal.page.reload()
    terminal.tap("Lock the bets", "Every player has set")
    terminal.type_hands({0: BANK, 1: "6s 6h"})
    terminal.page.reload()
    assert finish(terminal) == PAYOUTS
    terminal.page.reload()
    terminal.wait_for("result")
    assert terminal.verdicts() == PAYOUTS


def test_cards_typed_offline_survive_a_closed_tab_with_every_change_to_a_hand(floor, deal):
    terminal = half_entered(deal())
    terminal.allow_failed_requests("net")
    screen = terminal.screen
    screen.context.set_offline(True)
    terminal.type("6dAsAc2d")
    terminal.press("Backspace")
    terminal.type_hands({1: "Ad", 2: LOSER})
    terminal.says("The server is away")
    screen.page.close()

    screen.context.set_offline(False)
    screen.page = screen.context.new_page()
    screen.page.goto("/terminal")
    terminal.wait_for("entry")
    assert terminal.confirm() == PAYOUTS
    assert recorded(floor).settled.data.replaced == (HeldCards(1, WINNER.replace("Ad", "2d")),)


def test_nothing_is_paid_while_the_server_is_down_and_a_restart_settles(floor, server, deal):
    terminal = half_entered(deal())
    terminal.allow_failed_requests("net")
    server.stop()
    terminal.type_hands({1: "6d As Ac Ad", 2: LOSER})
    terminal.press("Space")
    terminal.says("Not recorded yet")
    terminal.press("Backspace")
    assert terminal.verdicts() == {}
    assert terminal.cards(2) == LOSER.replace("/ ", "")

    server.start()
    terminal.wait_for("result")
    assert terminal.verdicts() == PAYOUTS


def test_a_round_settled_by_hand_after_an_unanswered_confirmation_is_entered_late(floor, deal):
    terminal = half_entered(deal())
    terminal.allow_failed_requests("net")
    terminal.screen.context.set_offline(True)
    terminal.type_hands({1: "6d As Ac Ad", 2: LOSER})
    terminal.press("Space")
    terminal.says("Not recorded yet")
    terminal.tap("Late entry")
    terminal.screen.context.set_offline(False)
    terminal.wait_until_saved()
    terminal.press("Space")
    expect(terminal.titled("Late entry of round 1")).to_be_visible()
    assert recorded(floor).settled is None


def test_a_lost_answer_is_asked_for_again_with_the_same_id_after_a_reload(floor, deal):
    terminal = deal()
    terminal.start_round(BETS)
    terminal.type_hands(HANDS)
    ids = lose_answers(terminal, "settlement")
    terminal.press("Space")
    terminal.says("Not recorded yet")
    size = floor.size()
    terminal.page.reload()
    terminal.says("Not recorded yet")
    assert terminal.verdicts() == {}

    terminal.screen.context.unroute_all(behavior="wait")
    terminal.wait_for("result")
    assert terminal.verdicts() == PAYOUTS
    assert len(ids) >= 2
    assert set(ids) == {recorded(floor).settled.request}
    assert floor.size() == size


def test_an_answer_that_comes_after_play_has_gone_on_is_only_a_replay(floor, deal):
    terminal = deal()
    terminal.start_round(BETS)
    terminal.type_hands(HANDS)
    lose_answers(terminal, "settlement")
    terminal.press("Space")
    terminal.says("Not recorded yet")
    floor.lock({1: 700, 2: 700})
    terminal.screen.context.unroute_all(behavior="wait")
    terminal.says("Round 1REPLAY")
    terminal.press("Escape")
    terminal.wait_for("dealing")


@pytest.mark.slow
def test_a_second_terminal_carries_on_and_the_first_cannot_settle_too(floor, deal, new_terminal):
    first = half_entered(deal())
    first.allow_failed_requests("net", 409)
    first.screen.context.set_offline(True)
    first.type_hands({1: "2s 4c 3d 2d", 2: LOSER})
    first.press("Space")

    second = new_terminal().sign_in()
    assert finish(second) == PAYOUTS
    second.press("r", "Space")
    second.wait_for("dealing")
    size = floor.size()

    first.screen.context.set_offline(False)
    first.wait_for("dealing")
    first.wait_until_saved()
    first.says("not recorded")
    assert first.verdicts() == {}
    assert floor.size() == size
    first.press("p")
    assert first.cards(0) == first.cards(1) == ""


@pytest.mark.slow
def test_cards_changed_at_another_terminal_need_a_second_look(floor, deal, new_terminal):
    first = half_entered(deal())
    second = new_terminal().sign_in()
    second.type_hands({1: "6d As Ac Ad", 2: LOSER})
    first.says("Another terminal has changed")
    expect(first.place(2, 6)).to_have_accessible_name("Seat 2, card 6: 4 of diamonds")
    first.press("Space", "Space")
    expect(first.dialog).to_contain_text("Check every card")
    first.wait_until_saved()
    assert recorded(floor).settled is None
    first.press("Tab")
    assert first.confirm() == PAYOUTS

    second.says("Round 1 has already ended")
    assert second.verdicts() == {}


def test_bets_left_over_from_an_outage_are_not_locked_for_a_later_round(floor, deal):
    terminal = deal()
    terminal.allow_failed_requests("net", 409)
    terminal.screen.context.set_offline(True)
    terminal.place_bets(BETS)
    terminal.press("Space")
    terminal.says("Not recorded yet")
    floor.play(HANDS)
    terminal.screen.context.set_offline(False)
    terminal.says("The table has moved on")
    assert floor.state().open_round is None


@pytest.mark.slow
def test_relief_in_mid_round_keeps_the_cards(floor, deal):
    terminal = half_entered(deal())
    terminal.tap("Menu", "Dealer relief")
    terminal.sign("Dealer relief", "dealer2")
    terminal.says("Test Dealer2 is now dealing")
    terminal.wait_for_no_dialog()
    assert finish(terminal) == PAYOUTS
    assert (recorded(floor).bets.actor, recorded(floor).settled.actor) == ("dealer", "dealer2")


@pytest.mark.slow
def test_an_idle_terminal_locks_hides_the_table_and_unlocks_to_the_same_cards(floor, new_terminal):
    floor.open_table()
    terminal = new_terminal()
    terminal.allow_failed_requests(401, 422)
    terminal.page.clock.install()
    half_entered(terminal.sign_in())
    with terminal.page.expect_response("**/api/lock"):
        terminal.page.clock.fast_forward("05:01")
    expect(terminal.seat(0)).to_have_count(0)
    assert terminal.page.request.get("/api/tables/1").status == 401
    terminal.press("Escape", "Escape")
    terminal.sign("Terminal locked", "dealer", "a wrong guess")
    expect(terminal.dialog).to_contain_text("Wrong username or password")
    terminal.sign("Terminal locked", "dealer")
    terminal.wait_for_no_dialog()
    assert finish(terminal) == PAYOUTS


def test_a_sign_in_that_lapsed_on_the_server_holds_the_confirmation_until_unlocked(floor, deal):
    terminal = deal()
    terminal.allow_failed_requests("net", 401)
    terminal.start_round(BETS)
    terminal.screen.context.set_offline(True)
    terminal.type_hands(HANDS)
    terminal.press("Space")
    terminal.says("Not recorded yet")
    floor.clock.advance(minutes=6)
    terminal.screen.context.set_offline(False)
    terminal.sign("Terminal locked", "dealer")
    terminal.wait_for("result")
    assert terminal.verdicts() == PAYOUTS


@pytest.mark.slow
def test_input_keeps_the_sign_in_alive_though_it_records_nothing(floor, new_terminal):
    floor.open_table()
    terminal = new_terminal()
    terminal.page.clock.install()
    with terminal.page.expect_response("**/api/activity"):
        terminal.sign_in()
    floor.clock.advance(minutes=4)
    with terminal.page.expect_response("**/api/activity"):
        terminal.press("ArrowRight")
        terminal.page.clock.set_system_time(terminal.page.evaluate("Date.now()") / 1000 + 60)
    floor.clock.advance(minutes=4)
    assert terminal.page.request.get("/api/tables/1").ok


@pytest.mark.slow
def test_a_dealer_picks_a_table_and_leaves_it_by_signing_out(floor, new_terminal):
    floor.open_table(dealer=None)
    terminal = new_terminal().sign_in(table="Table 1")
    terminal.allow_failed_requests(401, 403, "net")
    assert floor.state().dealer == "dealer"
    terminal.sign_out()
    assert floor.state().dealer is None


@pytest.mark.slow
def test_a_terminal_whose_table_has_closed_says_so(floor, deal):
    terminal = deal()
    terminal.allow_failed_requests(403)
    floor.close_shift()
    terminal.titled("This table is no longer yours").get_by_text("Choose a table").click()
    expect(terminal.page.get_by_text("No table is open")).to_be_visible()
