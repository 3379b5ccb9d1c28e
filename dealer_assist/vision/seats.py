"""Reads the cards inside one seat's marked areas, and nothing outside them."""

import cmath
import math
from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw

from dealer_assist.rules.cards import Card
from dealer_assist.vision.reader import Read, Reader

Outline = Sequence[tuple[float, float]]
"""The corners of an area, as fractions of the picture."""

_BLANK = "#303030"
_CUT_OUT_IN_INDEX_SIZES = 4
# Reading takes time by the pixel, and a seat that is larger than this gains nothing by it.
_MOST_SIDE = 1280


class LyingCard(NamedTuple):
    card: Card
    sure: bool
    areas: tuple[int, ...]
    """The areas that its corners lie in, by their place among the outlines."""
    x: float
    y: float
    size: float
    turn: float
    """With `x`, `y` and `size`, fractions of the whole picture: how to show its index upright."""

    @property
    def index_size(self) -> float:
        return self.size / _CUT_OUT_IN_INDEX_SIZES


class SeatView(NamedTuple):
    cards: list[LyingCard]
    jpeg: bytes
    """What was read: the areas, with everything around them blanked."""


def read_seat(
    reader: Reader, picture: Image.Image, outlines: Sequence[Outline], index_size: float
) -> SeatView:
    """`index_size` is a fraction of the picture's width, or 0 if it is not known."""
    xs, ys = zip(*(corner for outline in outlines for corner in outline), strict=True)
    left, top = int(min(xs) * picture.width), int(min(ys) * picture.height)
    right, bottom = int(max(xs) * picture.width) + 1, int(max(ys) * picture.height) + 1
    seat = picture.crop((left, top, right, bottom))
    seat.thumbnail((_MOST_SIDE, _MOST_SIDE))
    scale = seat.width / (right - left)

    # Each pixel holds the number of its area, from 1.
    areas = Image.new("L", seat.size)
    for number, outline in enumerate(outlines, 1):
        corners = [
            ((x * picture.width - left) * scale, (y * picture.height - top) * scale)
            for x, y in outline
        ]
        ImageDraw.Draw(areas).polygon(corners, number)
    seat.paste(_BLANK, mask=areas.point(lambda number: 0 if number else 255))

    def lying(read: Read) -> LyingCard:
        index = min(read.indices, key=lambda each: each.centre.imag)
        numbers = {_area_at(areas, each.centre) for each in read.indices} - {0}
        return LyingCard(
            read.card,
            read.sure,
            tuple(sorted(number - 1 for number in numbers)),
            round((left + index.centre.real / scale) / picture.width, 4),
            round((top + index.centre.imag / scale) / picture.height, 4),
            round(_CUT_OUT_IN_INDEX_SIZES * index.size / scale / picture.width, 4),
            round(math.pi / 2 - cmath.phase(index.arrow), 2),
        )

    cards = map(lying, reader.read(seat, index_size * picture.width * scale or None))
    jpeg = BytesIO()
    seat.save(jpeg, "JPEG", quality=85)
    return SeatView([card for card in cards if card.areas], jpeg.getvalue())


def _area_at(areas: Image.Image, point: complex) -> int:
    """0 outside every area."""
    x, y = int(point.real), int(point.imag)
    return areas.crop((x, y, x + 1, y + 1)).tobytes()[0]
