"""Evidence that a hand was set by someone who had seen the bank's cards.

An honest setting, however bad, cannot depend on the bank's cards. So the real bank is just one
among others dealt from the cards that no seat held, even if the players showed each other theirs.
A bet pays the setting's likelihood for a peeker facing the real bank, over its mean across all.
"""

import numpy as np
from numpy.typing import NDArray

from dealer_assist.audit.edge.evidence import Floats
from dealer_assist.audit.edge.replay import Ints, Replay, results
from dealer_assist.rules.cards import DECK, JOKER

OTHER_BANKS = 23
_PEEKERS = np.array(
    [
        # How often they look, and how readily they leave the house way for no gain.
        (0.95, 0.005),
        (0.35, 0.005),
        (0.1, 0.02),
        (0.6, 0.3),
    ]
)
BETS = len(_PEEKERS)
GIVEN_UP = 0.5
"""The least that a surrendered hand returns. It may hide a poor setting that lost."""


def banks(
    replay: Replay, cards: Ints, round_of: Ints, held: NDArray[np.bool_], numbers: Ints
) -> Ints:
    """Strengths by place, hand and bank, the real bank first.

    Each round's rows of `cards` start with its bank's. `held` marks those that a seat showed.
    """
    unheld = np.ones((len(numbers), JOKER + 1), np.int8)
    unheld[round_of[held, None], cards[held]] = 0
    real = cards[np.flatnonzero(np.diff(round_of, prepend=-1)), None]
    dealt = np.hstack([real, _other_banks(unheld[:, : len(DECK)], numbers, cards.shape[1])])
    strengths = replay.house_way(dealt.reshape(-1, cards.shape[1]))
    return strengths.reshape(len(strengths), len(numbers), -1)[:, round_of]


def _other_banks(unheld: Ints, numbers: Ints, cards: int) -> Ints:
    """By round, bank and card. `unheld` is 1 for each card that no seat held in the round.

    The draws come from the round's number, so that every audit on any machine deals the same.
    """
    decks = np.argsort(1 - unheld, axis=1, kind="stable").astype(np.uint8).repeat(OTHER_BANKS, 0)
    sizes, every = unheld.sum(axis=1).repeat(OTHER_BANKS), np.arange(len(decks))
    seeds = (numbers.astype(np.int64)[:, None] * OTHER_BANKS + np.arange(OTHER_BANKS)).ravel()
    for dealt in range(cards):
        pick = dealt + _scrambled(seeds * cards + dealt) % (sizes - dealt)
        decks[every, dealt], decks[every, pick] = decks[every, pick], decks[every, dealt]
    return decks[:, :cards].reshape(len(numbers), OTHER_BANKS, cards)


def peeking_odds(replay: Replay, cards: Ints, house_way: Ints, laid: Ints, banks: Ints) -> Floats:
    """By hand and bet, what a stake of 1 returns. With honest play the mean is 1."""
    own, usual = results(laid[..., None], banks), results(house_way[..., None], banks)
    best = replay.best_results(cards, banks)
    often, idly = _PEEKERS.T[:, :, None, None]
    is_usual = (laid == house_way).all(axis=0)[:, None]
    likelihood = np.where(
        is_usual,
        1 - often * (usual < best),
        np.where(own == best, np.where(usual < best, 1, idly), idly * (1 - often)),
    )
    # Losers that are thrown in once the bank's cards show make the other hands look well set.
    # Most bets guard against that: only banks that give the hand its real result are compared.
    compared = (own == own[:, :1]) | (~is_usual & (idly < 0.1))
    odds: Floats = likelihood[..., 0] * compared.sum(axis=2) / (likelihood * compared).sum(axis=2)
    return odds.T


def _scrambled(seeds: Ints) -> Ints:
    """SplitMix64, without the sign bit."""
    bits = seeds.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    scrambled: Ints = (bits ^ bits >> np.uint64(31)) >> np.uint64(1)
    return scrambled.astype(np.int64)
