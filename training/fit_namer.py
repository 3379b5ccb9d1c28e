"""Trains the network that names indices, on true ones and on the finder's mistakes."""

import cmath
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from onnxruntime import SessionOptions
from PIL import Image
from torch import Tensor
from torch.nn import functional

from dealer_assist.rules.cards import JOKER, Card
from dealer_assist.vision.finder import BEST_SIZE, SIZES, Finder
from dealer_assist.vision.indices import PATCH_HEIGHT, PATCH_WIDTH, Index, upright_patch
from dealer_assist.vision.namer import FIRST_SUIT, JOKER_RANK, NO_RANK
from training.canvas import Truth
from training.chance import Rng, any_direction, log_uniform, pick
from training.networks import export, namer_network, train
from training.scenes import SIDE, Scene

_BATCH = 64
_NO_SUIT = -1
Example = tuple[Index, Card | None]


def fit_namer(rng: Rng, scenes: list[Scene], steps: int, folder: Path) -> None:
    """The finder must be in the folder already."""
    options = SessionOptions()
    options.intra_op_num_threads = 1
    finder = Finder(folder, options)
    examples = [(scene, _examples(rng, scene, finder)) for scene in scenes]
    network = namer_network()
    train(network, _batches(_patches(rng, examples)), _loss, steps)
    features, last = network
    export(features, folder / "namer.onnx", PATCH_HEIGHT, PATCH_WIDTH, {0: "count"})
    np.save(folder / "last-layer.npy", torch.vstack((last.weight.T, last.bias)).detach().numpy())


def _examples(rng: Rng, scene: Scene, finder: Finder) -> list[Example]:
    legible = [each for each in scene.truths if each.shown >= 0.5 and each.index.size >= SIZES[0]]
    strays = [index for _, index in finder.find(scene.picture(), BEST_SIZE)]
    strays += [each.index for each in scene.truths if each.shown <= 0.35 and rng.random() < 0.3]
    if rng.random() < 0.3:
        middle = complex(*rng.uniform(0, SIDE, 2))
        strays.append(Index(middle, any_direction(rng) * log_uniform(rng, *SIZES)))
    if legible and rng.random() < 0.2:
        # Read from the wrong end, a 6 would pass for a 9.
        wrong_way = pick(rng, ((0, -1), (-1j, -1), (0.5 - 0.5j, -1j), (-0.5 - 0.5j, 1j), (1j, 1)))
        strays.append(pick(rng, legible).index.nudged(*wrong_way))
    false = [index for index in strays if not any(_fits(index, each) for each in scene.truths)]
    return [*((each.index, each.card) for each in legible), *((index, None) for index in false)]


def _fits(index: Index, truth: Truth) -> bool:
    ratio, turn = cmath.polar(index.arrow / truth.index.arrow)
    is_near = abs(truth.index.offset_of(index)) < 0.45
    return truth.shown > 0.35 and is_near and abs(turn) < 0.6 and 0.6 < ratio < 1.6


def _patches(
    rng: Rng, examples: list[tuple[Scene, list[Example]]]
) -> Iterator[tuple[Image.Image, int, int]]:
    while True:
        for number in rng.permutation(len(examples)):
            scene, indices = examples[number]
            picture = scene.picture()
            if rng.random() < 0.06:
                picture = picture.convert("L").convert("RGB")
            for index, card in indices:
                # The finder's places are never exact.
                x, y, growth, turn = rng.normal(0, (0.055, 0.055, 0.09, 0.09)).tolist()
                index = index.nudged(complex(x, y), cmath.exp(complex(growth, turn)))
                yield upright_patch(picture, index), *_labels(card)


def _labels(card: Card | None) -> tuple[int, int]:
    if card is None:
        return NO_RANK, _NO_SUIT
    return (JOKER_RANK, _NO_SUIT) if card == JOKER else divmod(card, 4)


def _batches(patches: Iterator[tuple[Image.Image, int, int]]) -> Iterator[tuple[Tensor, ...]]:
    while True:
        parts = zip(*islice(patches, _BATCH), strict=True)
        yield tuple(torch.from_numpy(np.stack(part)) for part in parts)


def _loss(scores: Tensor, ranks: Tensor, suits: Tensor) -> Tensor:
    rank_loss = functional.cross_entropy(scores[:, :FIRST_SUIT].float(), ranks)
    suit_scores = scores[:, FIRST_SUIT:].float()
    return rank_loss + functional.cross_entropy(suit_scores, suits, ignore_index=_NO_SUIT)
