"""Random choices. Every one comes from the seeded generator that is passed in."""

import math
from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Rng = np.random.Generator
Colour = tuple[int, int, int]
Pixels = NDArray[np.uint8]
Field = NDArray[np.float32]


def pick(rng: Rng, choices: Sequence[T]) -> T:
    return choices[int(rng.integers(len(choices)))]


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def any_direction(rng: Rng) -> complex:
    return complex(np.exp(2j * math.pi * rng.random()))


def colour_near(rng: Rng, colour: Colour, spread: float) -> Colour:
    red, green, blue = (int(min(255, max(0, rng.normal(part, spread)))) for part in colour)
    return red, green, blue


def any_colour(rng: Rng) -> Colour:
    grey = int(rng.integers(15, 240))
    return colour_near(rng, (grey, grey, grey), pick(rng, (5, 25, 70)))


def clouds(rng: Rng, width: int, height: int, across: float, down: float) -> Field:
    """Smooth noise around zero, with patches of about `across` by `down` pixels."""
    coarse = rng.standard_normal((int(height / down) + 2, int(width / across) + 2), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
