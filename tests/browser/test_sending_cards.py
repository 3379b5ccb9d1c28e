"""Which cards go to the server at once. The page's timers stand still, so no poll comes."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from dealer_assist.floor.rounds.drafts import load_draft
from tests.support.floor import BANK


@pytest.fixture
def terminal(floor, new_terminal):
    floor.open_table()
    terminal, now = new_terminal(), datetime.now(UTC)
    terminal.page.clock.install(time=now)
    terminal.sign_in()
    terminal.start_round({1: "10", 2: "5"})
    terminal.wait_until_saved()
    terminal.page.clock.pause_at(now + timedelta(minutes=1))
    return terminal


def cards_sent(terminal):
    """Grows by the number of cards in each draft."""
    counts = []

    def note(request):
        if request.url.endswith("/draft"):
            hands = request.post_data_json["entry"]["cards"].values()
            counts.append(sum(card is not None for hand in hands for card in hand))

    terminal.page.on("request", note)
    return counts


def wait_for_a_draft(terminal, act):
    with terminal.page.expect_response("**/draft"):
        act()


def test_a_hand_goes_when_it_is_full_and_part_of_one_with_the_next_poll(terminal):
    sent = cards_sent(terminal)
    wait_for_a_draft(terminal, lambda: terminal.type_hands({0: BANK}))
    terminal.type("6s6h")
    terminal.page.clock.run_for(100)
    expect(terminal.grid_key("6h")).to_be_disabled()
    assert sent == [6]
    terminal.page.clock.resume()
    terminal.wait_until_saved()
    assert sent == [6, 8]


@pytest.mark.parametrize(
    ("keys", "cards"), [(["6", "s"], 3), (["Backspace"], 1)], ids=["repeated", "removed"]
)
@pytest.mark.slow
def test_a_repeated_or_removed_card_goes_at_once(terminal, keys, cards):
    sent = cards_sent(terminal)
    terminal.type("6s6h")
    wait_for_a_draft(terminal, lambda: terminal.press(*keys))
    assert sent == [cards]


def test_locking_saves_the_cards_that_were_waiting_and_then_ends_the_sign_in(floor, terminal):
    terminal.type("6s6h")
    with terminal.page.expect_response("**/api/lock"):
        terminal.press("l")
    with floor.casino.reading() as repo:
        assert load_draft(repo, 1).entry.cards[0][:3] == ("6s", "6h", None)


def test_signing_out_sends_the_cards_that_were_waiting(terminal):
    sent = cards_sent(terminal)
    terminal.type("6s6hm")
    wait_for_a_draft(terminal, terminal.button("Sign out").click)
    assert sent == [2]
