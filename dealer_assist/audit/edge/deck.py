"""A short or stacked deck: how often cards and hands show, against the exact chances."""

import math
from collections.abc import Iterator
from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from dealer_assist.audit.edge.evidence import Floats, count_gains
from dealer_assist.audit.edge.findings import Test, Watches
from dealer_assist.audit.edge.hand_counts import best_three_counts
from dealer_assist.audit.edge.play import Play, Rows, Subject, by_first_appearance
from dealer_assist.audit.edge.replay import Ints
from dealer_assist.rules import brag
from dealer_assist.rules.cards import ACE, DECK, JOKER, card_face, rank_face, rank_of
from dealer_assist.rules.games import MAX_SEATS, Game


class _Counts(NamedTuple):
    what: str
    seen: Ints
    most_unseen: Ints
    """The most that could be added to `seen` by hands whose cards were never entered."""
    laws: Floats
    """Probability distributions of the count. `law` picks the row for each observation."""
    law: Ints


def ranks_in(game: Game) -> dict[str, list[int]]:
    """The cards of each rank, the highest first, after any joker."""
    ranks = {
        rank_face(rank): [card for card in DECK if rank_of(card) == rank]
        for rank in range(ACE, 1, -1)
    }
    return ({card_face(JOKER): [JOKER]} if game.jokers else {}) | ranks


def watch_cards(watches: Watches, play: Play) -> None:
    """Test each table's cards, and then each seat's hands, against the exact chances."""

    def add(test: Test, subject: Subject, figures: list[_Counts], positions: Ints) -> None:
        part = watches.part(test, subject) / len(figures)
        if play.game.keeps_shoe:
            # Rounds from one shoe are not independent, but their counts are negatively associated.
            # By Shao's comparison theorem the bound for independent draws then holds within e.
            part /= math.e
        numbers = play.rounds["number"][positions]
        for what, seen, most_unseen, laws, law in figures if len(numbers) else ():
            gains = count_gains(seen, seen + most_unseen, laws, law)
            means = laws @ np.arange(laws.shape[1])
            watches.watch(test, what, subject, part).add(gains, numbers, seen, means[law])

    settled = ~play.rounds["voided"]
    sets = {f"{card_face(card)} dealt": [card] for card in DECK}
    for name, cards in ranks_in(play.game).items():
        sets["jokers dealt" if JOKER in cards else f"cards of rank {name} dealt"] = cards
    for table, positions in by_first_appearance(play.rounds["table"]):
        positions = positions[settled[positions]]
        add("deck", Subject(table), list(_card_counts(play, positions, sets)), positions)
    for holder, hands in play.holders():
        hands = hands[settled[hands["round"]]]
        add("hands", holder, list(_hand_counts(play.game, hands)), hands["round"])


def _card_counts(play: Play, positions: Ints, sets: dict[str, list[int]]) -> Iterator[_Counts]:
    game, rounds = play.game, play.rounds
    dealt = rounds["hands"][positions] + game.has_bank
    unseen = rounds["unseen"][positions].astype(np.int16) * game.cards
    for what, cards in sets.items():
        copies = sum(game.copies_of(card) for card in cards)
        seen = reduce(np.add, (play.copies(card, positions) for card in cards))
        yield _Counts(what, seen, np.clip(copies - seen, 0, unseen), _laws(game, copies), dealt)


def _hand_counts(game: Game, hands: Rows) -> Iterator[_Counts]:
    unseen, one_hand = (~hands["seen"]).astype(np.int8), np.ones(len(hands), np.int8)
    for what, copies in (
        ("aces", sum(map(game.copies_of, ranks_in(game)["A"]))),
        ("jokers", game.jokers),
    ):
        if copies:
            most = unseen * min(copies, game.cards)
            yield _Counts(f"{what} held", hands[what], most, _laws(game, copies), one_hand)
    if game.has_bank:
        counts = best_three_counts(game.cards)
        for kind in list(brag.Kind)[1:]:
            chance = sum(counts[kind:]) / sum(counts)
            held = (hands["kind"] >= kind) & hands["seen"]
            what = f"hands with a {kind.name.lower().replace('_', ' ')}"
            yield _Counts(
                what if kind is brag.Kind.PRIAL else f"{what} or better",
                held.astype(np.int8),
                unseen,
                np.array([[1, 0], [1 - chance, chance]]),
                one_hand,
            )


def _laws(game: Game, copies: int) -> Floats:
    """Row h, column n: the chance that h hands hold n of a set of `copies` cards."""
    if game.keeps_shoe:
        return _binomial(copies / game.shoe_size, game.cards)
    dealt = range(0, game.cards * (game.max_players + 1) + 1, game.cards)
    ways = [
        [math.comb(cards, n) * math.comb(len(DECK) - cards, copies - n) for n in range(copies + 1)]
        for cards in dealt
    ]
    return np.array(ways, np.float64) / math.comb(len(DECK), copies)


@cache
def _binomial(chance: float, cards: int) -> Floats:
    counts = range(cards * MAX_SEATS + 1)
    return np.array(
        [
            [math.comb(dealt, n) * chance**n * (1 - chance) ** (dealt - n) for n in counts]
            for dealt in counts[::cards]
        ]
    )
