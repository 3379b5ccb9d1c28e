"""Brag's ranking as an array, for code that ranks many hands at a time."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from dealer_assist.rules import brag
from dealer_assist.rules.cards import DECK

NO_CARD = len(DECK)
STRENGTHS = len(brag.Kind) << 12


@cache
def strength_array(top_prial: str) -> NDArray[np.int16]:
    """By three cards, of which the last ones may be `NO_CARD`."""
    strength = np.zeros((NO_CARD + 1,) * 3, np.int16)
    for hand, value in brag.strengths(top_prial).items():
        strength[(*hand, NO_CARD, NO_CARD)[:3]] = value
    return strength
