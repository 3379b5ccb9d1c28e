"""Deriving a points card by local search, in integers so that every machine gets one card.

A card is a list of rises: how many points a hand gains on reaching each band that has a short name.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numba import njit

from dealer_assist.odds.choices import choices, first_best, steps_of
from dealer_assist.odds.derivation import random_hands, setting_values
from dealer_assist.odds.dominance import empty_field, fill
from dealer_assist.odds.hands import Ints
from dealer_assist.rules import brag
from dealer_assist.rules.cards import ACE
from dealer_assist.rules.points_card import PointsCard, short_bands
from dealer_assist.rules.setting import SettingRules

_HANDS = 100_000
_ROUNDS = 8
_VOTE = 16
_FIRST_POINTS = 12
"""What the best hand of each place is worth when the search starts."""
_TOP_POINTS = 20
_BETS_FOR_A_ROW = {3: 6_000, 2: 20_000}
"""A row must be worth one bet in this many. A game of two hands has less edge to give away."""


class _Sample(NamedTuple):
    """Hand `h` may be set as any of `starts[h] : starts[h + 1]`, in the order that breaks ties."""

    bands: Ints
    """For each setting, the band of each of its hands."""
    values: Ints
    starts: Ints


def derive_card(
    rules: SettingRules, seed: int, progress: Callable[[int, int], None], hands: int = _HANDS
) -> PointsCard:
    """Improve the card both as a player against its past selves, and as a bank against their best
    replies. Of all rounds' cards, keep the one with the least to gain against it for its length.
    """
    codes, starts = choices(
        rules, "best", random_hands(rules.cards, hands, seed), range(2, ACE + 1)
    )
    high, middle, low = steps_of.py_func(codes)
    codes = codes[np.lexsort((-high, -middle, -low, np.repeat(np.arange(hands), np.diff(starts))))]
    distinct, which = np.unique(codes, return_inverse=True)
    floors = [short_bands(rules.top_prial, size) for size in rules.hands]
    bands = np.zeros((len(codes), 3), np.int8)
    for place, (size, steps) in enumerate(zip(rules.hands, steps_of.py_func(codes), strict=False)):
        ladder = brag.ladder(rules.top_prial, size)
        bands[:, place] = (np.searchsorted(floors[place], ladder, "right") - 1)[steps]

    field, bets_for_a_row = empty_field(), _BETS_FOR_A_ROW[len(rules.hands)]

    def values_against(others: Ints, wins_ties: bool) -> Ints:
        fill(field, distinct, others.astype(np.int32))
        return setting_values(rules, field, distinct, wins_ties)[which]

    def played(merits: Ints) -> Ints:
        return np.bincount(which[first_best(merits, starts)], minlength=len(distinct))

    rises, tried = _first_rises(rules, floors), []
    bank = played(_totals(rises, bands))
    reply = played(values_against(bank, wins_ties=False))
    banks, replies = _VOTE * bank, _VOTE * reply
    for done in range(1, _ROUNDS + 1):
        values = values_against(banks, wins_ties=False) + values_against(replies, wins_ties=True)
        row_cost = int(banks.sum() + replies.sum()) * hands // bets_for_a_row
        rises = _improved(rises, floors, _Sample(bands, values, starts), row_cost)
        chosen = first_best(_totals(rises, bands), starts)
        bank = np.bincount(which[chosen], minlength=len(distinct))
        values = values_against(bank, wins_ties=False)
        gain = int(values[first_best(values, starts)].sum() - values[chosen].sum())
        tried.append(
            (gain + int(np.count_nonzero(rises)) * hands**2 // bets_for_a_row, done, rises)
        )
        # Later rounds count for more, so that the first guess is soon forgotten.
        banks = banks * done // (done + 2) + _VOTE * bank
        replies = replies * done // (done + 2) + _VOTE * played(values)
        progress(done, _ROUNDS)
    return tuple(
        {brag.label(floor): int(row[: at + 1].sum()) for at, floor in enumerate(place) if row[at]}
        for place, row in zip(floors, min(tried)[-1], strict=False)
    )


def _first_rises(rules: SettingRules, floors: list[list[int]]) -> Ints:
    """Scale the table's chances down. With three hands, a sure win is worth over two even ones."""
    rises = np.zeros((3, max(map(len, floors))), np.int64)
    for place, weights in enumerate(rules.weights):
        chances = np.array([weights[floor] for floor in floors[place]]) ** (len(floors) - 1)
        points = (2 * _FIRST_POINTS * chances // max(chances[-1], 1) + 1) // 2
        rises[place, 1 : len(points)] = np.diff(points)
    return rises


def _totals(rises: Ints, bands: Ints) -> Ints:
    points = rises.cumsum(axis=1)
    totals: Ints = points[0][bands[:, 0]] + points[1][bands[:, 1]] + points[2][bands[:, 2]]
    return totals


def _improved(rises: Ints, floors: list[list[int]], sample: _Sample, row_cost: int) -> Ints:
    """Make the best move in each place in turn, until none helps.

    A move takes a point from one band's rise and gives it to another's. Band 0 stands for neither.
    """
    rises, changed = rises.copy(), True
    while changed:
        changed = False
        for place, bands in enumerate(map(len, floors)):
            rise, is_band = rises[place, :bands], np.arange(bands) > 0
            gains = _gains(sample, rises.cumsum(axis=1), place)[:bands, :bands]
            gains += row_cost * ((rise == 1)[:, None] * 1 - (is_band & (rise == 0)))
            gains[is_band & (rise == 0)] = 0
            gains[0] *= rise.sum() < _TOP_POINTS
            np.fill_diagonal(gains, 0)
            down, up = divmod(int(gains.argmax()), bands)
            if gains[down, up] > 0:
                rise[down] -= 1
                rise[up] += 1
                rise[0], changed = 0, True
    return rises


@njit(cache=True, nogil=True)
def _gains(sample: _Sample, points: Ints, place: int) -> Ints:
    """What the sample gains by each move, by the band that loses and the band that gains.

    A move shifts totals by one point, so only the settings within a point of the top can matter.
    """
    bands, values, starts = sample
    width = points.shape[1]
    corners = np.zeros((width + 1, width + 1), np.int64)
    near, totals = np.empty((2, np.diff(starts).max()), np.int64)
    cuts = np.empty(len(near) + 2, np.int64)
    for hand in range(len(starts) - 1):
        first, count, top, chosen = starts[hand], 0, -1, 0
        for at in range(first, starts[hand + 1]):
            total = points[0, bands[at, 0]] + points[1, bands[at, 1]] + points[2, bands[at, 2]]
            totals[at - first] = total
            if total > top:
                top, chosen = total, at
        for at in range(first, starts[hand + 1]):
            near[count] = at
            count += totals[at - first] >= top - 1
        if count == 1:
            continue
        # Moves whose bands fall between the same two settings' bands have the same effect.
        cuts[0], cuts[count + 1] = 0, width
        for index in range(count):
            cut, slot = bands[near[index], place] + 1, index + 1
            while cuts[slot - 1] > cut:
                cuts[slot] = cuts[slot - 1]
                slot -= 1
            cuts[slot] = cut
        for i in range(count + 1):
            for j in range(count + 1):
                most, played = -9, chosen
                for index in range(count):
                    at = near[index]
                    band = bands[at, place]
                    total = totals[at - first] - (band >= cuts[i]) + (band >= cuts[j])
                    if total > most:
                        most, played = total, at
                gain = values[played] - values[chosen]
                corners[cuts[i], cuts[j]] += gain
                corners[cuts[i + 1], cuts[j]] -= gain
                corners[cuts[i], cuts[j + 1]] -= gain
                corners[cuts[i + 1], cuts[j + 1]] += gain
    for i in range(width):
        for j in range(width):
            corners[i, j + 1] += corners[i, j]
    for i in range(width):
        for j in range(width):
            corners[i + 1, j] += corners[i, j]
    return corners
