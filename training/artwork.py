"""Busy pictures that stand in for court figures, jesters and card backs."""

import cv2
import numpy as np
from PIL import Image

from training.chance import Colour, Pixels, Rng, any_colour, clouds, colour_near, pick

_WIDTH, _HEIGHT = 200, 320
_BLACK, _WHITE = (25, 25, 30), (245, 245, 240)
_COURT_INKS = ((200, 35, 40), (235, 190, 45), (40, 65, 150), _BLACK, _WHITE)


def draw_court(rng: Rng) -> Image.Image:
    """Robes, trims and outlines, the same either way up, on a clear ground."""
    inks = [colour_near(rng, ink, 18) for ink in _COURT_INKS] + [any_colour(rng)]
    pixels = np.zeros((_HEIGHT, _WIDTH, 4), np.uint8)
    line = (*pick(rng, (inks[2], inks[3], inks[3])), 255)
    for number in range(90):
        y = rng.uniform(15, 190)
        centre = np.array((rng.normal(100, 12 + y / 3.5), y))
        reach = (12 + y / 5) * (1.2 - number / 100)
        _ornament(rng, pixels, centre, reach, pick(rng, inks), line)
    pixels[_HEIGHT // 2 :] = pixels[: _HEIGHT // 2][::-1, ::-1]
    return Image.fromarray(pixels)


def _ornament(
    rng: Rng, pixels: Pixels, centre: np.ndarray, reach: float, ink: Colour, line: tuple[int, ...]
) -> None:
    fill, kind = (*ink, 255), rng.random()
    along = rng.normal(0, reach, 2)
    if kind < 0.35:
        corners = (centre + rng.normal(0, reach, (rng.integers(3, 6), 2))).astype(np.int32)
        cv2.fillPoly(pixels, [corners], fill)
        cv2.polylines(pixels, [corners], True, line, int(rng.integers(1, 3)))
    elif kind < 0.55:
        oval = (tuple(centre), tuple(rng.uniform(0.3, 1.6, 2) * reach), rng.uniform(0, 180))
        cv2.ellipse(pixels, oval, fill, -1)
        cv2.ellipse(pixels, oval, line, int(rng.integers(1, 3)))
    elif kind < 0.65:
        # A band of beads, as on crowns and hems.
        cv2.line(pixels, (centre - along).astype(int), (centre + along).astype(int), fill, 18)
        radius, bead = int(rng.integers(3, 7)), pick(rng, (line, (*_COURT_INKS[0], 255)))
        for share in np.linspace(-1, 1, rng.integers(2, 6)):
            cv2.circle(pixels, (centre + share * along).astype(int), radius, bead, -1)
    elif kind < 0.85:
        step = rng.normal(0, 4, 2)
        strand = centre + np.outer(np.linspace(-1, 1, 9), along) + rng.normal(0, 2, (9, 2))
        strands = [(strand + step * n).astype(np.int32) for n in range(rng.integers(1, 6))]
        cv2.polylines(pixels, strands, False, pick(rng, (fill, line)), int(rng.integers(1, 4)))
    else:
        marker, size = int(rng.integers(7)), int(rng.integers(4, 13))
        for share in np.linspace(-1, 1, rng.integers(2, 8)):
            cv2.drawMarker(pixels, (centre + share * along).astype(int), fill, marker, size, 2)


def draw_painting(rng: Rng) -> Image.Image:
    """Blotches of colour, as on decks whose courts are paintings or photographs."""
    grain = rng.uniform(8, 40)
    layers = [clouds(rng, _WIDTH, _HEIGHT, grain, grain) for _ in range(3)]
    pixels = np.dstack(layers) * 45 + clouds(rng, _WIDTH, _HEIGHT, 7, 9)[..., None] * 35
    return Image.fromarray((pixels + any_colour(rng)).clip(0, 255).astype(np.uint8)).convert("RGBA")


def draw_back(rng: Rng) -> Image.Image:
    """A repeating pattern in one ink, perhaps with two medallions."""
    ink = colour_near(rng, pick(rng, (*_COURT_INKS[::2][:2], _BLACK, any_colour(rng))), 20)
    side = int(rng.integers(5, 40))
    quarter = clouds(rng, side, side, *rng.uniform(2, 7, 2)) > rng.uniform(-0.2, 0.9)
    tile = np.pad(quarter, (0, side), "symmetric")
    pattern = np.tile(tile, (_HEIGHT // side, _WIDTH // side))[:_HEIGHT, :_WIDTH]
    pixels = np.where(pattern[..., None], _WHITE, ink).astype(np.uint8)
    for radius in rng.integers(8, 60, rng.integers(0, 5)).tolist():
        for y in (_HEIGHT // 4, _HEIGHT * 3 // 4):
            cv2.circle(pixels, (_WIDTH // 2, y), radius, _WHITE if radius % 2 else ink, 4)
    return Image.fromarray(pixels).convert("RGBA")
