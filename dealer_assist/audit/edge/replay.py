"""Settling many hands again at once, with both sides set the house way.

Only strengths matter in a setting, so a setting here is a column of them, the high hand first.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dealer_assist.odds.strengths import NO_CARD, setting_tables
from dealer_assist.rules.setting import SettingRules, score

Ints = NDArray[np.integer[Any]]

# Small enough for every setting of every hand to stay in the processor's cache.
_SETTINGS_AT_A_TIME = 30_000


class Replay:
    """Sets many hands at once. Each is a row of cards, in the order in which they were laid."""

    def __init__(self, rules: SettingRules) -> None:
        self._rules = rules
        self._strength, self._weights, self._groups, ways = setting_tables(rules)
        self._splits = ways.T[: len(rules.hands)]

    def settings(self, cards: Ints) -> tuple[Ints, Ints, Ints]:
        """For each hand: its house-way strengths, its strengths as played, and its best kind.

        A foul that loses has strengths of 0, which beat nothing.
        """
        padded = np.vstack([cards.T, np.full(len(cards), NO_CARD)]).astype(np.intp)
        first, second, third = (padded[positions] for positions in self._groups.T)
        strengths = self._strength[first, second, third]
        step = max(1, _SETTINGS_AT_A_TIME // self._splits.shape[1])
        house_way = np.hstack(
            [self._house_way(strengths[:, at : at + step]) for at in range(0, len(cards), step)]
        )
        # The first way to set the cards takes them in the order in which they were laid.
        laid = strengths[self._splits[:, 0]]
        if self._rules.hands[1] == 3:
            laid[:2] = np.sort(laid[:2], axis=0)[::-1]
        foul = (laid[1:] > laid[:-1]).any(axis=0)
        laid[:, foul] = house_way[:, foul] if self._rules.resets_fouls else 0
        return house_way, laid, strengths.max(axis=0) >> 12

    def _house_way(self, strengths: Ints) -> Ints:
        ranked = strengths[self._splits]
        weighed: Any = [
            weights[strengths][groups]
            for weights, groups in zip(self._weights, self._splits, strict=False)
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
