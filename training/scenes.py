"""Small pictures to train on: cards fanned or strewn, in any light and on any ground."""

import cmath
import io
from dataclasses import dataclass

from PIL import Image

from dealer_assist.rules.cards import JOKER, Card
from training.camera import photograph
from training.canvas import Canvas, Truth
from training.chance import Rng, any_colour, any_direction, colour_near, log_uniform, pick
from training.decks import Deck
from training.faces import Face
from training.fonts import Fonts
from training.grounds import draw_ground

SIDE = 160
_SKINS = ((225, 175, 150), (190, 135, 105), (115, 75, 55))


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    truths: list[Truth]

    def picture(self) -> Image.Image:
        return Image.open(io.BytesIO(self.jpeg)).convert("RGB")


def draw_scene(rng: Rng, fonts: Fonts, decks: list[Deck]) -> Scene:
    # The reader tries every size, so it meets cards far larger and smaller than it looks for.
    low, high = pick(rng, ((7.5, 14),) * 5 + ((12, 25),) * 9 + ((3, 7.5), (25, 60)))
    size = log_uniform(rng, low, high)
    squash = any_direction(rng) * rng.uniform(0, pick(rng, (0.08, 0.2, 0.35)))
    canvas = Canvas(draw_ground(rng, fonts, SIDE), squash)
    for _ in range(pick(rng, (0, 1, 2, 2, 3, 3, 3, 4, 4, 4)) if size < 25 else 1):
        _lay_fan(rng, canvas, decks, size, pick(rng, (1, 1, 2, 3, 4, 5)) if size < 25 else 1)
    if rng.random() < 0.15:
        tip = complex(*rng.uniform(0, SIDE, 2))
        skin = colour_near(rng, pick(rng, _SKINS), 10)
        canvas.cover(tip, tip + any_direction(rng) * SIDE, int(size * 1.8), skin)
    if rng.random() < 0.1:
        middle, half = complex(*rng.uniform(0, SIDE, 2)), any_direction(rng) * SIDE
        canvas.cover(
            middle - half, middle + half, int(1 + size * 0.2 * rng.random()), any_colour(rng)
        )
    return Scene(photograph(rng, canvas.pixels, size, rng.uniform(0.3, 1)), canvas.truths())


def _lay_fan(rng: Rng, canvas: Canvas, decks: list[Deck], size: float, count: int) -> None:
    at, direction = complex(*rng.uniform(0.1 * SIDE, 0.9 * SIDE, 2)), any_direction(rng)
    step = complex(rng.uniform(1, 2.4), rng.normal(0.1, 0.5)) * size
    swing = cmath.rect(1, rng.uniform(-0.05, 0.3))
    at -= step * direction * (count - 1) / 2
    for _ in range(count):
        # Every card is of another deck, which shows more decks for the same drawing time.
        deck = pick(rng, decks)
        scale = size / deck.index_size
        face = Face(rng, deck, _any_card(rng), scale * (1.4 if size < 16 else 1.1))
        point = complex(*(rng.random(2) * face.image.size))
        if face.indices and rng.random() < (0.95 if size < 25 else 0.3):
            point = face.indices[0][0].centre
        canvas.lay(face, point, at, direction * scale)
        at += step * direction * rng.uniform(0.85, 1.2)
        direction *= swing


def _any_card(rng: Rng) -> Card | None:
    kind = rng.random()
    return None if kind < 0.05 else JOKER if kind < 0.11 else int(rng.integers(52))
