"""The ranking of Brag hands of one, two and three cards, on one scale."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import cache
from itertools import combinations, permutations

from dealer_assist.rules.cards import (
    ACE,
    DECK,
    RANKS,
    Card,
    Hand,
    rank_from_letter,
    rank_of,
    suit_of,
)

Strength = int
"""Four bits each: the kind, then up to three ranks, most significant first.

A missing card is a zero, so the longer hand is ahead when the shorter runs out.
"""

_ABOVE_ACE = ACE + 1


class Kind(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    FLUSH = 2
    RUN = 3
    RUNNING_FLUSH = 4
    PRIAL = 5


@cache
def strengths(top_prial: str) -> Mapping[Hand, Strength]:
    """The strength of every hand of one to three cards, in every order."""
    top_rank = rank_from_letter(top_prial)
    table = {}
    for size in (1, 2, 3):
        for hand in combinations(DECK, size):
            suited = size == 3 and suit_of(hand[0]) == suit_of(hand[1]) == suit_of(hand[2])
            strength = _strength(tuple(map(rank_of, hand)), suited, top_rank)
            for order in permutations(hand):
                table[order] = strength
    return table


def strengths_among(top_prial: str, falling: Sequence[Card], size: int) -> list[Strength]:
    """The strength of each of the `combinations` of some cards, which come highest first."""
    if size < 3:
        return list(map(strengths(top_prial).__getitem__, combinations(falling, size)))
    threes = _falling_threes(top_prial)
    return [threes[a][b][c] for a, b, c in combinations(falling, 3)]


@cache
def _falling_threes(top_prial: str) -> list[list[list[Strength]]]:
    """A copy that is small enough to stay in the processor's cache."""
    table = strengths(top_prial)
    return [[[table[a, b, c] for c in range(b)] for b in range(a)] for a in DECK]


@cache
def _strength(rising: tuple[int, ...], suited: bool, top_rank: int) -> Strength:
    ranks = list(reversed(rising))
    distinct = len(set(ranks))
    kind = Kind.HIGH_CARD
    if distinct == len(ranks) - 2:
        kind = Kind.PRIAL
        if ranks[0] == top_rank:
            ranks[0] = _ABOVE_ACE
    elif distinct == len(ranks) - 1:
        kind = Kind.PAIR
        if ranks[0] != ranks[1]:
            ranks.reverse()
    elif len(ranks) == 3:
        if ranks == [ACE, 3, 2]:
            ranks = [_ABOVE_ACE, 2, 3]
        if ranks[0] == _ABOVE_ACE or ranks[0] - ranks[2] == 2:
            kind = Kind.RUNNING_FLUSH if suited else Kind.RUN
        elif suited:
            kind = Kind.FLUSH
    first, second, third = (*ranks, 0, 0)[:3]
    return kind << 12 | first << 8 | second << 4 | third


@cache
def kind_of(strength: Strength) -> Kind:
    return Kind(strength >> 12)


@cache
def ranks_of(strength: Strength) -> tuple[int, ...]:
    """The ranks of the hand, in the order in which they count."""
    first, second, third = strength >> 8 & 15, strength >> 4 & 15, strength & 15
    if first == _ABOVE_ACE:
        first = second if kind_of(strength) is Kind.PRIAL else ACE
    return tuple(rank for rank in (first, second, third) if rank)


def label(strength: Strength) -> str:
    """A short, unique name: `A63`, `TT`, and `KJ4s` for three cards of one suit."""
    suited = kind_of(strength) in (Kind.FLUSH, Kind.RUNNING_FLUSH)
    return "".join(RANKS[rank - 2] for rank in ranks_of(strength)) + ("s" if suited else "")


@cache
def ladder(top_prial: str, size: int) -> tuple[Strength, ...]:
    """Every strength that a hand of this size can have, weakest first."""
    table = strengths(top_prial)
    return tuple(sorted({table[hand] for hand in combinations(DECK, size)}))
