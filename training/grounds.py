"""What cards lie on and among: felt, wood, cloth, lettering, chips and keys."""

import cv2
import numpy as np
from PIL import Image, ImageDraw

from training.chance import (
    Colour,
    Pixels,
    Rng,
    any_colour,
    any_direction,
    clouds,
    colour_near,
    log_uniform,
    pick,
)
from training.fonts import Fonts, glyph

FELTS = ((25, 105, 60), (25, 65, 130), (120, 25, 40), (30, 30, 35), (20, 95, 100))
_WOODS = ((150, 95, 50), (215, 190, 150), (85, 45, 25))
_SIGNS = "AKQJ0123456789AKQJBCDEFGHILMNOPRSTUVWXYZaeghkorsty$&%"


def draw_ground(rng: Rng, fonts: Fonts, side: int) -> Pixels:
    kind = rng.random()
    if kind < 0.25:
        pixels = draw_felt(rng, side, side)
    elif kind < 0.37:
        grey = int(rng.integers(150, 250))
        pixels = _textured(colour_near(rng, (grey,) * 3, 4), clouds(rng, side, side, 30, 30) * 3)
    elif kind < 0.55:
        grain = clouds(rng, side, side, rng.uniform(15, 90), rng.uniform(1.2, 7))
        pixels = _textured(colour_near(rng, pick(rng, _WOODS), 12), grain * rng.uniform(4, 45))
    elif kind < 0.8:
        pixels = _pitted(rng, side)
    else:
        grains = (log_uniform(rng, 1.5, 8), log_uniform(rng, 4, 40))
        weave = sum(clouds(rng, side, side, n, n * rng.uniform(0.7, 2)) for n in grains)
        if rng.random() < 0.3:
            weave = np.sign(weave)
        pixels = _textured(any_colour(rng), np.asarray(weave) * rng.uniform(5, 50))
    if rng.random() < 0.4:
        return add_clutter(rng, fonts, pixels, int(rng.integers(1, 9)))
    return pixels


def draw_felt(rng: Rng, width: int, height: int) -> Pixels:
    nap = clouds(rng, width, height, 2, 2) * rng.uniform(1, 7)
    return _textured(colour_near(rng, pick(rng, FELTS), 12), nap)


def _pitted(rng: Rng, side: int) -> Pixels:
    """Knitting, wicker or stone, where two dark holes in a row look much like a blurred index."""
    pitch = log_uniform(rng, 6, 24)
    relief = clouds(rng, side, side, pitch / 3, pitch / 2) * rng.uniform(0.3, 1)
    for _ in range(2):
        wave, steps = any_direction(rng) * 2 * np.pi / pitch, np.arange(side)
        wander = clouds(rng, side, side, 30, 30) * rng.uniform(0.3, 2)
        relief += np.sin(steps * wave.real + steps[:, None] * wave.imag + wander) * rng.random()
    shade = np.exp(-np.maximum(relief + rng.uniform(-0.8, 0.8), 0) * rng.uniform(0.2, 0.9))
    shade *= 1 + clouds(rng, side, side, 3, 4) * rng.uniform(0, 0.12)
    colour = colour_near(rng, (int(rng.integers(70, 235)),) * 3, 14)
    return cv2.merge([(shade * part).clip(0, 255).astype(np.uint8) for part in colour])


def _textured(colour: Colour, texture: np.ndarray) -> Pixels:
    return cv2.merge([(texture + part).clip(0, 255).astype(np.uint8) for part in colour])


def add_clutter(rng: Rng, fonts: Fonts, pixels: Pixels, count: int) -> Pixels:
    """Letters and numbers that are no index, so that the reader learns to pass them by."""
    image = Image.fromarray(pixels)
    for _ in range(count):
        item = pick(rng, (_lettering, _lettering, _token))(rng, fonts)
        item = item.rotate(rng.uniform(0, 360), Image.Resampling.BILINEAR, expand=True)
        x, y = rng.integers(0, image.size).tolist()
        image.paste(item, (x - item.width // 2, y - item.height // 2), item)
    return np.array(image)


def _write(rng: Rng, fonts: Fonts, item: Image.Image, ink: Colour, height: int) -> None:
    """Fill the item with rows of signs."""
    font = pick(rng, pick(rng, fonts.families))
    pitch = int(height * rng.uniform(1.2, 2))
    for y in range(height // 2, item.height - height, pitch):
        x = height // 2
        while x < item.width - height:
            mask = glyph(font, pick(rng, _SIGNS))
            mask = mask.resize((max(1, mask.width * height // 64), height))
            item.paste((*ink, 255), (x, y), mask)
            x += mask.width + pick(rng, (1, 1, 2, height))


def _lettering(rng: Rng, fonts: Fonts) -> Image.Image:
    """Printed on the felt, or on a slip of paper."""
    height = int(log_uniform(rng, 6, 24))
    size = (height * int(rng.integers(2, 8)), height * int(rng.integers(2, 5)))
    is_paper = rng.random() < 0.45
    ink = pick(rng, ((25, 25, 25), (190, 35, 35))) if is_paper else any_colour(rng)
    item = Image.new("RGBA", size, (240, 240, 235, 255) if is_paper else (*ink, 0))
    _write(rng, fonts, item, ink, height)
    if rng.random() < 0.4:
        ImageDraw.Draw(item).rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), 5, None, ink, 2)
    return item


def _token(rng: Rng, fonts: Fonts) -> Image.Image:
    """A chip, or a keyboard's key."""
    side = int(rng.integers(26, 80))
    item = Image.new("RGBA", (side, side))
    draw, box = ImageDraw.Draw(item), (0, 0, side - 1, side - 1)
    if rng.random() < 0.6:
        draw.ellipse(box, any_colour(rng))
        for angle in range(0, 360, 60):
            draw.arc(box, angle, angle + 22, (240, 240, 240), side // 8)
        draw.ellipse((side * 0.22, side * 0.22, side * 0.78, side * 0.78), (235, 235, 230))
    else:
        draw.rounded_rectangle(box, side // 6, colour_near(rng, (215, 215, 215), 12), "black", 2)
    label = Image.new("RGBA", (side * 2 // 3, side * 2 // 3))
    _write(rng, fonts, label, colour_near(rng, (40, 30, 30), 25), side // pick(rng, (3, 4, 5)))
    item.alpha_composite(label, (side // 6, side // 6))
    return item
