"""The banked Brag games, in which each seat plays against the bank alone."""

from enum import IntEnum
from functools import cached_property
from operator import gt
from typing import Annotated, Literal

from msgspec import Meta

from dealer_assist.rules import brag
from dealer_assist.rules.cards import JOKER, Card, Hand, Setting, all_cards
from dealer_assist.rules.games import BANK, Comparison, Game, Hands, SeatShowdown, Showdown, Terms
from dealer_assist.rules.points_card import PointsCard
from dealer_assist.rules.setting import HouseWay, Ranked, SettingRules, first_out_of_order


class BankedGame(Game, frozen=True, tag="banked"):
    keeps_shoe = False
    kinds = tuple(brag.Kind)

    top_prial: Literal["2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A"]
    player_foul: Literal["loses", "reset"]
    bank_rounds_running: Annotated[int, Meta(ge=1, le=100)]
    house_way: HouseWay = ()
    points_card: PointsCard = ()

    def __post_init__(self) -> None:
        if self.hands not in ((3, 2, 1), (3, 3, 1), (3, 3)):
            raise ValueError("`hands` must be [3, 2, 1], [3, 3, 1] or [3, 3]")
        if self.cards > 7:
            raise ValueError("`discards` takes the deal past seven cards")
        if self.cards_needed(self.max_players) > self.shoe_size:
            raise ValueError("`max_players` and the banker need more than one deck")

    @cached_property
    def setting_rules(self) -> SettingRules:
        resets_fouls = self.player_foul == "reset"
        return SettingRules(
            self.hands, self.cards, self.top_prial, resets_fouls, self.house_way, self.points_card
        )

    @property
    def places(self) -> tuple[str, ...]:
        return ("High", "Low") if len(self.hands) == 2 else ("High", "Middle", "Low")

    @property
    def bank_turn_limit(self) -> int:
        return self.bank_rounds_running

    def copies_of(self, card: Card) -> int:
        return 0 if card == JOKER else 1

    def in_playing_order(self, setting: Setting) -> Setting:
        return self.setting_rules.in_playing_order(setting)

    def hand_names(self, setting: Setting) -> tuple[str, ...]:
        return tuple(map(brag.name_of, self.setting_rules.strengths_of(setting)))

    def kind_of(self, hand: Hand) -> IntEnum:
        return brag.kind_of(self.strength_of(hand))

    def strength_of(self, hand: Hand) -> brag.Strength:
        return brag.strengths(self.top_prial)[hand]

    def foul(self, setting: Setting) -> str | None:
        ranked = self.setting_rules.strengths_of(setting)
        if (place := first_out_of_order(ranked)) is None:
            return None
        after, before = brag.names_of(ranked[place], ranked[place - 1])
        return (
            f"the {self.places[place].lower()} hand ({after}) outranks "
            f"the {self.places[place - 1].lower()} hand ({before})"
        )

    def play(self, terms: Terms, hands: Hands) -> Showdown:
        bank = hands.settings[BANK]
        to_beat = self.setting_rules.strengths_of(bank)
        seats = {
            seat: SeatShowdown("surrender", -bet, ())
            if seat in hands.surrendered
            else self._play_seat(hands.settings[seat], bet, to_beat)
            for seat, bet in terms.bets.items()
        }
        return Showdown(seats, bank)

    def _play_seat(self, laid: Setting, bet: int, to_beat: Ranked) -> SeatShowdown:
        rules = self.setting_rules
        played = rules.in_playing_order(laid)
        if self.foul(played):
            if not rules.resets_fouls:
                return SeatShowdown("foul", -bet, played)
            played = rules.house_setting(all_cards(played))
        # Only a stronger hand counts: every tie goes to the bank.
        won = sum(map(gt, rules.strengths_of(played), to_beat))
        not_won = len(self.hands) - won
        if won == not_won:
            return SeatShowdown("push", 0, played)
        if won > not_won:
            return SeatShowdown("win", bet, played)
        return SeatShowdown("lose", -bet, played)

    def reasons(self, showdown: Showdown, seat: int) -> tuple[Comparison, ...]:
        if showdown.bank is None or showdown.seats[seat].outcome == "foul":
            return ()
        own = self.setting_rules.strengths_of(showdown.seats[seat].played)
        banks = self.setting_rules.strengths_of(showdown.bank)
        return tuple(map(_against_bank, self.places, own, banks))

    def rules_in_words(self) -> list[str]:
        layout = " / ".join(map(str, self.hands)) + " and one discard" * self.discards
        outcome = (
            "The player wins with both comparisons, pushes with one and loses with none."
            if len(self.hands) == 2
            else "The player wins with two or three comparisons, and otherwise loses."
        )
        foul = "loses" if self.player_foul == "loses" else "is reset to the house way and played"
        top_prial = "-".join([self.top_prial.replace("T", "10")] * 3)
        return [
            f"One deck of 52 cards is shuffled for every round. Up to {self.max_players} players "
            f"bet, and each plays against the bank alone. Everyone gets {self.cards} cards and "
            f"sets them as {layout}. Hands are compared place by place. {outcome} Every tie goes "
            "to the bank. A win pays even money.",
            "Three-card hands rank as prial, running flush, run, flush, pair and high card. The "
            f"top prial is {top_prial}, then aces down. The top run is A-2-3, then A-K-Q down to "
            "4-3-2. Two cards are a pair or a high card. Aces are high and suits never rank. No "
            "hand may outrank the one before it, and of two three-card hands the better is the "
            f"high hand. A player's foul {foul}; the bank must set again.",
            "The house or a seated player banks. A player may hold the bank for at most "
            f"{self.bank_rounds_running} rounds running, and the house then earns only a flat fee.",
        ]


def _against_bank(place: str, own: brag.Strength, banks: brag.Strength) -> Comparison:
    own_name, banks_name = brag.names_of(own, banks)
    if own > banks:
        return Comparison(place, "win", f"{own_name} beats {banks_name}")
    if own < banks:
        return Comparison(place, "lose", f"{own_name} loses to {banks_name}")
    return Comparison(place, "tie", f"tie: bank wins ({brag.name_of(own)})")
