"""The ranking of Bragge hands, which is not Brag's: suits count and jokers are wild."""

from enum import IntEnum
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from dealer_assist.rules.cards import ACE, DECK, JOKER, SUITS, Hand, rank_of, suit_of
from dealer_assist.rules.words import rank_plural, rank_word, spelled

_SPADES = SUITS.index("s")


class Kind(IntEnum):
    HIGH_CARD = 0
    THIRTY_ONE = 1
    PAIR = 2
    FLUSH = 3
    STRAIGHT = 4
    THREE_OF_A_KIND = 5
    STRAIGHT_FLUSH = 6


class Strength(NamedTuple):
    """Compares field by field, in the order in which the rules break ties."""

    kind: Kind
    ranks: tuple[int, ...]
    naturals: int
    suits: tuple[int, ...]
    flush_ranks: tuple[int, ...]
    """A flush's second and third cards, which count only after its suit."""
    reading: tuple[int, ...]
    """The ranks in spoken order. They follow from the fields above, so never break a tie."""


@cache
def strength_of(hand: Hand, ace_two_three_high: bool) -> Strength:
    """Ranks three sorted cards. There are only 26,235 such hands, so each is worked out once."""
    naturals = tuple(card for card in hand if card != JOKER)
    # A joker is only ever worth a suit other than spades to make a flush.
    suits = {_SPADES, *map(suit_of, naturals[:1])}
    candidates = [card for card in DECK if suit_of(card) in suits] if JOKER in hand else []
    return max(
        _natural_strength(naturals + stand_ins, len(naturals), ace_two_three_high)
        for stand_ins in combinations_with_replacement(candidates, len(hand) - len(naturals))
    )


def _natural_strength(hand: Hand, naturals: int, ace_two_three_high: bool) -> Strength:
    high, middle, low = sorted(hand, reverse=True)
    ranks = (rank_of(high), rank_of(middle), rank_of(low))
    suited = suit_of(high) == suit_of(middle) == suit_of(low)

    def strength(kind: Kind, *cards: int, counted: tuple[int, ...] = ()) -> Strength:
        reading = tuple(rank_of(card) for card in cards)
        return Strength(kind, counted or reading, naturals, tuple(map(suit_of, cards)), (), reading)

    straight = Kind.STRAIGHT_FLUSH if suited else Kind.STRAIGHT
    if ranks[0] == ranks[2]:
        return strength(Kind.THREE_OF_A_KIND, high, middle, low)
    if ranks == (ACE, 3, 2):
        if ace_two_three_high:
            return strength(straight, high, middle, low, counted=(ACE + 1,))
        return strength(straight, middle, low, high)
    if ranks[0] - 1 == ranks[1] == ranks[2] + 1:
        return strength(straight, high, middle, low)
    if suited:
        return Strength(Kind.FLUSH, ranks[:1], naturals, (suit_of(high),), ranks[1:], ranks)
    if ranks[0] == ranks[1]:
        return strength(Kind.PAIR, high, middle, low)
    if ranks[1] == ranks[2]:
        return strength(Kind.PAIR, middle, low, high)
    points = sum(11 if rank == ACE else min(rank, 10) for rank in ranks)
    return strength(Kind.THIRTY_ONE if points == 31 else Kind.HIGH_CARD, high, middle, low)


def name_of(strength: Strength) -> str:
    ranks = strength.reading
    return {
        Kind.STRAIGHT_FLUSH: f"straight flush {spelled(ranks)}",
        Kind.THREE_OF_A_KIND: f"three {rank_plural(ranks[0])}",
        Kind.STRAIGHT: f"straight {spelled(ranks)}",
        Kind.FLUSH: f"{rank_word(ranks[0])}-high flush",
        Kind.PAIR: f"pair of {rank_plural(ranks[0])}",
        Kind.THIRTY_ONE: "thirty-one",
        Kind.HIGH_CARD: f"{rank_word(ranks[0])} high",
    }[strength.kind]


def why_decided(own: Strength, other: Strength) -> str:
    """Why `own` beats or loses to `other`, in words. The hands must not tie."""
    name, verb = name_of(own), "beats" if own > other else "loses to"
    if name != name_of(other):
        return f"{name} {verb} {name_of(other)}"
    if own.ranks == other.ranks and own.naturals != other.naturals:
        return f"{name} {verb} {name} with {'more' if own > other else 'fewer'} jokers"
    if own.ranks == other.ranks and own.suits != other.suits:
        return f"{name} {verb} {name} on suit"
    return f"{name} {spelled(own.reading)} {verb} {spelled(other.reading)}"
