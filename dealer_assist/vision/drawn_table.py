"""A drawn table, seen from above with the dealer at the bottom. It stands in for a camera.

Points are pixels, written x + yj. A `turn` has length 1, and multiplying by it turns clockwise.
"""

import cmath
import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from PIL import Image, ImageDraw

from dealer_assist.rules.cards import Card
from dealer_assist.rules.games import BANK, Game
from dealer_assist.vision.drawn_cards import (
    CARD_HEIGHT,
    CARD_WIDTH,
    INDEX_PLACE,
    INDEX_SIZE,
    card_image,
    chip_image,
    font,
    lay,
)

WIDTH, HEIGHT = 2880, 1620

# The seats, the print and the rail lie on circles about one point below the picture.
_HUB = complex(WIDTH / 2, 1790)
_HANDS_END, _BETS, _RAIL = 1510, 1575, 1650
_SEATS_SPAN, _MOST_BETWEEN_SEATS = math.radians(102), math.radians(24)
_BANK_PLACE = complex(WIDTH / 2, 1350)
_FAN_STEP, _FAN_TURN, _MARGIN = 30, math.radians(2), 22
_GOLD = "#d8c07a"
_CHIPS = ("#b3202a", "#1f5fa8", "#26262b", "#6b3fa0", "#c9781c")


class _Box(NamedTuple):
    middle: complex
    width: float
    turn: complex

    @property
    def corners(self) -> list[complex]:
        x, y = self.width / 2, (CARD_HEIGHT + _MARGIN) / 2
        corners = (complex(-x, -y), complex(x, -y), complex(x, y), complex(-x, y))
        return [self.middle + corner * self.turn for corner in corners]


class DrawnTable:
    def __init__(self, game: Game, seats: int) -> None:
        self._game = game
        between = min(_SEATS_SPAN / max(seats - 1, 1), _MOST_BETWEEN_SEATS)
        self._turns = {
            seat: cmath.rect(1, (seat - (seats + 1) / 2) * between) for seat in range(1, seats + 1)
        }
        self._boxes = {each: list(self._boxes_of(each)) for each in game.holders(self._turns)}

    def marks(self, whole: int) -> dict[str, Any]:
        """The `areas` and `index_size` of a camera, where the picture's sides are `whole` long."""
        areas = [
            {
                "holder": holder,
                "hand": hand,
                "corners": [
                    (round(corner.real / WIDTH * whole), round(corner.imag / HEIGHT * whole))
                    for corner in box.corners
                ],
            }
            for holder, boxes in self._boxes.items()
            for hand, box in enumerate(boxes)
        ]
        return {"areas": areas, "index_size": round(INDEX_SIZE / WIDTH * whole)}

    def picture(
        self,
        cards: Mapping[int, Sequence[Card | None]],
        covered: Collection[tuple[int, int]] = (),
    ) -> Image.Image:
        """Each holder's cards are in the order of the layout, and None lies face down.

        A chip lies on the top left index of each (holder, place) that is `covered`.
        """
        table = self._felt.copy()
        for holder, held in cards.items():
            places = list(self._places_of(holder))
            for card, (middle, turn) in zip(held, places, strict=False):
                lay(table, card_image(card), middle, _degrees(turn))
            for place, (middle, turn) in enumerate(places):
                if (holder, place) in covered:
                    lay(table, chip_image(_CHIPS[0]), middle + (INDEX_PLACE - 19) * turn)
            if holder != BANK:
                for rise in (0, -3 - 4j, -6 - 8j):
                    chip = chip_image(_CHIPS[holder % len(_CHIPS)])
                    lay(table, chip, _on_arc(_BETS, self._turns[holder]) + rise)
        return table

    def _boxes_of(self, holder: int) -> Iterator[_Box]:
        """The bank's hands lie side by side. A seat's lie in a column, with the first outermost."""
        widths = [CARD_WIDTH + (size - 1) * _FAN_STEP + _MARGIN for size in self._game.layout]
        for hand, end in enumerate(accumulate(widths)):
            if holder == BANK:
                yield _Box(_BANK_PLACE + end - (widths[hand] + sum(widths)) / 2, widths[hand], 1)
            else:
                radius = _HANDS_END - (hand + 0.5) * (CARD_HEIGHT + _MARGIN)
                turn = self._turns[holder]
                yield _Box(_on_arc(radius, turn), max(widths), turn)

    def _places_of(self, holder: int) -> Iterator[tuple[complex, complex]]:
        for box, size in zip(self._boxes[holder], self._game.layout, strict=True):
            for card in range(size):
                steps = card - (size - 1) / 2
                middle = box.middle + steps * _FAN_STEP * box.turn
                yield middle, box.turn * cmath.rect(1, steps * _FAN_TURN)

    @cached_property
    def _felt(self) -> Image.Image:
        shade = Image.radial_gradient("L").resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR)
        felt = Image.new("RGB", shade.size, "#17744a")
        felt.paste("#0a4029", mask=shade)
        draw = ImageDraw.Draw(felt)
        for width, colour in ((700, "#17171b"), (120, "#3a2418"), (16, "#9a7440")):
            draw.circle(_xy(_HUB), _RAIL + width, outline=colour, width=width)
        for boxes in self._boxes.values():
            for box in boxes:
                draw.polygon([_xy(corner) for corner in box.corners], outline="#5f9f7c", width=2)
        for seat, turn in self._turns.items():
            draw.circle(_xy(_on_arc(_BETS, turn)), 48, outline=_GOLD, width=3)
            _print_on_arc(felt, str(seat), 56, _RAIL + 66, turn)
        inner = _HANDS_END - len(self._game.layout) * (CARD_HEIGHT + _MARGIN)
        _print_on_arc(felt, self._game.title.upper(), 40, min(inner - 50, 860), 1)
        _draw_tray(draw)
        return felt


def _draw_tray(draw: ImageDraw.ImageDraw) -> None:
    left, top = WIDTH // 2 - 380, HEIGHT - 130
    draw.rounded_rectangle((left, top, WIDTH - left, HEIGHT + 20), 16, "#202024", "#9a7440", 4)
    for tube in range(10):
        x = left + 24 + 72 * tube
        for y in range(top + 20 + tube * 7 % 4 * 10, HEIGHT, 10):
            draw.rounded_rectangle((x, y, x + 64, y + 8), 3, _CHIPS[tube // 2])


def _print_on_arc(felt: Image.Image, text: str, size: int, radius: float, turn: complex) -> None:
    lettering = font(2 * size)
    spaced = [lettering.getlength(letter) / 2 + size / 6 for letter in text]
    for letter, width, end in zip(text, spaced, accumulate(spaced), strict=True):
        image = Image.new("RGBA", (3 * size, 3 * size))
        ImageDraw.Draw(image).text((1.5 * size, 1.5 * size), letter, _GOLD, lettering, "mm")
        at = turn * cmath.rect(1, (end - (width + sum(spaced)) / 2) / radius)
        lay(felt, image, _on_arc(radius, at), _degrees(at))


def _on_arc(radius: float, turn: complex) -> complex:
    return _HUB - 1j * radius * turn


def _degrees(turn: complex) -> float:
    return -math.degrees(cmath.phase(turn))


def _xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag
