"""Checks of entered cards against the game's layout and the physical shoe."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from dealer_assist.errors import RefusalError
from dealer_assist.rules.cards import CARD_TEXT, DECK, JOKER, Card, Setting, all_cards
from dealer_assist.rules.games import BankedGame, Game
from dealer_assist.rules.reasons import foul_reason

BANK = 0
"""Stands for the bank wherever hands are keyed by seat."""

Sightings = Mapping[Card, Sequence[str]]
"""Where each card has shown since the last shuffle, in words: `seat 2 in round 14`."""


class CardFault(NamedTuple):
    holder: int
    position: int
    card: Card
    code: str
    message: str


def holder_name(holder: int) -> str:
    return "the bank" if holder == BANK else f"seat {holder}"


def shoe_size(game: Game) -> int:
    return game.decks * len(DECK) + game.jokers


def copies_of(game: Game, card: Card) -> int:
    return game.jokers if card == JOKER else game.decks


def card_faults(
    game: Game, entered: Iterable[tuple[int, int, Card]], seen: Sightings
) -> Iterator[CardFault]:
    """The (holder, position, card) entries that the shoe cannot have dealt."""
    on_table: dict[Card, list[str]] = defaultdict(list)
    for holder, position, card in entered:
        name, copies = holder_name(holder), copies_of(game, card)
        earlier = [*seen.get(card, ()), *on_table[card]]
        on_table[card].append(name)
        if copies == 0:
            message = f"{name}: Jk is a joker, and {game.title} has none"
            yield CardFault(holder, position, card, "unknown-card", message)
        elif len(earlier) >= copies:
            holds = "the deck holds one" if copies == 1 else f"the shoe holds {copies}"
            message = f"{name}: {CARD_TEXT[card]} was already seen at {', '.join(earlier)}; {holds}"
            yield CardFault(holder, position, card, "duplicate-card", message)


def check_round(
    game: Game, settings: Mapping[int, Setting], seen: Sightings, *, bank_is_set: bool = True
) -> None:
    """Refuse a round's cards for the first fault in the order that `settle` promises.

    A bank that is still to be set the house way cannot be foul.
    """
    entered = (
        (holder, position, card)
        for holder, setting in settings.items()
        for position, card in enumerate(all_cards(setting))
    )
    duplicate = None
    for fault in card_faults(game, entered, seen):
        if fault.code == "unknown-card":
            raise RefusalError(fault.code, fault.message)
        duplicate = duplicate or fault
    for holder, setting in settings.items():
        sizes = tuple(map(len, setting))
        if sizes != game.layout:
            raise RefusalError(
                "wrong-card-count",
                f"{holder_name(holder)}: {game.title} needs {_sizes(game.layout)} cards, "
                f"not {_sizes(sizes[:8])}",
            )
    if duplicate:
        raise RefusalError(duplicate.code, duplicate.message)
    if (
        bank_is_set
        and isinstance(game, BankedGame)
        and (reason := foul_reason(game, settings[BANK]))
    ):
        raise RefusalError("banker-foul", f"the bank is foul and must be set again: {reason}")


def _sizes(sizes: Iterable[int]) -> str:
    return " / ".join(map(str, sizes))
