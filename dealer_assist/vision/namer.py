"""Says which card an index shows, if any."""

import cmath
from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from onnxruntime import InferenceSession, SessionOptions
from PIL import Image

from dealer_assist.rules.cards import RANKS
from dealer_assist.vision.indices import Index, upright_patch

Chances = NDArray[np.float64]
"""One for each card, the joker last. What they lack of 1 is the chance that it is no index."""

# The last layer scores thirteen ranks, then these two, then four suits.
JOKER_RANK, NO_RANK = len(RANKS), len(RANKS) + 1
FIRST_SUIT = NO_RANK + 1

# Each index is cut three ways, so that a read which hangs on the cut comes out unsure.
_CUTS = ((0, 1), (0.04 + 0.03j, cmath.rect(1.07, 0.06)), (-0.04 - 0.03j, cmath.rect(0.93, -0.06)))


class Namer:
    """The network gives features, and a linear layer kept apart from it turns them into names."""

    def __init__(self, folder: Path, options: SessionOptions, last_layer: bytes) -> None:
        self._network = InferenceSession(folder / "namer.onnx", options)
        self.last_layer = np.load(BytesIO(last_layer)).astype(np.float64)

    def features(self, patches: list[Image.Image]) -> NDArray[np.float64]:
        """A row for each patch. It ends in a 1, which the last layer's bias is multiplied by."""
        (features,) = self._network.run(None, {"pixels": np.stack(list(map(np.asarray, patches)))})
        return np.column_stack((features, np.ones(len(patches))))

    def name(self, picture: Image.Image, index: Index) -> Chances:
        patches = [upright_patch(picture, index.nudged(*cut)) for cut in _CUTS]
        ranks, suits = ranks_and_suits(self.features(patches) @ self.last_layer)
        cards = (ranks[:, :JOKER_RANK, None] * suits[:, None, :]).mean(axis=0)
        return np.append(cards, ranks[:, JOKER_RANK].mean())


def ranks_and_suits(scores: NDArray[np.float64]) -> tuple[NDArray[np.float64], ...]:
    """The last layer's scores as two sets of chances."""
    return _softmax(scores[:, :FIRST_SUIT]), _softmax(scores[:, FIRST_SUIT:])


def _softmax(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    weights: NDArray[np.float64] = np.exp(scores - scores.max(axis=1, keepdims=True))
    weights /= weights.sum(axis=1, keepdims=True)
    return weights
