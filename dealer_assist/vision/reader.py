"""Reads the cards in a picture: finds indices, names them, and gathers each card's corners."""

import cmath
import hashlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from onnxruntime import SessionOptions
from PIL import Image

from dealer_assist.rules.cards import Card
from dealer_assist.vision.corners import Corner, gather, may_be_part_of
from dealer_assist.vision.finder import Finder
from dealer_assist.vision.indices import Index
from dealer_assist.vision.namer import Namer

SHIPPED_MODEL = Path(__file__).parent / "model"

# The finder's score times the namer's chance that it is an index at all.
LEAST_EVIDENCE = 0.35
_SURE = 0.97
# Where the finder is in doubt of an index's angle, it gives an arrow that is askew and too short.
_WORTH_A_SECOND_LOOK = 0.4
_OTHER_ARROWS = [cmath.rect(length, turn) for length in (1.1, 1.3) for turn in (-0.2, 0, 0.2)]


@dataclass(frozen=True)
class Read:
    """`x` and `y` are fractions of the picture: the middle of the card's uppermost index."""

    card: Card
    sure: bool
    x: float
    y: float
    indices: tuple[Index, ...] = ()
    """Each corner that shows, in pixels."""


class Reader:
    def __init__(
        self, model: Path = SHIPPED_MODEL, threads: int = 0, last_layer: bytes | None = None
    ) -> None:
        """With `threads` 0, every core is used. A taught `last_layer` stands in for the model's."""
        last_layer = last_layer or (model / "last-layer.npy").read_bytes()
        self.digest = model_digest(last_layer, model)
        options = SessionOptions()
        options.intra_op_num_threads = threads
        # Idle threads would otherwise spin, and take a core from whatever else is running.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self.finder, self.namer = Finder(model, options), Namer(model, options, last_layer)

    def read(self, picture: Image.Image, index_size: float | None = None) -> list[Read]:
        """The cards of an RGB picture, from left to right.

        `index_size` is the pixels from rank to suit. Giving it saves trying every size.
        """
        return self.read_finds(picture, self.finder.find(picture, index_size))

    def read_finds(self, picture: Image.Image, finds: list[tuple[float, Index]]) -> list[Read]:
        """Finding is the slow part, and teaching does not change it, so finds can be used again."""
        cards = gather(self._corners(picture, finds))
        return sorted((_read_of(card, cards, picture) for card in cards), key=lambda read: read.x)

    def _corners(self, picture: Image.Image, finds: list[tuple[float, Index]]) -> list[Corner]:
        corners: list[Corner] = []
        for score, index in finds:
            # An index is found at several sizes, and its best find comes first.
            if any(corner.index.is_at(index) for corner in corners):
                continue
            corner = self._named(picture, index)
            if corner.chances.sum() < _SURE and score > _WORTH_A_SECOND_LOOK:
                others = [self._named(picture, index.nudged(0, each)) for each in _OTHER_ARROWS]
                corner = max(corner, *others, key=lambda each: each.chances.sum())
            if score * corner.chances.sum() > LEAST_EVIDENCE:
                corners.append(corner)
        return corners

    def _named(self, picture: Image.Image, index: Index) -> Corner:
        return Corner(index, self.namer.name(picture, index))


def model_digest(last_layer: bytes, model: Path = SHIPPED_MODEL) -> str:
    """SHA-256 of the finder, the namer and the last layer, one after the other."""
    networks = b"".join((model / name).read_bytes() for name in ("finder.onnx", "namer.onnx"))
    return hashlib.sha256(networks + last_layer).hexdigest()


def _read_of(corners: list[Corner], cards: list[list[Corner]], picture: Image.Image) -> Read:
    chances = np.array([corner.chances for corner in corners])
    card = int(chances.prod(axis=0).argmax())
    # One clear corner is enough, unless another corner takes it for something else.
    sure = chances[:, card].max() > _SURE and (chances.argmax(axis=1) == card).all()
    if len(corners) == 1 and any(may_be_part_of(corners[0], other) for other in cards):
        sure = False
    place = min((corner.index.centre for corner in corners), key=lambda centre: centre.imag)
    x, y = np.clip((place.real / picture.width, place.imag / picture.height), 0, 1).tolist()
    return Read(card, bool(sure), x, y, tuple(corner.index for corner in corners))
