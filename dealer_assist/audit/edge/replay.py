"""Settling many hands again at once, with both sides set the house way.

Only strengths matter in a setting, so a setting here is a column of them, the high hand first.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dealer_assist.odds.strengths import NO_CARD, setting_tables
from dealer_assist.rules.setting import SettingRules

Ints = NDArray[np.integer[Any]]

# Small enough for every setting of every hand to stay in the processor's cache.
_SETTINGS_AT_A_TIME = 30_000


class Settings(NamedTuple):
    house_way: Ints
    laid: Ints
    """A foul that loses has strengths of 0, which beat nothing."""
    best_kind: Ints
    foul: NDArray[np.bool_]


class Replay:
    """Sets many hands at once. Each is a row of cards, in the order in which they were laid."""

    def __init__(self, rules: SettingRules) -> None:
        self._rules = rules
        self._strength, self._weights, self._groups, ways = setting_tables(rules)
        self._splits = ways.T[: len(rules.hands)]

    def settings(self, cards: Ints) -> Settings:
        strengths = self._strengths(cards)
        house_way = self.house_way(cards)
        # The first way to set the cards takes them in the order in which they were laid.
        laid = strengths[self._splits[:, 0]]
        if self._rules.hands[1] == 3:
            laid[:2] = np.sort(laid[:2], axis=0)[::-1]
        foul = np.logical_or.reduce(laid[1:] > laid[:-1])
        laid[:, foul] = house_way[:, foul] if self._rules.resets_fouls else 0
        return Settings(house_way, laid, strengths.max(axis=0) >> 12, foul)

    def house_way(self, cards: Ints) -> Ints:
        strengths = self._strengths(cards)
        return np.hstack([self._house_way(strengths[:, part]) for part in self._parts(cards)])

    def best_results(self, cards: Ints, banks: Ints) -> Ints:
        """By hand and bank, the best that any legal setting does. `banks` is by place first."""
        strengths, most = self._strengths(cards), []
        for part in self._parts(cards):
            ranked = strengths[:, part][self._splits]
            ranked *= (ranked[1:] <= ranked[:-1]).all(axis=0)
            theirs = np.ascontiguousarray(banks[:, part].transpose(0, 2, 1))
            won = (ranked[:, :, None] > theirs[:, None]).view(np.int8)
            most.append(won.sum(axis=0, dtype=np.int8).max(axis=0).T)
        signs: Ints = np.sign(2 * np.vstack(most) - len(banks))
        return signs

    def _strengths(self, cards: Ints) -> Ints:
        """By group of cards and by hand."""
        padded = np.vstack([cards.T, np.full(len(cards), NO_CARD)]).astype(np.int32)
        first, second, third = (padded[positions] for positions in self._groups.T)
        side = NO_CARD + 1
        strengths: Ints = self._strength.take((first * side + second) * side + third)
        return strengths

    def _parts(self, cards: Ints) -> Iterator[slice]:
        step = max(1, _SETTINGS_AT_A_TIME // self._splits.shape[1])
        return (slice(at, at + step) for at in range(0, len(cards), step))

    def _house_way(self, strengths: Ints) -> Ints:
        ranked = strengths[self._splits]
        weighed: Any = [
            weights[strengths][groups]
            for weights, groups in zip(self._weights, self._splits, strict=False)
        ]
        merit = np.where((ranked[1:] <= ranked[:-1]).all(axis=0), self._rules.score(*weighed), -1)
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
