"""A drawn table as a camera sees it through an evening: other cards, arms, chips and light."""

import cmath
import math

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from dealer_assist.vision.drawn_cards import chip_image, lay

SIZE = (960, 540)


def dealt(table, game, seats, chance):
    holders = game.holders(seats)
    return table.picture({each: chance.sample(range(52), game.cards) for each in holders})


def outlines_in(table):
    areas = table.marks(10_000)["areas"]
    return [[(x / 10_000, y / 10_000) for x, y in area["corners"]] for area in areas]


def in_play(picture, chance, arms):
    """With strewn chips, arms that reach in from the edges, a shadow, other light and noise."""
    picture = picture.resize(SIZE, Image.Resampling.BOX)
    for _ in range(25):
        chip = chip_image(chance.choice(("red", "black", "white"))).reduce(3)
        lay(picture, chip, complex(chance.uniform(0, 960), chance.uniform(0, 540)))
    draw, shade = ImageDraw.Draw(picture), Image.new("L", SIZE)
    for _ in range(arms):
        hand = (chance.uniform(100, 860), chance.uniform(80, 460))
        shoulder = (hand[0] + chance.uniform(-200, 200), chance.choice((-30, 570)))
        draw.line((shoulder, hand), chance.choice(("white", "#202030", "#c89070")), 50)
        draw.circle(hand, 36, "#c89070")
    ImageDraw.Draw(shade).circle((chance.uniform(0, 960), chance.uniform(0, 540)), 200, 130)
    picture.paste("black", mask=shade.filter(ImageFilter.BoxBlur(chance.uniform(2, 30))))
    light = np.array([chance.uniform(0.85, 1.15) for _ in "rgb"]) * chance.uniform(0.35, 1.5)
    noise = np.random.default_rng(chance.getrandbits(32)).normal(0, 3, (*SIZE[::-1], 1))
    return Image.fromarray((np.asarray(picture) * light + noise).clip(0, 255).astype(np.uint8))


def knocked(picture, shift=0j, degrees=0, zoom=1):
    """`shift` is a fraction of the picture's width."""
    middle, turn = complex(*picture.size) / 2, cmath.rect(1 / zoom, math.radians(degrees))
    corner = middle - middle * turn + shift * picture.width
    matrix = (turn.real, -turn.imag, corner.real, turn.imag, turn.real, corner.imag)
    return picture.transform(
        picture.size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR, fillcolor="#17171b"
    )
