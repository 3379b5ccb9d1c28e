"""Entering a round by keyboard, scanner and touch."""

import pytest
from playwright.sync_api import expect

from dealer_assist.floor.events import DeckChanged, HeldCards
from dealer_assist.floor.unit_of_work import record_event
from tests.support.floor import BANK, LOSER, WINNER
from tests.support.terminal import cards_of, full_table, recorded

HANDS = {0: BANK, 1: WINNER, 2: LOSER}
BETS = {1: "10", 2: "19.99"}
PAYOUTS = {1: "PAY £10.00", 2: "TAKE £19.99"}
FOUL = "7s 5d 2c / 3h 3c / 4d"


def laid(hand):
    return hand.replace("/ ", "")


def ledgers_verdicts(floor, number):
    return {
        result.seat: f"{'PAY' if result.net > 0 else 'TAKE'} £{abs(result.net) / 100:.2f}"
        if result.net
        else "PUSH"
        for result in recorded(floor, number).settlement.seats
    }


@pytest.mark.parametrize("game", ["swedish-brag-7", "bragge-8"])
def test_a_full_round_with_unchanged_bets_takes_two_keys_a_card_and_four_more(
    floor, new_terminal, game
):
    floor.open_table(game)
    floor.play(full_table(floor, seed=1))
    floor.do(record_event, DeckChanged(1))
    hands = full_table(floor, seed=3)
    terminal = new_terminal().sign_in()

    terminal.type("r p" + "".join(cards_of(hands)))
    terminal.wait_for("entry")
    verdicts = terminal.confirm()

    assert terminal.keys_pressed == 2 * len(cards_of(hands)) + 4
    assert verdicts == ledgers_verdicts(floor, 2)
    seats = recorded(floor, 2).settlement.seats
    assert {seat.seat: seat.cards for seat in seats} == {s: h for s, h in hands.items() if s}


@pytest.mark.slow
def test_a_round_by_touch_takes_one_tap_a_card_and_spent_cards_are_disabled(floor, deal):
    terminal = deal()
    terminal.tap("Add 5", "Add 5", "Seat 2", "Add 100", "Clear", "Add 25", "Add 1")
    terminal.tap("Lock the bets")
    terminal.wait_for("dealing")
    expect(terminal.grid_key("Kh")).to_be_disabled()
    terminal.tap("Every player has set")
    terminal.tap_hands({0: "2s"})
    terminal.tap("Undo")
    terminal.tap_hands({0: BANK, 1: WINNER, 2: LOSER.replace("4d", "2d")})
    expect(terminal.grid_key("Kh")).to_be_disabled()
    terminal.place(2, 6).tap()
    terminal.tap_hands({2: "4d"})
    expect(terminal.grid_key("2d")).to_be_enabled()
    terminal.tap("Confirm the round")
    terminal.wait_for("result")

    assert terminal.verdicts() == {1: "PAY £10.00", 2: "TAKE £26.00"}
    expect(terminal.seat(1)).to_contain_text("prial of sixes beats")
    terminal.tap("Same bets", "Lock the bets")
    terminal.wait_for("dealing")
    assert [bet.amount for bet in floor.state().open_round.bets] == [1000, 2600]


def test_cards_are_read_in_either_case_with_ten_or_t_and_spaces_between(floor, deal):
    terminal = deal("bragge-5")
    terminal.start_round([1, 2])
    terminal.type("10h TD jk Joker aS, 2c-9 4c 5d / 7h 8")
    terminal.press("Space")
    terminal.type("s")
    assert (terminal.cards(1), terminal.cards(2)) == ("Th Td Jk Jk As", "2c 4c 5d 7h 8s")
    terminal.type(" ")
    assert terminal.confirm() == {1: "PAY £1.00", 2: "TAKE £1.00"}


@pytest.mark.parametrize("ending", ["Enter", "Tab"])
@pytest.mark.slow
def test_a_scanner_loses_nothing_and_never_locks_or_confirms(floor, deal, ending):
    terminal = deal()

    def scan(*cards):
        for card in cards:
            terminal.type(card, delay=10)
            terminal.press(ending)

    terminal.place_bets(BETS)
    scan("5s", "10d")
    terminal.says("lock the bets first")
    terminal.press(ending, ending)
    terminal.wait_until_saved()
    assert floor.state().open_round is None

    # A clicked button has the focus, which is where Enter would otherwise go.
    terminal.button("Lock the bets").click()
    terminal.wait_for("dealing")
    scan("Kh")
    terminal.says("first confirm that every player has set")
    assert terminal.cards(0) == ""
    terminal.button("Every player has set").click()
    scan(*cards_of(HANDS))
    terminal.button("Confirm the round").focus()
    scan("2s")
    terminal.press(ending, ending)
    terminal.says("No place is left for 2s")
    terminal.wait_until_saved()
    assert floor.state().open_round is not None
    assert terminal.confirm_despite("No place is left for 2s") == PAYOUTS


@pytest.mark.slow
def test_seats_go_in_any_order_and_a_change_to_a_completed_hand_is_kept(floor, deal):
    terminal = deal()
    terminal.start_round(BETS)
    terminal.press("ArrowUp")
    terminal.type_hands({2: LOSER.replace("4d", "2d")})
    terminal.type("9")
    terminal.press("Backspace")
    terminal.type("2s")
    terminal.press("Backspace")
    terminal.type_hands({0: BANK, 1: WINNER})
    terminal.press("ArrowDown", *["ArrowRight"] * 5, "Delete")
    terminal.says("Seat 2, card 6 of 6")
    terminal.type("4d")

    assert terminal.confirm() == PAYOUTS
    assert recorded(floor).settled.data.replaced == (HeldCards(2, LOSER.replace("4d", "2d")),)


@pytest.mark.slow
def test_a_slip_beside_a_suit_key_is_refused_and_not_taken_as_a_command(deal):
    terminal = deal()
    terminal.start_round(BETS)
    terminal.press("ArrowDown")
    terminal.type("6x")
    terminal.says("6X is not a card")
    expect(terminal.seat(1)).not_to_contain_text("SURRENDER")


def test_an_impossible_card_is_flagged_by_sight_and_sound_and_nothing_is_lost(floor, deal):
    terminal = deal()
    terminal.allow_failed_requests(422)
    terminal.page.evaluate(
        "() => { window.tones = 0; OscillatorNode.prototype.start = () => window.tones++;"
        " OscillatorNode.prototype.stop = () => {}; }"
    )
    terminal.start_round(BETS)
    terminal.type("jk")
    terminal.says("The bank: Jk is a joker, and Swedish Brag has none")
    assert terminal.page.evaluate("tones") == 0
    terminal.press("Backspace", "y")
    heard = terminal.page.evaluate("tones")

    terminal.type_hands({0: BANK, 1: "Kh"})
    terminal.says("Seat 1: Kh was already seen at the bank")
    expect(terminal.place(1, 1)).to_have_accessible_name(
        "Seat 1, card 1: king of hearts, impossible"
    )
    assert terminal.page.evaluate("tones") == heard + 1

    terminal.type_hands({1: WINNER.removeprefix("6s"), 2: LOSER})
    terminal.press("Space")
    terminal.wait_until_saved()
    assert recorded(floor).settled is None
    assert terminal.cards(2) == laid(LOSER)
    terminal.place(1, 1).click()
    terminal.type("6s")
    assert terminal.confirm() == PAYOUTS


def test_a_foul_is_flagged_at_once_and_loses_only_when_confirmed(floor, deal):
    terminal = deal()
    terminal.allow_failed_requests(422)
    terminal.start_round(BETS)
    terminal.type_hands({0: BANK, 1: FOUL})
    terminal.says("Seat 1 is foul: the middle hand (pair of threes) outranks the high hand")
    terminal.press("f")
    expect(terminal.seat(1)).to_contain_text("FOUL CONFIRMED")
    terminal.place(1, 6).tap()
    terminal.type("2d")
    terminal.press("Escape")
    terminal.type_hands({2: WINNER})
    terminal.press("Space")
    terminal.wait_until_saved()
    assert recorded(floor).settled is None

    terminal.tap("Confirm foul")
    assert terminal.confirm() == {1: "TAKE £10.00", 2: "PAY £19.99"}
    assert recorded(floor).settlement.seats[0].outcome == "foul"


def test_the_houses_cards_go_in_any_order_and_are_shown_the_house_way(floor, deal):
    terminal = deal()
    terminal.start_round({1: "10"})
    terminal.type("2cKh9d9s4hKs")
    expect(terminal.seat(0)).to_contain_text("the house way")
    shown = terminal.cards(0)
    terminal.type_hands({1: WINNER})
    terminal.confirm()
    assert shown == laid(recorded(floor).settlement.bank) != "2c Kh 9d 9s 4h Ks"


def test_a_surrender_loses_and_needs_its_cards_unless_there_are_none(floor, deal):
    terminal = deal()
    terminal.start_round(BETS)
    terminal.type_hands({0: BANK})
    terminal.press("x")
    terminal.type_hands({1: WINNER})
    terminal.tap("Surrender")
    terminal.press("Space")
    terminal.wait_until_saved()
    assert recorded(floor).settled is None

    terminal.tap("No cards")
    assert terminal.confirm_despite("Seat 2 surrenders") == {1: "TAKE £10.00", 2: "TAKE £19.99"}
    seats = recorded(floor).settlement.seats
    assert [(seat.outcome, seat.cards) for seat in seats] == [
        ("surrender", WINNER),
        ("surrender", ""),
    ]


def test_the_help_lists_the_keys_and_no_command_is_a_rank_or_a_suit(deal):
    terminal = deal()
    terminal.press("?")
    expect(terminal.titled("Keys")).to_contain_text("The same bets as last round")
    keys = terminal.page.evaluate(
        "import('/static/terminal/commands.js').then(it => it.COMMANDS.map(each => each.key))"
    )
    assert "r" in keys
    assert not {*"0123456789tjqkacdhs", "Enter", "Tab"} & set(keys)
    terminal.type("25")
    terminal.wait_for_no_dialog()
    expect(terminal.seat(1)).to_contain_text("25")
