"""What light, a lens and JPEG do to a drawn scene."""

import io

import cv2
import numpy as np
from PIL import Image

from training.chance import Field, Pixels, Rng, any_direction, clouds, log_uniform


def photograph(rng: Rng, scene: Pixels, index_size: float, harshness: float) -> bytes:
    """A JPEG. At harshness 0 the scene is clean, and at 1 a person can just still read it."""
    pixels = _lit(rng, np.divide(scene, 255, dtype=np.float32), index_size, harshness)
    pixels = _blurred(rng, pixels, index_size, harshness)
    height, width = pixels.shape[:2]
    grain = rng.uniform(1, 2)
    noise = clouds(rng, width, height, grain, grain) * rng.uniform(0, 0.035 * harshness)
    pixels += noise[..., None] * float(pixels[::8, ::8].max())
    image = Image.fromarray(cv2.convertScaleAbs(np.maximum(pixels, 0), alpha=255))
    if rng.random() < 0.25 * harshness:
        image = image.convert("L")
    file = io.BytesIO()
    image.save(file, "JPEG", quality=int(95 - rng.uniform(0, 60) * harshness))
    return file.getvalue()


def _lit(rng: Rng, pixels: Field, index_size: float, harshness: float) -> Field:
    height, width = pixels.shape[:2]

    def patches(least: float, most: float) -> Field:
        return clouds(rng, width, height, *(rng.uniform(least, most, 2) * index_size))

    light = np.exp(patches(8, 25) * 0.14 * harshness)
    if rng.random() < 0.45 * harshness:
        shadow = (patches(5, 20) * log_uniform(rng, 1.5, 25)).clip(0, 1)
        light *= 1 - shadow * rng.uniform(0.2, 0.7)
    exposure = log_uniform(rng, 0.18, 1) if rng.random() < 0.25 else rng.uniform(0.65, 1.25)
    tint = np.exp(rng.normal(0, 0.07 * harshness, 3)) * exposure**harshness
    pixels *= cv2.merge([light * float(part) for part in tint])
    if rng.random() < 0.35 * harshness:
        glare = (patches(4, 14) * 0.3 + rng.uniform(0, 0.5)).clip(0, 0.7)
        pixels += (min(1, exposure**harshness) - pixels) * glare[..., None]
    saturation = 1 + rng.uniform(-0.55, 0.3) * harshness
    pixels = cv2.transform(pixels, np.eye(3) * saturation + (1 - saturation) / 3)
    return cv2.pow(pixels.clip(1e-4, 1.1), log_uniform(rng, 0.65, 1.6) ** harshness)


def _blurred(rng: Rng, pixels: Field, index_size: float, harshness: float) -> Field:
    # A small index is hard enough already, and would be lost in the same blur.
    size = min(index_size, 30) - 4
    pixels = cv2.GaussianBlur(pixels, (0, 0), 0.3 + rng.uniform(0, 0.065) * size * harshness)
    if rng.random() < 0.2 * harshness:
        shake = any_direction(rng) * rng.uniform(0.04, 0.13) * size
        path = np.linspace(-shake, shake, 25)
        trail = np.histogram2d(path.real, path.imag, np.arange(-4.5, 5))[0]
        pixels = cv2.filter2D(pixels, -1, trail / trail.sum())
    if rng.random() < 0.35:
        # Webcams sharpen, which leaves a pale halo round dark ink.
        amount, soft = rng.uniform(0.3, 1.5), cv2.GaussianBlur(pixels, (0, 0), rng.uniform(1, 2))
        pixels = cv2.addWeighted(pixels, 1 + amount, soft, -amount, 0)
    return pixels
