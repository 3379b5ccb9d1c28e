"""Setting cards against a bank: the order of the hands, fouls, and the two fixed ways to set."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from typing import Any

from dealer_assist.rules import brag
from dealer_assist.rules.brag import Strength, labels
from dealer_assist.rules.cards import Hand, Setting, rank_of
from dealer_assist.rules.points_card import PointsCard, bands_fault, card_weights

WEIGHT_SCALE = 100_000
"""A house way's weight for a hand that never loses its comparison."""

HouseWay = tuple[dict[str, int], ...]
"""For each ranked hand of a setting, a weight for every strength, keyed by `brag.label`."""
Ranked = tuple[Strength, ...]
"""The strengths of a setting's ranked hands, in playing order."""


@dataclass(frozen=True)
class SettingRules:
    hands: tuple[int, ...]
    cards: int
    top_prial: str
    resets_fouls: bool
    house_way: HouseWay
    points_card: PointsCard = ()
    """The house way of rules that have no table of weights."""

    def in_playing_order(self, setting: Setting) -> Setting:
        """Of two three-card hands the better is the high hand, however they were laid."""
        table = brag.strengths(self.top_prial)
        if self.hands[1] == 3 and table[setting[1]] > table[setting[0]]:
            return (setting[1], setting[0], *setting[2:])
        return setting

    def strengths_of(self, setting: Setting) -> Ranked:
        table = brag.strengths(self.top_prial)
        return tuple(table[hand] for hand in self.in_playing_order(setting)[: len(self.hands)])

    def legal_settings(self, cards: Hand) -> Iterator[tuple[Ranked, Setting]]:
        """Every legal setting with its strengths, in an order that ignores the order of `cards`."""
        table, falling = brag.strengths(self.top_prial), sorted(cards, reverse=True)
        hand_at = {
            positions: tuple(falling[at] for at in positions)
            for size in (1, 2, 3)
            for positions in combinations(range(self.cards), size)
        }
        for split in splits(self.hands, self.cards):
            setting = tuple(map(hand_at.__getitem__, split))
            ranked = tuple(map(table.__getitem__, setting[: len(self.hands)]))
            if first_out_of_order(ranked) is None:
                yield ranked, setting

    def greedy_setting(self, cards: Hand) -> Setting:
        """The best first hand, then the best second, then the best third."""
        return _laid_out(*max(self.legal_settings(cards)))

    def house_setting(self, cards: Hand) -> Setting:
        """The legal setting with the highest score. Of two that score alike, the greedier."""

        def merit(choice: tuple[Ranked, Setting]) -> tuple[int, Ranked]:
            return self.score(*map(dict.__getitem__, self.weights, choice[0])), choice[0]

        return _laid_out(*max(self.legal_settings(cards), key=merit))

    @property
    def score(self) -> Callable[..., Any]:
        """Scores a setting by its hands' weights, which may be arrays."""
        return (lambda *weights: sum(weights)) if self.points_card else score

    @cached_property
    def weights(self) -> tuple[dict[Strength, int], ...]:
        """The house way keyed by strength instead of by label."""
        if self.points_card:
            return tuple(
                card_weights(self.top_prial, self.hands[place], place, bands)
                for place, bands in enumerate(self.points_card)
            )
        return tuple(
            {strength: place[label] for label, strength in labels(self.top_prial, size).items()}
            for size, place in zip(self.hands, self.house_way, strict=True)
        )

    def house_way_fault(self) -> str | None:
        """The first missing, unknown or out-of-range weight in the house way, if any."""
        if self.house_way and self.points_card:
            return "there is both a table of weights and a card"
        if len(self.house_way or self.points_card) != len(self.hands):
            return f"`hand` must appear {len(self.hands)} times, once for each hand"
        for index, (size, bands) in enumerate(zip(self.hands, self.points_card, strict=False)):
            if at_fault := bands_fault(self.top_prial, size, bands):
                return "`hand[{}].{}` {}".format(index, *at_fault)
        for index, (size, weights) in enumerate(zip(self.hands, self.house_way, strict=False)):
            for label in sorted(weights.keys() ^ labels(self.top_prial, size).keys()):
                fault = f"is not a hand of {size} cards" if label in weights else "is missing"
                return f"`hand[{index}].{label}` {fault}"
            for label, weight in weights.items():
                if not 0 <= weight <= WEIGHT_SCALE:
                    return f"`hand[{index}].{label}` must be from 0 to {WEIGHT_SCALE}"
        return None


def first_out_of_order(ranked: Ranked) -> int | None:
    """The index of the first hand that outranks the one before it, which makes a foul."""
    if ranked[1] > ranked[0]:
        return 1
    return 2 if ranked[-1] > ranked[1] else None


def score(a: int, b: int, c: int | None = None) -> int:
    """Score a setting by its hands' weights. The result fits in 64 bits.

    For three hands it is the chance of winning at least two, were they independent.
    """
    if c is None:
        return a + b
    return a * b * (WEIGHT_SCALE - 2 * c) + (a + b) * c * WEIGHT_SCALE


@cache
def splits(sizes: tuple[int, ...], count: int) -> list[Setting]:
    """Every way to deal the positions 0 to count - 1 into hands, with any left over last."""
    found: list[Setting] = [(tuple(range(count)),)]
    for size in sizes:
        found = [
            (*hands, hand, tuple(at for at in left if at not in hand))
            for *hands, left in found
            for hand in combinations(left, size)
        ]
    return [tuple(filter(None, split)) for split in found]


def _laid_out(ranked: Ranked, setting: Setting) -> Setting:
    """Put each ranked hand's cards in the order in which they are read: A-2-3, 9-9-K."""
    return (*map(_in_reading_order, setting, ranked), *setting[len(ranked) :])


def _in_reading_order(hand: Hand, strength: Strength) -> Hand:
    return tuple(sorted(hand, key=lambda card: brag.ranks_of(strength).index(rank_of(card))))
