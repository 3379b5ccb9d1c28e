"""Finds where indices may be. It errs towards too many, and the namer turns the false ones down."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from onnxruntime import InferenceSession, SessionOptions
from PIL import Image

from dealer_assist.vision.indices import Index

CELL = 4
"""The network answers once for each square of this many pixels."""
SIZES = (7.0, 23.0)
"""The index sizes, in pixels, that the network is trained to find."""

BEST_SIZE = 12
_LEAST_SCORE = 0.15
_MOST_FINDS = 500
# These bound the time and memory that one picture can take.
_MOST_PIXELS = 3840 * 2160
_LEAST_SIDE = 40


class Finder:
    def __init__(self, folder: Path, options: SessionOptions) -> None:
        self._network = InferenceSession(folder / "finder.onnx", options)

    def find(self, picture: Image.Image, index_size: float | None) -> list[tuple[float, Index]]:
        """Scores and indices, best first. Without a size, every size is tried."""
        scales = [BEST_SIZE / index_size] if index_size else _scales(picture)
        finds = [find for scale in scales for find in self._find_at(picture, scale)]
        return sorted(finds, key=lambda find: -find[0])[:_MOST_FINDS]

    def _find_at(self, picture: Image.Image, scale: float) -> Iterator[tuple[float, Index]]:
        # The network halves the picture three times, so each side must divide by eight.
        width, height = (8 * max(1, round(side * scale / 8)) for side in picture.size)
        pixels = np.asarray(picture.resize((width, height), Image.Resampling.BILINEAR))
        scores, shapes = self._network.run(None, {"pixels": pixels[None]})
        across, down = picture.width / width, picture.height / height
        for row, column in np.argwhere(scores[0, 0] > _LEAST_SCORE).tolist():
            x, y, arrow_x, arrow_y = shapes[0, :, row, column].tolist()
            centre = complex(((column + 0.5) * CELL + x) * across, ((row + 0.5) * CELL + y) * down)
            if abs(complex(arrow_x, arrow_y)) > SIZES[0] / 2:
                arrow = complex(arrow_x * across, arrow_y * down)
                yield float(scores[0, 0, row, column]), Index(centre, arrow)


def _scales(picture: Image.Image) -> Iterator[float]:
    pixels = picture.width * picture.height
    # A small picture is enlarged too, since its indices may be below the network's range.
    scale = min(2**0.5 if pixels < 1_000_000 else 1, (_MOST_PIXELS / pixels) ** 0.5)
    while min(picture.size) * scale >= _LEAST_SIDE:
        yield scale
        scale /= 2**0.5
