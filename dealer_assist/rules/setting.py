"""Setting the cards in a banked game: the order of the hands, fouls, and the two fixed ways."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, pairwise

from dealer_assist.rules import brag
from dealer_assist.rules.brag import Strength
from dealer_assist.rules.cards import Hand, Setting, rank_of
from dealer_assist.rules.games import BankedGame

WEIGHT_SCALE = 100_000
"""A house way's weight for a hand that never loses its comparison."""


def in_playing_order(game: BankedGame, setting: Setting) -> Setting:
    """Of two three-card hands the better is the high hand, however they were laid."""
    table = brag.strengths(game.top_prial)
    if game.hands[1] == 3 and table[setting[1]] > table[setting[0]]:
        return (setting[1], setting[0], *setting[2:])
    return setting


def strengths_of(game: BankedGame, setting: Setting) -> tuple[Strength, ...]:
    table = brag.strengths(game.top_prial)
    return tuple(table[hand] for hand in setting[: len(game.hands)])


def foul_place(game: BankedGame, setting: Setting) -> int | None:
    """The first hand, in playing order, that outranks the one before it."""
    ranked = strengths_of(game, in_playing_order(game, setting))
    for place, (before, after) in enumerate(pairwise(ranked), 1):
        if after > before:
            return place
    return None


def legal_settings(game: BankedGame, cards: Hand) -> Iterator[tuple[tuple[Strength, ...], Setting]]:
    """Every legal setting with its strengths, in an order that ignores the order of `cards`."""
    table = brag.strengths(game.top_prial)

    def extend(
        ranked: tuple[Strength, ...], hands: Setting, left: Hand
    ) -> Iterator[tuple[tuple[Strength, ...], Setting]]:
        if len(hands) == len(game.hands):
            yield ranked, (*hands, left) if left else hands
            return
        for hand in combinations(left, game.hands[len(hands)]):
            if not ranked or table[hand] <= ranked[-1]:
                rest = tuple(card for card in left if card not in hand)
                yield from extend((*ranked, table[hand]), (*hands, hand), rest)

    return extend((), (), tuple(sorted(cards, reverse=True)))


def greedy_setting(game: BankedGame, cards: Hand) -> Setting:
    """The best first hand, then the best second, then the best third."""
    return _laid_out(game, max(legal_settings(game, cards))[1])


def house_setting(game: BankedGame, cards: Hand) -> Setting:
    """The legal setting that the house way scores highest; the greedier of two that score alike."""
    weights = house_weights(game)

    def merit(choice: tuple[tuple[Strength, ...], Setting]) -> tuple[int, tuple[Strength, ...]]:
        ranked = choice[0]
        return score(*(place[held] for place, held in zip(weights, ranked, strict=True))), ranked

    return _laid_out(game, max(legal_settings(game, cards), key=merit)[1])


def score(a: int, b: int, c: int | None = None) -> int:
    """With three hands, the chance of taking two, were they independent. Fits in 64 bits."""
    if c is None:
        return a + b
    return (a * b + a * c + b * c) * WEIGHT_SCALE - 2 * a * b * c


_weights_by_digest: dict[str, tuple[dict[Strength, int], ...]] = {}


def house_weights(game: BankedGame) -> tuple[dict[Strength, int], ...]:
    """The house way keyed by strength instead of by label."""
    if game.digest not in _weights_by_digest:
        _weights_by_digest[game.digest] = tuple(
            {strength: place[label] for label, strength in labels(game.top_prial, size).items()}
            for size, place in zip(game.hands, game.house_way, strict=True)
        )
    return _weights_by_digest[game.digest]


@cache
def labels(top_prial: str, size: int) -> dict[str, Strength]:
    """The keys that a house way needs for a hand of this size."""
    return {brag.label(strength): strength for strength in brag.ladder(top_prial, size)}


def _laid_out(game: BankedGame, setting: Setting) -> Setting:
    """Put each ranked hand's cards in the order in which they are read: A-2-3, 9-9-K."""
    hands = []
    for hand, strength in zip(setting, strengths_of(game, setting), strict=False):
        order = brag.ranks_of(strength)
        hands.append(tuple(sorted(hand, key=lambda card: order.index(rank_of(card)))))
    return (*hands, *setting[len(hands) :])
