"""Gathers the indices that belong to one card.

A shoe may hold a card twice, so equal names are not enough: they must also lie as corners do.
"""

import cmath
import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from dealer_assist.rules.cards import JOKER
from dealer_assist.vision.indices import Index
from dealer_assist.vision.namer import Chances

# From an index to the one across the card, in index sizes: jumbo decks at one end, and small
# indices at the other. The angles leave room for a slanted camera.
_DIAGONALS = (2.5, 19)
_USUAL_SLOPE, _SLOPE_ROOM = math.radians(52), math.radians(34)
_TURN_ROOM = math.radians(35)
_LEAST_AGREEMENT = 0.01


@dataclass(frozen=True, eq=False)
class Corner:
    index: Index
    chances: Chances


def gather(corners: list[Corner]) -> list[list[Corner]]:
    """One list for each card."""
    pairs = [pair for pair in combinations(corners, 2) if _agreement(*pair) > _LEAST_AGREEMENT]
    cards: list[list[Corner]] = []
    left = list(corners)

    diagonals = [pair for pair in pairs if _misfit(pair[0].index, pair[1].index) < 1]
    diagonals.sort(key=lambda pair: _misfit(pair[0].index, pair[1].index) - _agreement(*pair))
    for first, second in diagonals:
        if first in left and second in left:
            card = [first, second]
            card += [each for each in left if each not in card and _completes(first, second, each)]
            cards.append(card)
            left = [each for each in left if each not in card]

    for first, second in pairs:
        if first in left and second in left and _lie_otherwise(first, second):
            cards.append([first, second])
            left = [each for each in left if each not in (first, second)]
    return cards + [[corner] for corner in left]


def may_be_part_of(corner: Corner, card: list[Corner]) -> bool:
    """Whether a corner that `gather` left alone may still be the card's, and so counted twice."""
    distances = [abs(corner.index.offset_of(each.index)) for each in card]
    is_within_reach = _DIAGONALS[0] < min(distances) and max(distances) < _DIAGONALS[1]
    return is_within_reach and _agreement(corner, card[0]) > 0.5


def _agreement(first: Corner, second: Corner) -> float:
    """The chance that both name one card."""
    return float(np.dot(first.chances, second.chances))


def _face_each_other(first: Index, second: Index) -> bool:
    ratio, turn = cmath.polar(-second.arrow / first.arrow)
    return abs(turn) < _TURN_ROOM and 0.5 < ratio < 2


def _between(first: Index, second: Index) -> complex:
    """Each sees the other at the same offset, so the mean halves the error of their arrows."""
    return (first.offset_of(second) + second.offset_of(first)) / 2


def _misfit(first: Index, second: Index) -> float:
    """Below 1 if the two could be a card's top left and bottom right."""
    length, slope = cmath.polar(_between(first, second))
    if not _face_each_other(first, second) or not _DIAGONALS[0] < length < _DIAGONALS[1]:
        return math.inf
    return abs(slope - _USUAL_SLOPE) / _SLOPE_ROOM


def _completes(first: Corner, second: Corner, other: Corner) -> bool:
    """Whether `other` is a third index of the card whose diagonal these two span."""
    # The corners of a rectangle lie on one circle.
    middle = (first.index.centre + second.index.centre) / 2
    is_on_circle = 0.82 < abs((other.index.centre - middle) / (first.index.centre - middle)) < 1.18
    half_width = _between(first.index, second.index).real / 2
    is_beside_one = any(
        corner.index.offset_of(other.index).real > half_width
        and abs(corner.index.offset_of(other.index).imag) < half_width
        and abs(cmath.phase(other.index.arrow / corner.index.arrow)) < _TURN_ROOM
        for corner in (first, second)
    )
    return is_on_circle and is_beside_one and _agreement(first, other) > _LEAST_AGREEMENT


def _lie_otherwise(first: Corner, second: Corner) -> bool:
    """Along the long edge, or from top right to bottom left, as two of four indices can."""
    length, slope = cmath.polar(_between(first.index, second.index))
    # A joker's word may run along the top of the card, which turns its arrows a quarter.
    most = 180 if first.chances.argmax() == JOKER else 145
    is_placed = 75 < math.degrees(slope) < most and 2 < length < _DIAGONALS[1]
    return is_placed and _face_each_other(first.index, second.index)
