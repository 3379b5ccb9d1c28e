"""Trains the network that finds indices."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from dealer_assist.vision.finder import CELL, SIZES
from training.chance import Field, Pixels, Rng, pick
from training.networks import FinderNetwork, Peaks, export, train
from training.scenes import SIDE, Scene

_BATCH = 8
_MIDDLES = (np.arange(SIDE // CELL) + 0.5) * CELL
_CELLS = _MIDDLES + _MIDDLES[:, None] * 1j


def fit_finder(rng: Rng, scenes: list[Scene], steps: int, folder: Path) -> None:
    network = FinderNetwork()
    train(network, _batches(rng, scenes), _loss, steps)
    export(Peaks(network), folder / "finder.onnx", SIDE, SIDE, {0: "count", 1: "down", 2: "across"})


def _batches(rng: Rng, scenes: list[Scene]) -> Iterator[tuple[Tensor, ...]]:
    while True:
        examples = [_example(pick(rng, scenes), int(rng.integers(4))) for _ in range(_BATCH)]
        yield tuple(torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))


def _example(scene: Scene, quarter_turns: int) -> tuple[Pixels, Field, Field, Field]:
    """The pixels, and for each cell its score, whether it is judged, and its offset and arrow."""
    scores, judged = np.zeros(_CELLS.shape, np.float32), np.ones(_CELLS.shape, np.float32)
    shapes = np.zeros((4, *_CELLS.shape), np.float32)
    turn, middle = (-1j) ** quarter_turns, SIDE / 2 * (1 + 1j)
    for truth in scene.truths:
        offsets = (truth.index.centre - middle) * turn + middle - _CELLS
        arrow, size = truth.index.arrow * turn, truth.index.size
        if truth.shown >= 0.65 and SIZES[0] <= size <= SIZES[1]:
            bump = np.exp(-0.5 * (np.abs(offsets) / (2.2 + size / 10)) ** 2)
            nearest = bump > np.maximum(scores, 0.01)
            scores[nearest] = bump[nearest] / bump.max()
            shapes[:2, nearest] = offsets[nearest].real, offsets[nearest].imag
            shapes[2:, nearest] = (arrow.real,), (arrow.imag,)
        elif truth.shown > 0.3 and size < SIZES[1] * 1.4:
            # Half hidden or just out of range: finding it is neither right nor wrong.
            judged[np.abs(offsets) < max(6, size * 0.6)] = 0
    pixels = np.rot90(np.asarray(scene.picture()), quarter_turns)
    return pixels, scores, np.maximum(judged, scores > 0.1), shapes


def _loss(answer: tuple[Tensor, Tensor], scores: Tensor, judged: Tensor, shapes: Tensor) -> Tensor:
    logits, guessed = answer[0][:, 0], answer[1]
    # Nearly every cell is empty, so the ones that are already right are made to count for little.
    surprise = functional.binary_cross_entropy_with_logits(logits, scores, reduction="none")
    finding = (surprise * (logits.sigmoid() - scores) ** 2 * judged).sum()
    weights = scores * (scores > 0.3) / shapes[:, 2:].square().sum(1).sqrt().clamp(min=1)
    placing = ((guessed - shapes).abs().sum(1) * weights).sum()
    return (2 * finding + placing) / scores.sum().clamp(min=1)
