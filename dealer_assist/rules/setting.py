"""Setting the cards in a banked game: the order of the hands, fouls, and the two fixed ways."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, compress

from dealer_assist.rules import brag
from dealer_assist.rules.brag import Strength
from dealer_assist.rules.cards import DECK, Card, Hand, Setting, rank_of
from dealer_assist.rules.games import BankedGame

WEIGHT_SCALE = 100_000
"""A house way's weight for a hand that never loses its comparison."""

Ranked = tuple[Strength, ...]
"""The strengths of a setting's ranked hands."""
_Split = tuple[int, ...]
"""For each ranked hand, its number among the `combinations` of the cards."""


def in_playing_order(game: BankedGame, setting: Setting) -> Setting:
    """Of two three-card hands the better is the high hand, however they were laid."""
    if game.hands[1] == 3:
        table = brag.strengths(game.top_prial)
        if table[setting[1]] > table[setting[0]]:
            return (setting[1], setting[0], *setting[2:])
    return setting


def strengths_of(game: BankedGame, setting: Setting) -> Ranked:
    table = brag.strengths(game.top_prial)
    if len(game.hands) == 2:
        return table[setting[0]], table[setting[1]]
    return table[setting[0]], table[setting[1]], table[setting[2]]


def foul_place(game: BankedGame, setting: Setting) -> int | None:
    """The first hand, in playing order, that outranks the one before it."""
    return first_out_of_order(strengths_of(game, in_playing_order(game, setting)))


def first_out_of_order(ranked: Ranked) -> int | None:
    if ranked[1] > ranked[0]:
        return 1
    return 2 if ranked[-1] > ranked[1] else None


class _Choices:
    """The ways to set some cards, in an order that ignores the order in which they came."""

    def __init__(self, game: BankedGame, cards: Hand) -> None:
        self._cards = sorted(cards, reverse=True)
        self._splits = _splits(game.hands, len(cards))
        self.held = [brag.strengths_among(game.top_prial, self._cards, size) for size in game.hands]
        """For each place, the strength of every hand that could lie there."""

    def legal(self) -> list[_Split]:
        if len(self.held) == 2:
            high, low = self.held
            return [split for split in self._splits if high[split[0]] >= low[split[1]]]
        high, middle, low = self.held
        return [s for s in self._splits if high[s[0]] >= middle[s[1]] >= low[s[2]]]

    def ranked(self, split: _Split) -> Ranked:
        return tuple(map(list.__getitem__, self.held, split))

    def setting(self, split: _Split) -> Setting:
        card_at = self._cards.__getitem__
        return tuple([tuple(map(card_at, positions)) for positions in self._splits[split]])


@cache
def _splits(sizes: tuple[int, ...], count: int) -> dict[_Split, Setting]:
    """Every split of so many cards, with the positions of the cards in each hand and left over."""
    splits: dict[_Split, Setting] = {(): (tuple(range(count)),)}
    for size in sizes:
        numbers = {hand: number for number, hand in enumerate(combinations(range(count), size))}
        splits = {
            (*split, numbers[hand]): (*hands, hand, tuple(at for at in left if at not in hand))
            for split, (*hands, left) in splits.items()
            for hand in combinations(left, size)
        }
    return {split: tuple(filter(None, hands)) for split, hands in splits.items()}


def legal_settings(game: BankedGame, cards: Hand) -> Iterator[tuple[Ranked, Setting]]:
    """Every legal setting with its strengths, in an order that ignores the order of `cards`."""
    choices = _Choices(game, cards)
    return ((choices.ranked(split), choices.setting(split)) for split in choices.legal())


def greedy_setting(game: BankedGame, cards: Hand) -> Setting:
    """The best first hand, then the best second, then the best third."""
    return _laid_out(*max(legal_settings(game, cards)))


def house_setting(game: BankedGame, cards: Hand) -> Setting:
    """The legal setting that the house way scores highest; the greedier of two that score alike."""
    weights, choices = house_weights(game), _Choices(game, cards)
    legal = choices.legal()
    weighed = [
        list(map(place.__getitem__, held))
        for place, held in zip(weights, choices.held, strict=True)
    ]
    if len(weighed) == 2:
        high, low = weighed
        scores = [score(high[a], low[b]) for a, b in legal]
    else:
        high, middle, low = weighed
        scores = [score(high[a], middle[b], low[c]) for a, b, c in legal]
    top = max(scores)
    best = legal[scores.index(top)]
    if scores.count(top) > 1:
        best = max(compress(legal, map(top.__eq__, scores)), key=choices.ranked)
    return _laid_out(choices.ranked(best), choices.setting(best))


def score(a: int, b: int, c: int | None = None) -> int:
    """With three hands, the chance of taking two, were they independent. Fits in 64 bits."""
    if c is None:
        return a + b
    return a * b * (WEIGHT_SCALE - 2 * c) + (a + b) * c * WEIGHT_SCALE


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


def _laid_out(ranked: Ranked, setting: Setting) -> Setting:
    """Put each ranked hand's cards in the order in which they are read: A-2-3, 9-9-K."""
    hands = [
        tuple(sorted(hand, key=_reading_order(strength).__getitem__))
        for hand, strength in zip(setting, ranked, strict=False)
    ]
    return (*hands, *setting[len(hands) :])


@cache
def _reading_order(strength: Strength) -> dict[Card, int]:
    ranks = brag.ranks_of(strength)
    return {card: ranks.index(rank_of(card)) for card in DECK if rank_of(card) in ranks}
