"""What a camera proposes for each place of a holder's cards, and which view of them is kept."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from dealer_assist.floor.tables.state import Shoe
from dealer_assist.rules.cards import CARD_TEXT
from dealer_assist.rules.games import BANK, Game

Doubt = Literal["unsure", "missing", "doubled", "changing", "misplaced"]


class Proposal(Struct, frozen=True):
    """A card, and the square of the picture that shows it."""

    card: str | None
    doubt: Doubt | None
    """A misplaced card lies across two hands, or in a hand that has too many."""
    x: float
    y: float
    size: float
    """The square's side, as a fraction of the picture's width. Its middle is at `x` and `y`."""
    turn: float
    """Clockwise, in radians, to stand the card upright."""


Groups = tuple[tuple[Proposal, ...], ...]
"""The cards that lie in each of a holder's groups, however many they are."""


class Sighting(Struct, frozen=True):
    """The best steady view of one holder's cards."""

    places: tuple[Proposal, ...]
    model: str
    picture: str
    kept_until: str


def group_sizes(game: Game, holder: int, banker_seat: int | None) -> tuple[int, ...]:
    """The house way sets the house's cards, so where they lie says nothing."""
    return (game.cards,) if holder == BANK and banker_seat is None else game.layout


def better_places(
    now: Groups, before: Groups, kept: Sequence[Proposal], gaps: Groups
) -> tuple[Proposal, ...] | None:
    """The places as two frames in a row show them, or None unless that betters what is kept.

    So cards that are covered or picked up stay as they were read. `gaps` has a missing card for
    each place of each group.
    """
    places: list[Proposal] = []
    for cards, earlier, empty in zip(now, before, gaps, strict=True):
        old = kept[len(places) : len(places) + len(empty)]
        places += _in_old_places(_judged(cards, earlier, old, len(empty)), old, empty)
    is_steady = any(_names(cards) & _names(old) for cards, old in zip(now, before, strict=True))
    return tuple(places) if is_steady and _worth(places) > _worth(kept) else None


def _judged(
    cards: Sequence[Proposal], earlier: Sequence[Proposal], old: Sequence[Proposal], room: int
) -> list[Proposal]:
    if len(cards) > room:
        return [replace(each, doubt="misplaced") for each in cards[:room]]
    steady, sure_before = _names(earlier), _names(each for each in old if not each.doubt)
    if not sure_before <= _names(cards):
        # A sure card has gone, so any other may be that card read differently.
        steady &= sure_before
    judged = []
    for each in cards:
        steady[each.card] -= 1
        is_changing = steady[each.card] < 0 and not each.doubt
        judged.append(replace(each, doubt="changing") if is_changing else each)
    return judged


def _in_old_places(
    cards: list[Proposal], old: Sequence[Proposal], empty: Sequence[Proposal]
) -> list[Proposal]:
    """A card that moved to another place would land beside the dealer's typing of a gap."""
    placed: dict[int, Proposal] = {}
    for place, was in enumerate(old):
        if same := next((each for each in cards if each.card == was.card), None):
            cards.remove(same)
            placed[place] = same
    new = iter(cards)
    return [placed.get(place) or next(new, gap) for place, gap in enumerate(empty)]


def _names(cards: Iterable[Proposal]) -> Counter[str | None]:
    return Counter(each.card for each in cards)


def _worth(places: Sequence[Proposal]) -> tuple[int, int]:
    return sum(bool(each.card) for each in places), sum(not each.doubt for each in places)


def shows_another_holder(now: Groups, others: Iterable[Sequence[str | None]]) -> bool:
    """Whether a camera that sees one seat at a time still points at one of these hands."""
    shown = _names(each for cards in now for each in cards)
    return any((shown & Counter(other)).total() * 2 > shown.total() for other in others)


def proposals(
    game: Game, shoe: Shoe, sightings: Mapping[int, Sighting]
) -> dict[int, tuple[Proposal, ...]]:
    """Either copy of a card that the shoe cannot hold may be the wrong one, so both are doubted."""
    shown = _names(each for seen in sightings.values() for each in seen.places if not each.doubt)
    shown.update(CARD_TEXT[card] for card, _, _ in shoe.seen)
    doubled = {text for card, text in enumerate(CARD_TEXT) if shown[text] > game.copies_of(card)}
    return {
        holder: tuple(
            replace(each, doubt="doubled") if each.card in doubled and not each.doubt else each
            for each in seen.places
        )
        for holder, seen in sorted(sightings.items())
    }
