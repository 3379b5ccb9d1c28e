"""The dealer's terminal, driven as a dealer would. Hands are keyed by seat; 0 is the bank."""

import random
import re

from playwright.sync_api import expect

from dealer_assist.rules.cards import DECK, JOKER, setting_text, split_into
from tests.support.floor import PASSWORD

_RANKS = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}


def cards_of(hands):
    return [card for _, text in sorted(hands.items()) for card in text.replace("/", " ").split()]


def full_table(floor, seed, table=1):
    """Hands for every seat from a fresh shoe, none of them foul. A player banker sits last."""
    settings = floor.state(table).settings
    with floor.casino.reading() as repo:
        game = repo.game(settings.rules)
    shoe = [*DECK] * game.copies_of(DECK[0]) + [JOKER] * game.jokers
    random.Random(seed).shuffle(shoe)
    hands = {}
    for holder in range(settings.bank == "none", settings.seats + (settings.bank != "player")):
        cards = tuple(shoe.pop() for _ in range(game.cards))
        is_banked = game.has_bank
        laid = (
            game.setting_rules.house_setting(cards) if is_banked else split_into(game.layout, cards)
        )
        hands[holder] = setting_text(laid)
    return hands


def recorded(floor, number=1):
    with floor.casino.reading() as repo:
        return repo.find_round(number)


def sign_in(page, username, password=PASSWORD):
    page.goto("/sign-in")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign in").click()


class Terminal:
    def __init__(self, screen):
        self.screen = screen
        self.allow_failed_requests = screen.allow_failed_requests
        self.keys_pressed = 0

    @property
    def page(self):
        return self.screen.page

    @property
    def message(self):
        return self.page.locator(".message")

    @property
    def dialog(self):
        """The topmost one."""
        return self.page.locator("dialog[open]").last

    def seat(self, holder):
        return self.page.locator(f'[data-holder="{holder}"]')

    # Coming and going

    def sign_in(self, username="dealer", table=None, password=PASSWORD):
        """`table` is the name to pick, for a dealer who is not at a table yet."""
        sign_in(self.page, username, password)
        if table:
            self.page.get_by_role("button", name=f"Deal at {table}").click()
        expect(self.message).to_be_visible()
        return self

    def sign_out(self):
        self.press("m")
        self.dialog.get_by_role("button", name="Sign out").click()
        self.titled("Sign out").get_by_role("button", name="Sign out").click()
        self.page.wait_for_url("**/sign-in")

    def titled(self, title):
        return self.page.get_by_role("dialog", name=title)

    def sign(self, title, username, password=PASSWORD):
        dialog = self.titled(title)
        dialog.get_by_label("Username").fill(username)
        dialog.get_by_label("Password").fill(password)
        dialog.get_by_label("Password").press("Enter")

    def approve(self, username="boss", password=PASSWORD):
        self.sign("Pit boss's approval", username, password)

    # Waiting

    def wait_for(self, phase):
        expect(self.page.locator("body")).to_have_attribute("data-phase", phase)

    def wait_until_saved(self):
        """Until the server has answered for every card and request."""
        expect(self.page.locator("body")).to_have_attribute("data-saved", "true")

    def wait_for_no_dialog(self):
        expect(self.page.locator("dialog")).to_have_count(0)

    def says(self, text):
        expect(self.message).to_contain_text(text)

    # The keyboard

    def press(self, *keys):
        self.keys_pressed += len(keys)
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text, delay=0):
        self.keys_pressed += len(text)
        self.page.keyboard.type(text, delay=delay)

    def place_bets(self, bets):
        """`bets` is {seat: "10"}, or a list of seats in Bragge."""
        self.press("n")
        if isinstance(bets, dict):
            self.type("".join(f"{bets.get(seat, '')}\n" for seat in range(1, max(bets) + 1)))
        else:
            self.type("".join(map(str, bets)))

    def start_round(self, bets):
        """Lock the bets, and say that every player has set."""
        self.place_bets(bets)
        self.press("Space")
        self.wait_for("dealing")
        self.press("p")

    def type_hands(self, hands):
        self.type("".join(cards_of(hands)))

    def confirm(self):
        self.press("Space")
        self.wait_for("result")
        return self.verdicts()

    def confirm_despite(self, doubt):
        self.press("Space")
        expect(self.titled("Check before you confirm")).to_contain_text(doubt)
        self.press("Tab")
        return self.confirm()

    def play(self, hands, bet="10"):
        """A whole round by keyboard. Returns {seat: "PAY £10.00"}."""
        seats = [holder for holder in hands if holder]
        self.start_round(dict.fromkeys(seats, bet) if 0 in hands else seats)
        self.type_hands(hands)
        return self.confirm()

    # Touch

    def button(self, name):
        within = self.dialog if self.page.locator("dialog[open]").count() else self.page
        return within.get_by_role("button", name=re.compile(f"^{re.escape(name)}(?![0-9])"))

    def tap(self, *names):
        for name in names:
            self.button(name).tap()

    def choose(self, seat, move):
        """Which way a seat's chips went, in a form with a row for each."""
        self.dialog.get_by_role("radiogroup", name=f"Seat {seat}").get_by_label(move).tap()

    def grid_key(self, card):
        name = "joker" if card == "Jk" else f"{_RANKS.get(card[0], card[0])} of {_SUITS[card[1]]}"
        return self.page.locator(f'.card-grid [aria-label="{name}"]')

    def tap_hands(self, hands):
        for card in cards_of(hands):
            self.grid_key(card).tap()

    def place(self, holder, card_number):
        return self.seat(holder).locator(f'[aria-label*="card {card_number}:"]')

    # Reading

    def cards(self, holder):
        faces = self.seat(holder).locator("[data-card]")
        return faces.evaluate_all("faces => faces.map(face => face.dataset.card).join(' ')")

    def verdicts(self):
        pairs = self.page.locator(".verdict").evaluate_all(
            "all => all.map(it => [it.closest('.seat').dataset.holder, it.textContent])"
        )
        return {int(holder): text for holder, text in pairs}
