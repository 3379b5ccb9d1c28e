"""Every hand of a deck, grouped into classes that differ only in the names of their suits.

A hand is a bit mask, with the deck's ranks side by side for each suit in turn.
"""

from itertools import permutations
from math import comb
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger]

_SUIT_ORDERS = np.array(list(permutations(range(4))))
_MOST_CARDS = 7


class Classes(NamedTuple):
    masks: Ints
    """One hand of each class."""
    sizes: Ints
    """How many hands each class holds."""
    class_of: Ints
    """The class of every hand, by the hand's place in ascending order of masks."""
    places: Ints
    """What each suit adds to that place, by suit, cards in lower suits, and the suit's mask."""


def suit_classes(ranks: int, cards: int) -> Classes:
    """Classify every hand of `cards` cards from a deck of `ranks` ranks in four suits."""
    class_of = np.full(comb(4 * ranks, cards), -1, np.int32)
    places = _places(ranks)
    # Only the pages that are written to take memory.
    masks, sizes = np.zeros(len(class_of), np.int64), np.zeros(len(class_of), np.int32)
    found = _classify(Classes(masks, sizes, class_of, places), ranks, cards)
    return Classes(masks[:found].copy(), sizes[:found].copy(), class_of, places)


def _places(ranks: int) -> Ints:
    """The combinatorial number system: the nth lowest card, at bit b, adds C(b, n)."""
    masks = np.arange(1 << ranks)
    places = np.zeros((4, _MOST_CARDS + 1, len(masks)), np.int32)
    for suit, rank in np.ndindex(4, ranks):
        adds = np.array([comb(suit * ranks + rank, n) for n in range(_MOST_CARDS + 1)])
        nth = np.arange(_MOST_CARDS + 1)[:, None] + np.bitwise_count(masks % (2 << rank))
        places[suit] += (masks >> rank & 1) * adds[np.minimum(nth, _MOST_CARDS)]
    return places


@njit(cache=True, nogil=True)
def _count_bits(mask: int) -> int:
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


@njit(cache=True, nogil=True, inline="always")
def _place(places: Ints, ranks: int, hand: int) -> int:
    place = below = 0
    for suit in range(4):
        held = hand >> suit * ranks & (1 << ranks) - 1
        place += places[suit, below, held]
        below += _count_bits(held)
    return place


@njit(cache=True, nogil=True)
def _classify(classes: Classes, ranks: int, cards: int) -> int:
    masks, sizes, class_of, places = classes
    found, hand = 0, (1 << cards) - 1
    for place in range(len(class_of)):
        if class_of[place] < 0:
            masks[found] = hand
            for order in range(len(_SUIT_ORDERS)):
                renamed = 0
                for suit in range(4):
                    held = hand >> suit * ranks & (1 << ranks) - 1
                    renamed |= held << _SUIT_ORDERS[order, suit] * ranks
                other = _place(places, ranks, renamed)
                sizes[found] += class_of[other] < 0
                class_of[other] = found
            found += 1
        carried = hand + (hand & -hand)
        hand = carried | ((1 << _count_bits(hand & ~carried)) - 1) >> 1
    return found


@njit(cache=True, nogil=True)
def classes_holding(
    classes: Classes, ranks: int, cards: int, shared: int, members: Ints, times: Ints
) -> int:
    """List in `members` the classes of the hands that hold `shared`, and return their number.

    `times`, zero on entry, gets the number of such hands in each class.
    """
    _, _, class_of, places = classes
    # The lowest cards outside `shared`: none of them, one of them, two...
    lowest = np.zeros(cards - _count_bits(shared) + 1, np.int64)
    for count in range(1, len(lowest)):
        taken = shared | lowest[count - 1]
        lowest[count] = lowest[count - 1] | (taken + 1) & ~taken
    found, others = 0, lowest[-1]
    while others < 1 << 4 * ranks:
        member = class_of[_place(places, ranks, shared | others)]
        if times[member] == 0:
            members[found] = member
            found += 1
        times[member] += 1
        # The next mask with as many bits, stepping over the bits of `shared`.
        carried = (shared | others) + (others & -others) & ~shared
        others = carried | lowest[_count_bits(others & ~carried) - 1]
    return found
