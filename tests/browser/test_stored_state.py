"""A terminal carries on from what the first release left in the browser's storage.

Each case in the fixture was captured from that release, and is never made again: the table's
settings, the requests that had reached the server, the table as it then stood, and localStorage.
"""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dealer_assist.floor.event_rules import TableEventRules
from tests.support.floor import WINNER
from tests.support.terminal import recorded, sign_in

CASES = json.loads((Path(__file__).parents[1] / "data/terminal-storage-1.json").read_bytes())
PAYOUTS = {1: "PAY £10.00", 2: "TAKE £5.00"}


@pytest.fixture
def reopen(floor, server, visit, new_terminal, monkeypatch):
    """`reopen(name)` brings the server and a browser to where that case left them."""

    def open_terminal(name):
        case = CASES[name]
        with monkeypatch.context() as patch:
            # The first release wrote these entries, and none of its entries outdates a request.
            patch.setattr(TableEventRules, "outdates_requests", False)
            floor.open_table(**case["settings"])
            dealer = visit("dealer")
            for request in case["requests"]:
                answer = dealer.client.post(
                    f"/api/tables/1/{request['action']}",
                    json=request["body"],
                    headers={"X-CSRFToken": dealer.csrf_token},
                )
                assert answer.status_code == 200, answer.text
        items = [{"name": key, "value": text} for key, text in case["localStorage"].items()]
        origin = {"origin": server.url, "localStorage": items}
        return new_terminal(storage_state={"cookies": [], "origins": [origin]})

    return open_terminal


def test_half_typed_bets_are_finished_and_locked(floor, reopen):
    terminal = reopen("half-typed bets").sign_in()
    terminal.type("5\n ")
    terminal.wait_for("dealing")
    locked = floor.state().open_round
    assert [(bet.seat, bet.amount) for bet in locked.bets] == [(1, 1000), (2, 250)]
    assert (locked.banker.seat, locked.banker.cover) == (3, 2500)


def test_chosen_seats_are_locked(floor, reopen):
    terminal = reopen("chosen seats").sign_in()
    terminal.press("Space")
    terminal.wait_for("dealing")
    assert [bet.seat for bet in floor.state().open_round.bets] == [1, 3]


def test_unsaved_cards_keep_their_undo_and_the_hand_that_was_replaced(floor, reopen):
    terminal = reopen("unsaved cards").sign_in()
    assert terminal.cards(2) == "7s 5d"
    terminal.press("Backspace")
    terminal.type("5d2c5h3c4d")
    assert terminal.confirm() == PAYOUTS
    (replaced,) = recorded(floor).settled.data.replaced
    assert (replaced.holder, replaced.cards) == (1, WINNER.replace("Ad", "2d"))


@pytest.mark.parametrize("name", ["unsent settlement", "unanswered settlement"])
def test_a_pending_settlement_is_recorded_under_its_own_id(floor, reopen, name):
    terminal = reopen(name).sign_in()
    terminal.wait_for("result")
    assert terminal.verdicts() == PAYOUTS
    stored = json.loads(CASES[name]["localStorage"]["dealer-assist:1:table-1"])
    assert recorded(floor).settled.request == stored["pending"]["body"]["request_id"]


@pytest.mark.parametrize(
    ("name", "advice", "verdicts"),
    [
        ("result", "Pay and take as shown", {1: "PAY £10.00", 2: "TAKE £10.00"}),
        ("Bragge result", "Push each pot", {1: "PAY £1.00", 2: "TAKE £1.00"}),
        ("void", "Return every bet", {0: "VOID", 1: "RETURN £10.00", 2: "RETURN £5.00"}),
    ],
)
@pytest.mark.slow
def test_a_result_is_shown_again(reopen, name, advice, verdicts):
    terminal = reopen(name).sign_in()
    terminal.says(advice)
    assert terminal.verdicts() == verdicts


def finish_correction(terminal):
    terminal.allow_failed_requests(422)
    terminal.press("Enter")
    terminal.titled("Difference").get_by_role("button", name="Record").tap()
    terminal.approve()
    terminal.wait_for("difference")
    return terminal.verdicts()


def test_a_correction_keeps_its_cards_bets_and_reason(reopen):
    terminal = reopen("correction").sign_in()
    assert terminal.cards(0) == "9c 8d 7h Kh Js Qd"
    terminal.press("Space")
    expect(terminal.dialog.get_by_label("Bet at seat 2")).to_have_value("10")
    assert finish_correction(terminal) == {1: "TAKE £20.00", 2: "NO CHANGE"}
    terminal.says("Seat 1 had surrendered")


def test_a_bragge_correction_has_no_bank_and_no_bets_to_change(reopen):
    terminal = reopen("Bragge correction").sign_in()
    expect(terminal.seat(0)).to_have_count(0)
    terminal.press("Space")
    terminal.type("Misread")
    expect(terminal.dialog.get_by_label("Bet at seat")).to_have_count(0)
    assert finish_correction(terminal) == {1: "TAKE £2.00", 2: "PAY £2.00"}


def test_a_terminal_locked_offline_opens_locked_and_keeps_its_cards_and_sound(reopen):
    terminal = reopen("locked offline")
    terminal.allow_failed_requests(401)
    with terminal.page.expect_response("**/api/lock"):
        sign_in(terminal.page, "dealer")
    terminal.sign("Terminal locked", "dealer")
    terminal.wait_for_no_dialog()
    assert terminal.cards(1) == "6s 6h"
    terminal.press("y")
    terminal.says("The sound is off")
