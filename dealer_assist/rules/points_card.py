"""A house way that a person can follow: bands of hands, each worth a few whole points."""

from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from dealer_assist.rules import brag
from dealer_assist.rules.brag import Kind, Strength
from dealer_assist.rules.cards import ACE
from dealer_assist.rules.words import rank_plural, rank_word, spelled

PointsCard = tuple[dict[str, int], ...]
"""For each ranked hand, the points of each band, keyed by the `brag.label` of its weakest hand.

A hand below every band is worth nothing.
"""

MOST_ROWS = 20
"""With any more in a column, the card would not fit one side."""
MOST_POINTS = 99
_POINTS_SHIFT = 48


_STEPS = (
    "Set the cards so that no hand outranks the one before it.",
    "Each hand takes the points of the first line in its column that it equals or beats.",
    "Play the setting whose points add up to the most.",
)


def steps_in_words(places: tuple[str, ...]) -> list[str]:
    """All that a dealer needs beside the columns."""
    order = "; if still level, the better ".join(f"{each.lower()} hand" for each in places[::-1])
    return [*_STEPS, f"If totals are level, play the setting with the better {order}."]


class CardRow(NamedTuple):
    hand: str
    """The weakest hand that is worth the points."""
    points: int


def card_weights(
    top_prial: str, size: int, place: int, bands: dict[str, int]
) -> dict[Strength, int]:
    """Weights whose sum ranks settings by points, then by each hand from the last to the first.

    Every strength fits 16 bits, so each place has bits of its own below the points.
    """
    weights, points = {}, 0
    for label, strength in brag.labels(top_prial, size).items():
        points = bands.get(label, points)
        weights[strength] = points << _POINTS_SHIFT | strength << 16 * place
    return weights


def points_of(weight: int) -> int:
    return weight >> _POINTS_SHIFT


def bands_fault(top_prial: str, size: int, bands: dict[str, int]) -> tuple[str, str] | None:
    """The first label that is at fault, and its fault."""
    known = brag.labels(top_prial, size)
    for label, points in bands.items():
        if label not in known:
            return label, f"is not a hand of {size} cards"
        if not 1 <= points <= MOST_POINTS:
            return label, f"must be from 1 to {MOST_POINTS}"
    rising = sorted(bands, key=known.__getitem__)
    for weaker, label in pairwise(rising):
        if bands[label] <= bands[weaker]:
            return label, f"must be worth more than the weaker {weaker}"
    if len(rising) > MOST_ROWS:
        return rising[MOST_ROWS], f"is past the {MOST_ROWS} rows that fit a card"
    return None


def card_rows(top_prial: str, size: int, bands: dict[str, int]) -> list[CardRow]:
    """One column as it is printed, the best band first."""
    falling = reversed(brag.labels(top_prial, size).items())
    rows = [
        CardRow(_band_name(top_prial, size, strength), bands[label])
        for label, strength in falling
        if label in bands
    ]
    return [*rows, CardRow("Anything lower", 0)]


@cache
def short_bands(top_prial: str, size: int) -> list[Strength]:
    """The weakest hand of every band that a few words describe, such as "any flush"."""

    def short_name(strength: Strength) -> tuple[int, ...]:
        kind, ranks = brag.kind_of(strength), brag.ranks_of(strength)
        if kind >= Kind.RUNNING_FLUSH:
            return (kind,)
        deep = kind is Kind.HIGH_CARD and ranks[0] >= ACE - 1
        return (kind, strength >> 8, *ranks[1 : 1 + deep])

    return [next(band) for _, band in groupby(brag.ladder(top_prial, size), short_name)]


def _band_name(top_prial: str, size: int, weakest: Strength) -> str:
    """Names only as many ranks as tell the band from the hand below it."""
    kind, ranks = brag.kind_of(weakest), brag.ranks_of(weakest)
    ladder = brag.ladder(top_prial, size)
    at = ladder.index(weakest)
    below = ladder[at - 1] if at else 0
    if size == 1:
        name = rank_word(ranks[0])
    elif kind is not brag.kind_of(below):
        name = f"any {kind.name.replace('_', ' ').lower()}"
    elif weakest >> 8 != below >> 8:
        name = brag.name_of(weakest)
    elif kind is Kind.PAIR:
        name = f"pair of {rank_plural(ranks[0])} with {rank_word(ranks[2])}"
    else:
        told = ranks[:2] if weakest >> 4 != below >> 4 else ranks
        name = f"{spelled(told)} {'flush' if kind is Kind.FLUSH else 'high'}"
    return name[0].upper() + name[1:]
