"""Deriving a house way by fictitious play, in integers so that every machine gets one table."""

from collections.abc import Callable

import numpy as np

from dealer_assist.odds.choices import choices, code_of, first_best, steps_of
from dealer_assist.odds.dominance import Field, each_beats, empty_field, fill
from dealer_assist.odds.hands import Ints
from dealer_assist.rules.brag import labels
from dealer_assist.rules.cards import ACE, DECK
from dealer_assist.rules.setting import WEIGHT_SCALE, HouseWay, SettingRules

_HANDS = 1_000_000
_ROUNDS = 200
_VOTE = 16
"""What one choice adds to a count: enough to outlast rounding, while all counts fit 31 bits."""


def derive_house_way(
    rules: SettingRules, seed: int, progress: Callable[[int, int], None], hands: int = _HANDS
) -> HouseWay:
    """Weigh each hand by the chance that it beats or ties a good player's hand in that place."""
    codes, times = _good_player(rules, random_hands(rules.cards, hands, seed), progress)
    house_way = []
    for size, steps in zip(rules.hands, steps_of.py_func(codes), strict=False):
        names = labels(rules.top_prial, size)
        held = np.zeros(len(names), np.int64)
        np.add.at(held, steps, times)
        weights = np.cumsum(held) * WEIGHT_SCALE // held.sum()
        house_way.append(dict(zip(names, weights.tolist(), strict=True)))
    return tuple(house_way)


def random_hands(cards: int, hands: int, seed: int) -> Ints:
    # NumPy promises that a bit generator's stream never changes; a `Generator`'s may.
    stream = np.random.PCG64(seed)
    masks = np.zeros(hands, np.int64)
    while len(short := np.flatnonzero(np.bitwise_count(masks) < cards)):
        masks[short] |= 1 << (stream.random_raw(len(short)) % len(DECK)).astype(np.int64)
    return masks


def _good_player(
    rules: SettingRules, masks: Ints, progress: Callable[[int, int], None]
) -> tuple[Ints, Ints]:
    """Each side in turn makes its best reply to all that the other has played so far.

    Returns the settings, and how often the player chose each.
    """
    codes, starts = choices(rules, "best", masks, range(2, ACE + 1))
    distinct, which = np.unique(codes, return_inverse=True)
    field = empty_field()

    def reply(against: Ints, wins_ties: bool) -> Ints:
        fill(field, distinct, against.astype(np.int32))
        values = setting_values(rules, field, distinct, wins_ties)
        return np.bincount(which[first_best(values[which], starts)], minlength=len(distinct))

    bank = np.bincount(which[starts[:-1]], minlength=len(distinct))
    player = np.zeros_like(bank)
    for done in range(1, _ROUNDS + 1):
        # Later replies count for more, so that the greedy start is soon forgotten.
        player = player * done // (done + 2) + _VOTE * reply(bank, wins_ties=False)
        bank = bank * done // (done + 2) + _VOTE * reply(player, wins_ties=True)
        progress(done, _ROUNDS)
    return distinct, player


def setting_values(rules: SettingRules, field: Field, codes: Ints, wins_ties: bool) -> Ints:
    """Twice each setting's wins against the field, plus its pushes."""
    if len(rules.hands) == 3:
        return 2 * each_beats(field, codes + wins_ties * code_of(1, 1, 1))
    codes = codes + wins_ties * code_of(1, 1, 0)
    return each_beats(field, codes) + each_beats(field, codes + 1)
