"""Teaches the reader a deck by fitting the namer's last layer again, and scores the result."""

import cmath
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageEnhance, ImageFilter

from dealer_assist.rules.cards import DECK, JOKER, Card
from dealer_assist.vision.drawn_cards import INDEX_PLACE, INDEX_SIZE, card_image, lay
from dealer_assist.vision.indices import Index, upright_patch
from dealer_assist.vision.lesson import Sample, Score, Spot, index_at, place_of
from dealer_assist.vision.namer import FIRST_SUIT, JOKER_RANK, NO_RANK, ranks_and_suits
from dealer_assist.vision.reader import LEAST_EVIDENCE, Read, Reader

Matrix = NDArray[np.float64]
Finds = list[tuple[float, Index]]

_MOST_TURNED_DOWN = 12
_CUTS_OF_AN_INDEX = 8
_STEPS = 100
# How hard the layer is held to what it was, so that it still reads other decks: its weights, and
# its scores for plain cards.
_HOLD_WEIGHTS, _HOLD_SCORES = 0.0002, 0.005
# An index as it looks from its other end, or from a side.
_WRONG_WAYS = ((0j, -1 + 0j), (-1j, -1 + 0j), (0.5 - 0.5j, -1j), (-0.5 - 0.5j, 1j), (1j, 1 + 0j))


def spots_in(reads: list[Read], finds: Finds) -> tuple[Spot, ...]:
    """The reads, and the best finds that were turned down: a strange deck's cards may be there."""
    spots = [Spot(read.card, read.sure, tuple(map(place_of, read.indices))) for read in reads]
    most = len(spots) + _MOST_TURNED_DOWN
    for score, index in finds:
        if score > LEAST_EVIDENCE and not any(spot.is_at(index) for spot in spots):
            spots.append(Spot("no card", False, (place_of(index),)))
    return tuple(spots[:most])


def teach(reader: Reader, samples: Iterable[tuple[Image.Image, Sample]]) -> bytes:
    """A last layer, as a .npy file. The same samples give the same one."""
    rng = np.random.default_rng(0)
    features, wanted = [], []
    for picture, sample in samples:
        for indices, target in _examples(sample):
            rows = reader.namer.features([_varied(rng, picture, index) for index in indices])
            # Wherever the person said nothing, the reader is to answer as it did.
            before = np.hstack(ranks_and_suits(rows @ reader.namer.last_layer))
            features.append(rows)
            wanted.append(np.where(np.isnan(target), before, target))
    plain = np.vstack([reader.namer.features(_plain_patches(rng, card)) for card in DECK])
    hold = _HOLD_WEIGHTS * np.eye(plain.shape[1]) + _HOLD_SCORES * plain.T @ plain / len(plain)
    layer = _fit(reader.namer.last_layer, np.vstack(features), np.vstack(wanted), hold)
    file = BytesIO()
    np.save(file, layer.astype(np.float32))
    return file.getvalue()


def _examples(sample: Sample) -> Iterator[tuple[list[Index], Matrix]]:
    """Places to cut, with the chances that the last layer should give there."""
    for spot, answer in sample.answered:
        for index in map(index_at, spot.places):
            if isinstance(answer, int):
                yield [index] * _CUTS_OF_AN_INDEX, _target(answer)
                yield [index.nudged(*way) for way in _WRONG_WAYS], _target(None)
            elif answer == "no card":
                # A person more easily overlooks a card that was turned down than one that was read.
                is_corrected = spot.read != answer
                yield [index] * _CUTS_OF_AN_INDEX, _target(None) if is_corrected else _unsaid()
    for _, place in sample.finds:
        if not any(spot.is_at(index_at(place)) for spot in sample.spots):
            yield [index_at(place)], _unsaid()


def _unsaid() -> Matrix:
    return np.full(FIRST_SUIT + 4, np.nan)


def _target(card: Card | None) -> Matrix:
    target = _unsaid()
    if card is None or card == JOKER:
        target[:FIRST_SUIT] = np.eye(FIRST_SUIT)[NO_RANK if card is None else JOKER_RANK]
        return target
    rank, suit = divmod(card, 4)
    return np.append(np.eye(FIRST_SUIT)[rank], np.eye(4)[suit])


def _varied(rng: np.random.Generator, picture: Image.Image, index: Index) -> Image.Image:
    """The index as another picture might show it: cut a little off, and in other light."""
    x, y, growth, turn = rng.normal(0, (0.05, 0.05, 0.08, 0.08)).tolist()
    patch = upright_patch(picture, index.nudged(complex(x, y), cmath.exp(complex(growth, turn))))
    patch = ImageEnhance.Brightness(patch).enhance(rng.uniform(0.7, 1.15))
    return patch.filter(ImageFilter.GaussianBlur(rng.uniform(0, 1)))


def _plain_patches(rng: np.random.Generator, card: Card) -> list[Image.Image]:
    table, middle = Image.new("RGB", (200, 240), "darkgreen"), 100 + 120j
    lay(table, card_image(card), middle)
    return [_varied(rng, table, Index(middle + INDEX_PLACE, INDEX_SIZE * 1j)) for _ in range(4)]


def _fit(start: Matrix, features: Matrix, wanted: Matrix, hold: Matrix) -> Matrix:
    """Lowers the cross-entropy by steps that a bound on its curvature keeps from overshooting."""
    step = np.linalg.inv(features.T @ features / (2 * len(features)) + hold)
    layer = ahead = start
    for count in range(_STEPS):
        error = np.hstack(ranks_and_suits(features @ ahead)) - wanted
        slope = features.T @ error / len(features) + hold @ (ahead - start)
        layer, previous = ahead - step @ slope, layer
        # Nesterov's momentum.
        ahead = layer + (layer - previous) * count / (count + 3)
    return layer


def score(reader: Reader, samples: Iterable[tuple[Image.Image, Sample]]) -> Score:
    tally: Counter[str] = Counter()
    for picture, sample in samples:
        finds = [(each, index_at(place)) for each, place in sample.finds]
        tally += _tally(sample, reader.read_finds(picture, finds))
    return Score(*(tally[name] for name in Score.__struct_fields__))


def _tally(sample: Sample, reads: list[Read]) -> Counter[str]:
    """A read is right if it names the card that was confirmed at its place."""
    tally: Counter[str] = Counter()
    accounted: list[Read] = []

    def count(naming: list[Read]) -> None:
        tally.update(cards=1, found=bool(naming), sure=any(read.sure for read in naming))
        accounted.extend(naming)

    for spot, answer in sample.answered:
        there = [read for read in reads if any(map(spot.is_at, read.indices))]
        if answer == "left out":
            accounted += there
        elif answer != "no card":
            count([read for read in there if read.card == answer])
    for card in sample.confirmed.missed if sample.confirmed else ():
        count([read for read in reads if read.card == card and read not in accounted])
    tally["wrong"] = sum(read.sure and read not in accounted for read in reads)
    return tally
