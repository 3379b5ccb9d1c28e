"""The Bragge games, in which the seats play each other for fixed stakes."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from itertools import combinations
from typing import Annotated, Literal

from msgspec import Meta

from dealer_assist.errors import Code, require
from dealer_assist.rules import bragge
from dealer_assist.rules.cards import JOKER, Card, Hand, Setting
from dealer_assist.rules.games import (
    Comparison,
    Game,
    Hands,
    Pot,
    SeatOutcome,
    SeatShowdown,
    Showdown,
    Terms,
)


class BraggeGame(Game, frozen=True, tag="bragge"):
    keeps_shoe = True
    kinds = tuple(bragge.Kind)

    decks: Annotated[int, Meta(ge=1, le=8)]
    ace_two_three: Literal["lowest", "highest"]

    def __post_init__(self) -> None:
        if (self.hands, self.discards) not in (((5,), 0), ((3, 3), 2)):
            raise ValueError("`hands` and `discards` must be [5] and 0, or [3, 3] and 2")
        if self.max_players < self.min_players:
            raise ValueError("`max_players` must be at least 2")

    @property
    def stakes(self) -> tuple[str, ...]:
        return ("pot",) if len(self.hands) == 1 else ("best", "second", "pot")

    @property
    def places(self) -> tuple[str, ...]:
        return ("Best three",) if len(self.hands) == 1 else ("Best", "Second")

    def copies_of(self, card: Card) -> int:
        return 2 * self.decks if card == JOKER else self.decks

    def strength_of(self, hand: Hand) -> bragge.Strength:
        return bragge.strength_of(tuple(sorted(hand)), self.ace_two_three == "highest")

    def in_playing_order(self, setting: Setting) -> Setting:
        if len(self.hands) == 1:
            best, rest = max(combinations(setting[0], 3), key=self.strength_of), list(setting[0])
            for card in best:
                rest.remove(card)
            return best, tuple(rest)
        if self.strength_of(setting[1]) > self.strength_of(setting[0]):
            return (setting[1], setting[0], *setting[2:])
        return setting

    def hand_names(self, setting: Setting) -> tuple[str, ...]:
        played = self.in_playing_order(setting)[: len(self.hands)]
        return tuple(bragge.name_of(self.strength_of(hand)) for hand in played)

    def kind_of(self, hand: Hand) -> IntEnum:
        return self.strength_of(hand).kind

    def play(self, terms: Terms, hands: Hands) -> Showdown:
        played = {
            seat: self.in_playing_order(hands.settings[seat])
            for seat in terms.bets
            if seat not in hands.surrendered
        }
        require(played, Code.BAD_SEATS, "every seat has surrendered; one must show its cards")
        leaders = [self._leaders(played, place) for place in range(len(self.hands))]
        on_each_stake = sum(terms.bets.values()) // len(self.stakes)
        pots = tuple(
            Pot(name, on_each_stake + terms.carry.get(name, 0), winner, reason)
            for name, (winner, reason) in zip(self.stakes, _awards(leaders), strict=True)
        )
        seats = {
            seat: SeatShowdown(
                _outcome(seat, leaders) if seat in played else "surrender",
                sum(pot.amount for pot in pots if pot.winner == seat) - terms.bets[seat],
                played.get(seat, ()),
            )
            for seat in terms.bets
        }
        return Showdown(seats, pots=pots)

    def _leaders(self, played: Mapping[int, Setting], place: int) -> list[int]:
        """The seats that hold the best hand in one place."""
        held = {seat: self.strength_of(setting[place]) for seat, setting in played.items()}
        best = max(held.values())
        return [seat for seat, strength in held.items() if strength == best]

    def reasons(self, showdown: Showdown, seat: int) -> tuple[Comparison, ...]:
        played = {each: result.played for each, result in showdown.seats.items() if result.played}
        comparisons = []
        for index, place in enumerate(self.places):
            held = {each: self.strength_of(setting[index]) for each, setting in played.items()}
            comparisons.append(_against_best_rival(place, held.pop(seat), held))
        return tuple(comparisons)

    def rules_in_words(self) -> list[str]:
        play = (
            "Each player puts up one stake and gets five cards, of which the best three play. The "
            "best hand takes the pot. After a draw the same seats are dealt again with no new "
            "stake."
            if len(self.hands) == 1
            else "Each player puts up three stakes (best, second and pot) and sets eight cards as "
            "two hands of three and two discards. The best first hand takes the best stake, and "
            "the best second hand the second. A player who wins both takes the pot, which "
            "otherwise rolls over, as does a drawn stake."
        )
        return [
            f"Two to {self.max_players} players play each other from a shoe of {self.decks} × 54 "
            f"cards, with two jokers in each deck, dealt over many rounds between shuffles. {play}",
            "Hands rank as straight flush, three of a kind, straight, flush, pair, thirty-one and "
            f"high card. A-2-3 is the {self.ace_two_three} straight. Thirty-one counts an ace as "
            "11 and a court card as 10. A joker is whichever card makes the best hand. Within a "
            "kind, ranks decide, then fewer jokers, then suits card by card: spades, hearts, "
            "diamonds, clubs. Flushes compare by the highest card, fewer jokers, the suit, then "
            "the other cards.",
        ]


def _awards(leaders: list[list[int]]) -> Iterator[tuple[int | None, str]]:
    """The winner of each stake, or None, with the reason."""
    for seats in leaders:
        if len(seats) == 1:
            yield seats[0], f"seat {seats[0]} wins"
        else:
            next_step = "re-deal" if len(leaders) == 1 else "rolls over"
            yield None, f"{next_step}: seats {' and '.join(map(str, seats))} draw"
    if len(leaders) == 2:
        best, second = leaders
        if best == second and len(best) == 1:
            yield best[0], f"seat {best[0]} wins both"
        else:
            yield None, "rolls over: nobody wins both"


def _outcome(seat: int, leaders: list[list[int]]) -> SeatOutcome:
    if [seat] in leaders:
        return "win"
    return "draw" if any(seat in seats for seats in leaders) else "lose"


def _against_best_rival(
    place: str, own: bragge.Strength, rivals: Mapping[int, bragge.Strength]
) -> Comparison:
    if not rivals:
        return Comparison(place, "win", f"{bragge.name_of(own)}, unopposed")
    rival = max(rivals, key=rivals.__getitem__)
    if own == rivals[rival]:
        return Comparison(place, "tie", f"{bragge.name_of(own)} draws with seat {rival}")
    result: Literal["win", "lose"] = "win" if own > rivals[rival] else "lose"
    return Comparison(place, result, bragge.why_decided(own, rivals[rival]))
