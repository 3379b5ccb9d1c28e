"""Counts of ranks, kinds of hand, and each dealer's voids and corrections. Nothing is tested."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from dealer_assist.audit.edge.deck import ranks_in
from dealer_assist.audit.edge.hand_counts import best_three_counts
from dealer_assist.audit.edge.play import Play, by_first_appearance
from dealer_assist.audit.edge.result import total
from dealer_assist.audit.edge.tallies import Alteration
from dealer_assist.rules.games import BANK, Game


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


class DealerTally(Struct):
    rounds: int = 0
    voids: int = 0
    voids_with_unseen_hands: int = 0
    voided_house_way_result: int = 0
    changes_for_seats: int = 0
    changes_against_seats: int = 0


class Counts(Struct):
    ranks: dict[str, int] = {}
    kinds: dict[tuple[bool, int], int] = {}
    """By whether the bank held them. The best three cards dealt in Brag; Bragge's first hand."""
    dealers: dict[str, DealerTally] = {}

    def add(self, play: Play, alterations: list[Alteration]) -> None:
        rounds, settled = play.rounds, ~play.rounds["voided"]
        for name, cards in ranks_in(play.game).items():
            seen = sum(int(play.copies(card, settled).sum()) for card in cards)
            self.ranks[name] = self.ranks.get(name, 0) + seen
        for holder, hands in play.holders():
            shown = hands["kind"][hands["seen"] & settled[hands["round"]]]
            for kind, seen in enumerate(np.bincount(shown, minlength=len(play.game.kinds))):
                key = holder.seat == BANK, kind
                self.kinds[key] = self.kinds.get(key, 0) + int(seen)
        dealt = by_first_appearance(rounds["dealer"])
        for dealer, (_, positions) in zip(play.dealers, dealt, strict=True):
            tally = self.dealers.setdefault(dealer, DealerTally())
            voids = rounds[positions[~settled[positions]]]
            tally.rounds += len(positions)
            tally.voids += len(voids)
            tally.voids_with_unseen_hands += int(np.count_nonzero(voids["unseen"]))
            tally.voided_house_way_result += total(voids["house_way_result"])
        for each in alterations:
            tally = self.dealers.setdefault(each.dealer, DealerTally())
            tally.changes_for_seats += sum(each.to_seats.values()) > 0
            tally.changes_against_seats += sum(each.to_seats.values()) < 0

    def rank_frequencies(self, game: Game) -> list[Frequency]:
        each_card = sum(self.ranks.values()) / game.shoe_size
        return [
            Frequency(name, self.ranks[name], each_card * sum(map(game.copies_of, cards)))
            for name, cards in ranks_in(game).items()
        ]

    def kind_frequencies(self, game: Game) -> list[KindFrequency]:
        exact = best_three_counts(game.cards) if game.has_bank else None
        return [
            KindFrequency(
                kind,
                self.kinds.get((False, kind), 0),
                self.kinds.get((True, kind), 0),
                exact[kind] / sum(exact) if exact else None,
            )
            for kind in reversed(game.kinds)
        ]
