"""The settings that each strategy picks, for millions of hands at a time.

Only a setting's strengths matter, so it is packed into one code: each ranked hand's index in
`brag.ladder`, the high hand in the highest bits. That index is the hand's step, and a
game of two hands has a third step of 0.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from dealer_assist.odds.hands import Ints
from dealer_assist.odds.published import Player
from dealer_assist.odds.strengths import NO_CARD, STRENGTHS, SettingTables, setting_tables
from dealer_assist.rules import brag
from dealer_assist.rules.setting import SettingRules, score

_BATCH = 50_000
_score: Any = njit(score)


class Choices(NamedTuple):
    """Hand `h` may be set as any of `codes[starts[h] : starts[h + 1]]`, the greediest first."""

    codes: Ints
    starts: Ints


@njit(cache=True, nogil=True)
def code_of(high: int, middle: int, low: int) -> int:
    return high << 14 | middle << 4 | low


@njit(cache=True, nogil=True)
def steps_of(code: Any) -> tuple[Any, Any, Any]:
    """Unpack a code, or an array of codes, into the steps of its three hands."""
    return code >> 14, code >> 4 & 1023, code & 15


def choices(rules: SettingRules, strategy: Player, masks: Ints, ranks: Sequence[int]) -> Choices:
    """One setting of each hand; or, for `best`, each setting that no other equals or betters."""
    # With no weights all settings score alike, and the tie goes to the greediest.
    tables = setting_tables(rules, weighted=strategy in ("house-way", "card"))
    step = np.zeros(STRENGTHS, np.int16)
    for size in rules.hands:
        ladder = list(brag.ladder(rules.top_prial, size))
        step[ladder] = range(len(ladder))
    adds, keep_all = len(rules.hands) == 2 or bool(rules.points_card), strategy == "best"
    deck = np.array([(rank - 2) * 4 + suit for suit in range(4) for rank in ranks])
    batches = [
        _choose(tables, step, deck, masks[start : start + _BATCH], adds, keep_all)
        for start in range(0, len(masks), _BATCH)
    ]
    codes, counts = map(np.concatenate, zip(*batches, strict=True))
    return Choices(codes, np.cumsum(np.append(0, counts), dtype=np.int32))


@njit(cache=True, nogil=True)
def _choose(
    tables: SettingTables, step: Ints, deck: Ints, masks: Ints, adds: bool, keep_all: bool
) -> tuple[Ints, Ints]:
    strength, weight, groups, ways = tables
    codes = np.empty(len(masks) * len(ways), np.int32)
    counts = np.empty(len(masks), np.int32)
    cards = np.empty(len(deck) + 1, np.int64)
    cards[-1] = NO_CARD
    held = np.empty(len(groups), np.int64)
    end = 0
    for hand in range(len(masks)):
        dealt = 0
        for bit in range(len(deck)):
            cards[dealt] = deck[bit]
            dealt += masks[hand] >> bit & 1
        for g in range(len(groups)):
            held[g] = strength[cards[groups[g, 0]], cards[groups[g, 1]], cards[groups[g, 2]]]
        start, top_merit, top_code = end, -1, 0
        for split in range(len(ways)):
            a, b, c = held[ways[split, 0]], held[ways[split, 1]], held[ways[split, 2]]
            if not a >= b >= c:
                continue
            code = code_of(step[a], step[b], step[c])
            if keep_all:
                codes[end] = code
                end += 1
                continue
            x, y, z = weight[0, a], weight[1, b], weight[2, c]
            merit = x + y + z if adds else _score(x, y, z)
            if merit > top_merit or (merit == top_merit and code > top_code):
                top_merit, top_code = merit, code
        if keep_all:
            end = _drop_dominated(codes, start, end)
        else:
            codes[end] = top_code
            end += 1
        counts[hand] = end - start
    return codes[:end].copy(), counts


@njit(cache=True, nogil=True)
def _drop_dominated(codes: Ints, start: int, end: int) -> int:
    """Keep the greediest setting, drop all that it equals or betters in every hand, and repeat."""
    while start < end:
        top = 0
        for index in range(start, end):
            top = max(top, codes[index])
        _, top_middle, top_low = steps_of(top)
        kept = start
        for index in range(start, end):
            _, middle, low = steps_of(codes[index])
            codes[kept] = codes[index]
            kept += (middle > top_middle) | (low > top_low)
        codes[kept] = codes[start]
        codes[start] = top
        start, end = start + 1, kept + 1
    return end


@njit(cache=True, nogil=True)
def first_best(values: Ints, starts: Ints) -> Ints:
    """For each hand, the index of its most valuable choice; the greediest of equals."""
    chosen = starts[:-1].copy()
    for hand in range(len(chosen)):
        for choice in range(starts[hand] + 1, starts[hand + 1]):
            if values[choice] > values[chosen[hand]]:
                chosen[hand] = choice
    return chosen
