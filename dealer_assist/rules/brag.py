"""The ranking of Brag hands of one, two and three cards, on one scale."""

from collections.abc import Mapping
from enum import IntEnum
from functools import cache
from itertools import combinations, permutations

from dealer_assist.rules.cards import ACE, DECK, RANKS, Hand, rank_from_letter, rank_of, suit_of
from dealer_assist.rules.words import rank_plural, rank_word, spelled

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


@cache
def labels(top_prial: str, size: int) -> dict[str, Strength]:
    """The ladder by label, as a house way names its hands."""
    return {label(strength): strength for strength in ladder(top_prial, size)}


@cache
def name_of(strength: Strength) -> str:
    ranks = ranks_of(strength)
    if len(ranks) == 1:
        return rank_word(ranks[0])
    return {
        Kind.PRIAL: f"prial of {rank_plural(ranks[0])}",
        Kind.RUNNING_FLUSH: f"running flush {spelled(ranks)}",
        Kind.RUN: f"run {spelled(ranks)}",
        Kind.FLUSH: f"{rank_word(ranks[0])}-high flush",
        Kind.PAIR: f"pair of {rank_plural(ranks[0])}",
        Kind.HIGH_CARD: f"{rank_word(ranks[0])} high",
    }[kind_of(strength)]


def names_of(first: Strength, second: Strength) -> tuple[str, str]:
    """Two hands by name, with their ranks where the names alone would not tell them apart."""
    names = name_of(first), name_of(second)
    if names[0] != names[1]:
        return names
    return f"{names[0]} {spelled(ranks_of(first))}", spelled(ranks_of(second))
