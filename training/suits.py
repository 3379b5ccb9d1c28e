"""Suit shapes made up from curves. Decks differ far more in these than fonts do."""

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from training.chance import Pixels, Rng

# An outline is points x + yj around zero, with y downward, for a shape about one unit high.
Outline = NDArray[np.complex128]
_SIDE = 128
_UNIT = 76


def draw_suits(rng: Rng) -> list[Image.Image]:
    """Four masks: club, diamond, heart, spade."""
    shapes = (_club(rng), [_diamond(rng)], [_heart(rng, rng.uniform(0.1, 0.32))], _spade(rng))
    finish, rounding = rng.random(), rng.uniform(0.4, 1.8)
    masks = []
    for outlines in shapes:
        pixels = np.zeros((_SIDE, _SIDE), np.uint8)
        for outline in outlines:
            points = np.column_stack((outline.real, outline.imag)) * _UNIT + _SIDE / 2
            cv2.fillPoly(pixels, [points.round().astype(np.int32)], 255)
        pixels = (cv2.GaussianBlur(pixels, (0, 0), rounding) > 127).astype(np.uint8) * 255
        mask = Image.fromarray(_finished(rng, pixels, finish))
        masks.append(mask.crop(mask.getbbox()))
    return masks


def _curve(start: complex, pull: complex, push: complex, end: complex) -> Outline:
    t = np.linspace(0, 1, 14)
    return (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * pull + t * push) + t**3 * end


def _mirrored(*right_side: Outline) -> Outline:
    half = np.concatenate(right_side)
    return np.concatenate((half, -half[::-1].conj()))


def _heart(rng: Rng, cleft: float) -> Outline:
    top = complex(rng.uniform(0.22, 0.3), -0.5)
    side = complex(0.5, rng.uniform(-0.28, -0.1))
    # Above 1 the sides bulge towards the point, and below 1 they are drawn in.
    fullness = rng.uniform(0.25, 1.5)
    return _mirrored(
        _curve((cleft - 0.5) * 1j, complex(0.03, cleft / 2 - 0.5), top - 0.15, top),
        _curve(top, top + 0.14, side - 0.16j, side),
        _curve(side, side + rng.uniform(0.12, 0.32) * 1j, complex(0.17 * fullness, 0.24), 0.5j),
    )


def _diamond(rng: Rng) -> Outline:
    bow = rng.choice((0, rng.uniform(-0.025, 0.075)))
    quarter = _curve(-0.5j, 1 / 6 - 1j / 3, 1 / 3 - 1j / 6, 0.5)
    quarter += bow * (-1 + 1j) * np.sin(np.linspace(0, np.pi, len(quarter)))
    outline = _mirrored(quarter, quarter[::-1].conj())
    return outline.real * rng.uniform(0.72, 1) + 1j * outline.imag


def _stem(rng: Rng, top: float, bottom: float) -> Outline:
    neck, foot = rng.uniform(0.008, 0.06), rng.uniform(0.07, 0.26)
    pull = complex(neck, rng.uniform(top, bottom))
    push = complex(foot * rng.uniform(0.25, 0.8), bottom - rng.uniform(0.01, 0.09))
    return _mirrored(_curve(complex(neck, top), pull, push, complex(foot, bottom)))


def _spade(rng: Rng) -> list[Outline]:
    heart = _heart(rng, rng.uniform(0.02, 0.24)).conj()
    height = rng.uniform(0.72, 0.92)
    body = heart.real * rng.uniform(0.78, 1) + 1j * ((heart.imag + 0.5) * height - 0.5)
    return [body, _stem(rng, 0.05, max(0.5, height - 0.38))]


def _club(rng: Rng) -> list[Outline]:
    """Three leaves, from well apart to so merged that only two dents tell it from a spade."""
    radius = rng.uniform(0.2, 0.29)
    reach = radius * rng.uniform(0.8, 1.35)
    droop = rng.uniform(0.15, 0.65)
    angles = np.linspace(-np.pi, np.pi, 40)
    leaf: np.ndarray = np.cos(angles) * rng.uniform(0.92, 1.15) + 1j * np.sin(angles) * rng.uniform(
        0.9, 1.08
    )
    if rng.random() < 0.2:
        leaf += rng.uniform(0.1, 0.3) * np.exp(-np.abs(angles) * 4)
    if rng.random() < 0.35:
        leaf = leaf.real + 1j * leaf.imag * (1 + rng.uniform(-0.15, 0.35) * np.cos(angles))
    upper = (leaf * radius * rng.uniform(0.88, 1.08) + reach * rng.uniform(1, 1.3)) * -1j
    right = (leaf * radius + reach) * np.exp(1j * droop)
    heart_of_it = np.exp(1j * angles) * max(rng.uniform(0.04, 0.17), reach * 1.3 - radius * 0.85)
    stem = _stem(rng, -0.05, right.imag.max() + rng.uniform(0.05, 0.24))
    return [upper, right, -right.conj(), heart_of_it, stem]


def _finished(rng: Rng, solid: Pixels, finish: float) -> Pixels:
    """Most decks print solid suits. Some shade them, line them or leave them hollow."""
    if finish < 0.82:
        return solid
    depth = cv2.distanceTransform(solid, cv2.DIST_L2, 3)
    if finish < 0.88:
        lighter = depth > rng.uniform(3, 8)
    elif finish < 0.93:
        lighter = (depth > 2) & (np.arange(_SIDE) > _SIDE / 2)
    elif finish < 0.97:
        lighter = np.abs(depth - rng.uniform(5, 9)) < 1.3
    else:
        lighter = (depth > 4) & (rng.random(depth.shape) < 0.4)
    return np.where(lighter, np.uint8(rng.integers(30, 200)), solid)
