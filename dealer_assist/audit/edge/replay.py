"""The second settlement, with both sides set the house way, for many hands at a time.

Only strengths matter in a setting, so a setting here is a column of them, the high hand first.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dealer_assist.odds.strengths import NO_CARD, STRENGTHS, strength_array
from dealer_assist.rules.cards import split_into
from dealer_assist.rules.setting import SettingRules, score, splits

Ints = NDArray[np.integer[Any]]

# Small enough for every setting of every hand to stay in the processor's cache.
_SETTINGS_AT_A_TIME = 30_000


class Replay:
    """Takes hands as rows of cards, in the order in which they were laid."""

    def __init__(self, rules: SettingRules) -> None:
        self._rules = rules
        self._strength = strength_array(rules.top_prial)
        ways = [split[: len(rules.hands)] for split in splits(rules.hands, rules.cards)]
        groups = sorted({group for split in ways for group in split})
        self._groups = np.array([(*group, rules.cards, rules.cards)[:3] for group in groups])
        self._splits = np.array([[groups.index(group) for group in split] for split in ways]).T
        laid = split_into(rules.hands, tuple(range(rules.cards)))
        self._laid = [groups.index(group) for group in laid]
        self._weights = np.zeros((len(rules.hands), STRENGTHS), np.int64)
        for place, weights in zip(self._weights, rules.weights, strict=True):
            place[list(weights)] = list(weights.values())

    def settings(self, cards: Ints) -> tuple[Ints, Ints, Ints]:
        """Each hand set the house way; as it plays the way it was laid; and its best kind.

        A foul that loses has strengths of 0, which beat nothing.
        """
        padded = np.vstack([cards.T, np.full(len(cards), NO_CARD)]).astype(np.intp)
        first, second, third = (padded[positions] for positions in self._groups.T)
        strengths = self._strength[first, second, third]
        step = max(1, _SETTINGS_AT_A_TIME // self._splits.shape[1])
        house_way = np.hstack(
            [self._house_way(strengths[:, at : at + step]) for at in range(0, len(cards), step)]
        )
        laid = strengths[self._laid]
        if self._rules.hands[1] == 3:
            laid[:2] = np.sort(laid[:2], axis=0)[::-1]
        foul = (laid[1:] > laid[:-1]).any(axis=0)
        laid[:, foul] = house_way[:, foul] if self._rules.resets_fouls else 0
        return house_way, laid, strengths.max(axis=0) >> 12

    def _house_way(self, strengths: Ints) -> Ints:
        ranked = strengths[self._splits]
        weighed: Any = [
            weights[strengths][groups]
            for weights, groups in zip(self._weights, self._splits, strict=True)
        ]
        merit = np.where((ranked[1:] <= ranked[:-1]).all(axis=0), score(*weighed), -1)
        best = merit == merit.max(axis=0)
        # Of the settings that score alike, the greediest, place by place.
        chosen = []
        for place in ranked:
            chosen.append((place * best).max(axis=0))
            best &= place == chosen[-1]
        return np.array(chosen)


def results(players: Ints, banks: Ints) -> Ints:
    """1 where the player wins, 0 for a push and -1 for a loss. Ties go to the bank."""
    signs: Ints = np.sign(2 * (players > banks).sum(axis=0) - len(players))
    return signs
