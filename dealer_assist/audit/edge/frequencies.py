"""Counts of ranks, kinds of hand, and each dealer's voids and corrections. Nothing is tested."""

from collections import Counter
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from dealer_assist.audit.edge.deck import ranks_in
from dealer_assist.audit.edge.hand_counts import best_three_counts
from dealer_assist.audit.edge.play import Play, by_first_appearance
from dealer_assist.audit.edge.result import total
from dealer_assist.rules.cards import CARD_TEXT
from dealer_assist.rules.games import BANK


class Frequency(NamedTuple):
    name: str
    seen: int
    expected: float


class KindFrequency(NamedTuple):
    kind: IntEnum
    at_seats: int
    at_bank: int
    chance: float | None
    """None in Bragge, which has no exact figure for a whole hand."""


class DealerTally(NamedTuple):
    dealer: str
    rounds: int
    voids: int
    voids_with_unseen_hands: int
    voided_house_way_result: int
    changes_for_seats: int
    changes_against_seats: int


def rank_frequencies(play: Play) -> list[Frequency]:
    settled = ~play.rounds["voided"]
    seen = np.array([play.copies(card, settled).sum() for card in range(len(CARD_TEXT))])
    each_card = int(seen.sum()) / play.game.shoe_size
    return [
        Frequency(
            name,
            int(seen[cards].sum()),
            each_card * sum(play.game.copies_of(card) for card in cards),
        )
        for name, cards in ranks_in(play.game).items()
    ]


def kind_frequencies(play: Play) -> list[KindFrequency]:
    """Count hands by kind: the best three cards dealt in Brag, the first hand in Bragge."""
    kinds = play.game.kinds
    at_seats, at_bank = np.zeros((2, len(kinds)), np.int64)
    for holder, hands in play.holders():
        shown = hands["kind"][hands["seen"] & ~play.rounds["voided"][hands["round"]]]
        counts = at_bank if holder.seat == BANK else at_seats
        counts += np.bincount(shown, minlength=len(kinds))
    exact = best_three_counts(play.game.cards) if play.game.has_bank else None
    return [
        KindFrequency(
            kind,
            int(at_seats[kind]),
            int(at_bank[kind]),
            exact[kind] / sum(exact) if exact else None,
        )
        for kind in reversed(kinds)
    ]


def dealer_tallies(play: Play) -> list[DealerTally]:
    rounds = play.rounds
    changes = Counter(
        (each.dealer, np.sign(sum(each.to_seats.values()))) for each in play.tallies.alterations
    )
    dealt = dict(zip(play.dealers, by_first_appearance(rounds["dealer"]), strict=True))
    tallies = []
    for dealer in sorted({*dealt, *(dealer for dealer, _ in changes)}):
        positions = dealt[dealer][1] if dealer in dealt else np.zeros(0, np.intp)
        voids = rounds[positions[rounds["voided"][positions]]]
        tallies.append(
            DealerTally(
                dealer,
                len(positions),
                len(voids),
                int(np.count_nonzero(voids["unseen"])),
                total(voids["house_way_result"]),
                changes[dealer, 1],
                changes[dealer, -1],
            )
        )
    return tallies
