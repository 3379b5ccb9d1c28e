"""Exact counts of the kinds of hand."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import numpy as np

from dealer_assist.audit.edge.replay import Ints
from dealer_assist.rules.brag import Kind
from dealer_assist.rules.cards import ACE, DECK, JOKER
from dealer_assist.rules.games import Game

_RUNS = {(2, 3, ACE), *((low, low + 1, low + 2) for low in range(2, ACE - 1))}


@cache
def best_three_counts(cards: int) -> tuple[int, ...]:
    """Count all hands of `cards` cards by the Brag kind of their best three.

    A hand is a set of ranks and, for each, a set of suits. Sets of ranks with their runs in the
    same places count alike.
    """
    counts = np.zeros(len(Kind), np.int64)
    for distinct in range(1, cards + 1):
        suits = _suit_sets(distinct, cards)
        triples = list(combinations(range(distinct), 3))
        suited = {(a, b, c): suits[a] & suits[b] & suits[c] > 0 for a, b, c in triples}
        most_alike = np.bitwise_count(suits).max(axis=0)
        runless = np.where(most_alike > 1, Kind.PAIR, Kind.HIGH_CARD)
        for flush in suited.values():
            runless[flush] = Kind.FLUSH
        shapes = Counter(
            tuple(at for at in triples if (ranks[at[0]], ranks[at[1]], ranks[at[2]]) in _RUNS)
            for ranks in combinations(range(2, ACE + 1), distinct)
        )
        for runs, rank_sets in shapes.items():
            kinds = np.maximum(runless, Kind.RUN if runs else Kind.HIGH_CARD)
            for run in runs:
                kinds[suited[run]] = Kind.RUNNING_FLUSH
            kinds[most_alike > 2] = Kind.PRIAL
            counts += rank_sets * np.bincount(kinds, minlength=len(Kind))
    return tuple(counts.tolist())


def _suit_sets(ranks: int, cards: int) -> Ints:
    """Every way to give each rank some suits, as bits, with this many cards in all."""
    ways = np.zeros((0, 1), np.uint8)
    for to_come in reversed(range(ranks)):
        added = np.tile(np.arange(1, 16, dtype=np.uint8), ways.shape[1])
        ways = np.vstack([ways.repeat(15, axis=1), added])
        used = np.bitwise_count(ways).sum(axis=0)
        ways = ways[:, (used + to_come <= cards) & (used + 4 * to_come >= cards)]
    return ways


def three_card_counts(game: Game, decks: int, jokers: int) -> tuple[int, ...]:
    """Count the ways to draw three cards of each kind from a shoe of these decks and jokers."""
    counts = [0] * len(game.kinds)
    for hand in combinations_with_replacement((*DECK, JOKER), 3):
        ways = prod(
            comb(jokers if card == JOKER else decks, held) for card, held in Counter(hand).items()
        )
        if ways:
            counts[game.kind_of(hand)] += ways
    return tuple(counts)
