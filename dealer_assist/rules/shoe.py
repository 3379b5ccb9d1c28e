"""Checks of entered cards against the physical shoe."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from dealer_assist.errors import Code
from dealer_assist.rules.cards import CARD_TEXT, Card
from dealer_assist.rules.games import BANK, Game

BURNED = -1
"""The holder of a burned card."""

Sightings = Mapping[Card, Sequence[tuple[int, int]]]
"""For each card, the round and holder of each time it was dealt since the last shuffle."""


class CardFault(NamedTuple):
    holder: int
    position: int
    card: Card
    code: Code
    message: str


def holder_name(holder: int) -> str:
    return "the bank" if holder == BANK else f"seat {holder}"


def places_seen(seen: Sightings, card: Card) -> list[str]:
    return [
        "the burn" if holder == BURNED else f"{holder_name(holder)} in round {round_}"
        for round_, holder in seen.get(card, ())
    ]


def card_faults(
    game: Game, entered: Iterable[tuple[int, int, Card]], seen: Sightings
) -> Iterator[CardFault]:
    """The (holder, position, card) entries that the shoe cannot have dealt."""
    on_table: dict[Card, list[int]] = defaultdict(list)
    for holder, position, card in entered:
        holders, copies = on_table[card], game.copies_of(card)
        holders.append(holder)
        if len(holders) + len(seen.get(card, ())) <= copies:
            continue
        name = holder_name(holder)
        if copies == 0:
            message = f"{name}: Jk is a joker, and {game.title} has none"
            yield CardFault(holder, position, card, Code.UNKNOWN_CARD, message)
        else:
            earlier = [*places_seen(seen, card), *map(holder_name, holders[:-1])]
            holds = "the deck holds one" if copies == 1 else f"the shoe holds {copies}"
            message = f"{name}: {CARD_TEXT[card]} was already seen at {', '.join(earlier)}; {holds}"
            yield CardFault(holder, position, card, Code.DUPLICATE_CARD, message)
