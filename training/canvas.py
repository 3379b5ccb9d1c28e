"""Lays cards on a ground, and keeps track of how much of each index still shows."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from dealer_assist.rules.cards import Card
from dealer_assist.vision.indices import Index
from training.chance import Colour, Pixels
from training.faces import Box, Face

Points = NDArray[np.complex128]
_GRID = np.linspace(-0.42, 0.42, 5)


@dataclass(frozen=True)
class Truth:
    card: Card
    index: Index
    shown: float
    """The share that can be seen of its rank or its suit, whichever is less."""


@dataclass(frozen=True)
class Pose:
    """Takes a point of a face to the picture: `origin + x * across + y * down`."""

    origin: complex
    across: complex
    down: complex

    def of(self, points: Points) -> Points:
        return self.origin + points.real * self.across + points.imag * self.down


class Canvas:
    def __init__(self, ground: Pixels, squash: complex = 0) -> None:
        """`squash` is the slant of the camera: its length is how much, and its angle which way."""
        self.pixels = ground
        self._squash = squash
        self._on_top: Pixels = np.zeros(ground.shape[:2], np.uint8)
        self._faces: list[tuple[Face, Pose]] = []

    def lay(self, face: Face, point: complex, at: complex, turn: complex) -> None:
        """Put the face's `point` at a place. `turn` gives the angle and pixels to a millimetre."""
        step = turn / face.pixels_per_mm
        across, down = (side + self._squash * side.conjugate() for side in (step, step * 1j))
        pose = Pose(at - point.real * across - point.imag * down, across, down)
        self._faces.append((face, pose))

        width, height = face.image.size
        corners = pose.of(np.array((0, width, height * 1j, complex(width, height))))
        left, top = (max(0, int(axis.min())) for axis in (corners.real, corners.imag))
        right, bottom = (max(0, int(axis.max()) + 1) for axis in (corners.real, corners.imag))
        under = self.pixels[top:bottom, left:right]
        if not under.size:
            return
        # OpenCV puts whole numbers at the middles of pixels, and we put them at the corners.
        origin = pose.origin + (across + down) / 2 - complex(left + 0.5, top + 0.5)
        matrix = np.array(((across, down, origin),))
        warped = cv2.warpAffine(
            np.asarray(face.image), np.vstack((matrix.real, matrix.imag)), under.shape[1::-1]
        )
        cover = warped[..., 3].astype(np.float32) / 255
        under[:] = cv2.blendLinear(
            cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB), under, cover, 1 - cover
        )
        self._on_top[top:bottom, left:right][cover > 0.6] = len(self._faces)

    def cover(self, start: complex, end: complex, width: int, colour: Colour) -> None:
        """A finger or a cable."""
        ends = [(int(point.real), int(point.imag)) for point in (start, end)]
        cv2.line(self.pixels, *ends, colour, width, cv2.LINE_AA)
        cv2.line(self._on_top, *ends, 0, width)

    def truths(self) -> list[Truth]:
        truths = []
        for number, (face, pose) in enumerate(self._faces, 1):
            for boxes in face.indices:
                rank, suit = map(complex, pose.of(np.array([box.centre for box in boxes])))
                shown = min(self._shown(pose.of(_spread_over(box)), number) for box in boxes)
                if face.card is not None and shown:
                    truths.append(Truth(face.card, Index((rank + suit) / 2, suit - rank), shown))
        return truths

    def _shown(self, points: Points, number: int) -> float:
        height, width = self._on_top.shape
        x, y = points.real, points.imag
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        on_top = self._on_top[y[inside].astype(int), x[inside].astype(int)]
        return int((on_top == number).sum()) / points.size


def _spread_over(box: Box) -> Points:
    return box.centre + _GRID * box.size.real + _GRID[:, None] * box.size.imag * 1j
