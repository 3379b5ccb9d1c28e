"""Checks of entered cards against the game's layout and the physical shoe."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from dealer_assist.errors import RefusalError
from dealer_assist.rules.cards import CARD_TEXT, DECK, JOKER, Card, Setting, all_cards
from dealer_assist.rules.games import BankedGame, Game
from dealer_assist.rules.reasons import foul_reason

BANK = 0
"""Stands for the bank wherever hands are keyed by seat."""
BURNED = -1
"""The holder of a burned card."""

Sightings = Mapping[Card, Sequence[tuple[int, int]]]
"""Where each card has shown since the last shuffle: the round and the holder."""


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


def places_seen(seen: Sightings, card: Card) -> list[str]:
    return [
        "the burn" if holder == BURNED else f"{holder_name(holder)} in round {round_}"
        for round_, holder in seen.get(card, ())
    ]


def shoe_holds(game: Game, cards: Iterable[Card]) -> bool:
    """Whether one shoe has all of these cards."""
    dealt = bytes(cards)
    distinct = set(dealt)
    if len(distinct) == len(dealt) and JOKER not in distinct:
        return True
    most_alike = max(map(dealt.count, distinct - {JOKER}), default=0)
    return most_alike <= game.decks and dealt.count(JOKER) <= game.jokers


def card_faults(
    game: Game, entered: Iterable[tuple[int, int, Card]], seen: Sightings
) -> Iterator[CardFault]:
    """The (holder, position, card) entries that the shoe cannot have dealt."""
    on_table: dict[Card, list[int]] = defaultdict(list)
    for holder, position, card in entered:
        holders, copies = on_table[card], copies_of(game, card)
        holders.append(holder)
        if len(holders) + len(seen.get(card, ())) <= copies:
            continue
        name = holder_name(holder)
        if copies == 0:
            message = f"{name}: Jk is a joker, and {game.title} has none"
            yield CardFault(holder, position, card, "unknown-card", message)
        else:
            earlier = [*places_seen(seen, card), *map(holder_name, holders[:-1])]
            holds = "the deck holds one" if copies == 1 else f"the shoe holds {copies}"
            message = f"{name}: {CARD_TEXT[card]} was already seen at {', '.join(earlier)}; {holds}"
            yield CardFault(holder, position, card, "duplicate-card", message)


def check_round(
    game: Game, settings: Mapping[int, Setting], seen: Sightings, *, bank_is_set: bool = True
) -> None:
    """Refuse a round's cards for the first fault in the order that `settle` promises.

    A bank that is still to be set the house way cannot be foul.
    """
    fault = _first_fault(game, settings, seen)
    if fault and fault.code == "unknown-card":
        raise RefusalError(fault.code, fault.message)
    for holder, setting in settings.items():
        sizes = tuple(map(len, setting))
        if sizes != game.layout:
            raise RefusalError(
                "wrong-card-count",
                f"{holder_name(holder)}: {game.title} needs {_sizes(game.layout)} cards, "
                f"not {_sizes(sizes[:8])}",
            )
    if fault:
        raise RefusalError(fault.code, fault.message)
    if (
        bank_is_set
        and isinstance(game, BankedGame)
        and (reason := foul_reason(game, settings[BANK]))
    ):
        raise RefusalError("banker-foul", f"the bank is foul and must be set again: {reason}")


def _first_fault(game: Game, settings: Mapping[int, Setting], seen: Sightings) -> CardFault | None:
    """An unknown card comes before any duplicate."""
    if not seen and shoe_holds(game, chain(*chain(*settings.values()))):
        return None
    entered = (
        (holder, position, card)
        for holder, setting in settings.items()
        for position, card in enumerate(all_cards(setting))
    )
    faults = card_faults(game, entered, seen)
    return min(faults, key=lambda fault: fault.code != "unknown-card", default=None)


def _sizes(sizes: Iterable[int]) -> str:
    return " / ".join(map(str, sizes))
