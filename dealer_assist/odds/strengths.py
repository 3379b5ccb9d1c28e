"""Brag's ranking and settings as arrays, for code that sets many hands at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dealer_assist.rules import brag
from dealer_assist.rules.cards import DECK
from dealer_assist.rules.setting import SettingRules, splits

NO_CARD = len(DECK)
STRENGTHS = len(brag.Kind) << 12


class SettingTables(NamedTuple):
    strength: NDArray[np.int16]
    """The strength of any three cards. A shorter hand ends in `NO_CARD`."""
    weight: NDArray[np.int64]
    """The house way's weight, by place and strength."""
    groups: NDArray[np.int64]
    """The positions, among the cards dealt, of each possible ranked hand, padded with -1."""
    ways: NDArray[np.int64]
    """Every way to set the cards, legal or not, as three indexes into `groups`."""


def setting_tables(rules: SettingRules, *, weighted: bool = True) -> SettingTables:
    """A game of two hands gets an empty third. Without `weighted`, every weight is 0."""
    strength = np.zeros((NO_CARD + 1,) * 3, np.int16)
    for hand, value in brag.strengths(rules.top_prial).items():
        strength[(*hand, NO_CARD, NO_CARD)[:3]] = value
    weight = np.zeros((3, STRENGTHS), np.int64)
    for place, weights in enumerate(rules.weights if weighted else ()):
        weight[place, list(weights)] = list(weights.values())
    ways = [(*split[: len(rules.hands)], ())[:3] for split in splits(rules.hands, rules.cards)]
    groups = sorted({group for split in ways for group in split})
    return SettingTables(
        strength,
        weight,
        np.array([(*group, -1, -1, -1)[:3] for group in groups]),
        np.array([[groups.index(group) for group in split] for split in ways]),
    )
