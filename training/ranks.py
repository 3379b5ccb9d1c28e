"""A deck's ranks: a font, reshaped in the ways that card makers reshape theirs."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw

from dealer_assist.rules.cards import RANKS
from training.chance import Rng, pick
from training.fonts import glyph

_HEIGHT = 64


def draw_ranks(rng: Rng, font: Path) -> list[Image.Image]:
    """Thirteen masks, from the two to the ace."""
    masks = {rank: glyph(font, rank) for rank in RANKS}
    masks["T"] = _ten(rng, font)
    if rng.random() < 0.45:
        masks["Q"] = _queen(rng, font)
    if rng.random() < 0.35:
        masks["J"] = _jack(rng, font)
    if rng.random() < 0.3:
        masks["3"] = _three(rng, font)
    # A bold font that is thickened loses the holes in its 4 and 8.
    is_bold = np.asarray(masks["8"]).mean() > 140
    thicken = (rng.integers(1, 3 if is_bold else 8), rng.integers(1, 2 if is_bold else 6))
    waist = rng.normal(0, 0.03)
    return [_reshaped(masks[rank], thicken, waist + rng.normal(0, 0.02)) for rank in RANKS]


def _stroke(font: Path) -> int:
    stem = np.asarray(glyph(font, "I"))
    return max(4, int(stem[len(stem) // 2].sum()) // 255)


def _ten(rng: Rng, font: Path) -> Image.Image:
    """Squeezed to fit the corner, and often with a bare stroke for its 1."""
    bar = Image.new("L", (_stroke(font), _HEIGHT), 255)
    one = pick(rng, (bar, glyph(font, "1"), glyph(font, "1"), glyph(font, "I")))
    nought = glyph(font, pick(rng, "000O"))
    gap = int(rng.integers(2, 14))
    ten = Image.new("L", (one.width + gap + nought.width, _HEIGHT))
    ten.paste(one.resize((one.width, _HEIGHT)))
    ten.paste(nought.resize((nought.width, _HEIGHT)), (one.width + gap, 0))
    width = min(ten.width, glyph(font, "8").width * rng.uniform(1.1, 1.8))
    return ten.resize((int(width), _HEIGHT))


def _queen(rng: Rng, font: Path) -> Image.Image:
    """A narrow bowl, with a short tail that may start inside it."""
    width = int(rng.integers(40, 58))
    queen = Image.new("L", (90, 90))
    queen.paste(glyph(font, pick(rng, "O0")).resize((width, _HEIGHT)), (8, 0))
    start = (8 + width * rng.uniform(0, 0.6), rng.uniform(38, 58))
    bend = (8 + width * rng.uniform(0.55, 0.8), start[1] + rng.uniform(-2, 10))
    end = (8 + width * rng.uniform(0.95, 1.2), rng.uniform(60, 76))
    ImageDraw.Draw(queen).line((start, bend, end), 255, min(12, _stroke(font)), "curve")
    return queen


def _jack(rng: Rng, font: Path) -> Image.Image:
    """A full hook under a bar, which few fonts have."""
    stroke, width = min(13, _stroke(font)), int(rng.integers(30, 44))
    jack = Image.new("L", (70, _HEIGHT))
    draw = ImageDraw.Draw(jack)
    top = _HEIGHT - width * rng.uniform(0.8, 1.1)
    middle = (top + _HEIGHT) / 2
    draw.arc((0, top, width, _HEIGHT - 1), 0, 180, 255, stroke)
    draw.rectangle((width - stroke + 1, 0, width, middle), 255)
    draw.rectangle((0, middle - rng.uniform(0, 9), stroke - 1, middle), 255)
    left, right = width - stroke - rng.uniform(3, 15), width + rng.uniform(0, 10)
    draw.rectangle((left, 0, right, stroke * rng.uniform(0.4, 1)), 255)
    return jack


def _three(rng: Rng, font: Path) -> Image.Image:
    """Flat on top, as on many decks and in few fonts."""
    stroke, width = min(12, _stroke(font)), int(rng.integers(36, 48))
    three = Image.new("L", (width + 1, _HEIGHT))
    draw = ImageDraw.Draw(three)
    waist, bar = rng.uniform(20, 27), stroke * rng.uniform(0.7, 1)
    draw.arc((0, waist, width, _HEIGHT - 1), -105, rng.uniform(140, 175), 255, stroke)
    draw.line((width - stroke * 0.7, bar / 2, width * 0.38, waist + stroke / 2), 255, stroke)
    draw.rectangle((3, 0, width - 3, bar), 255)
    draw.rectangle((3, 0, 2 + bar, rng.uniform(4, 17)), 255)
    return three


def _reshaped(mask: Image.Image, thicken: tuple[np.int64, np.int64], waist: float) -> Image.Image:
    pixels = np.pad(np.asarray(mask), 5)
    pixels = cv2.dilate(pixels, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, thicken))
    down = np.linspace(0, 1, len(pixels))
    rows = (down + waist * np.sin(np.pi * down)) * (len(pixels) - 1)
    reshaped = Image.fromarray(pixels[rows.round().astype(int)])
    return reshaped.crop(reshaped.getbbox())
