"""A full table of Swedish Brag, as a 4K camera overhead would see it."""

import cmath
from dataclasses import dataclass

from dealer_assist.rules.cards import DECK
from training.camera import photograph
from training.canvas import Canvas, Truth
from training.chance import Rng, any_direction
from training.decks import Deck
from training.faces import Face
from training.fonts import Fonts
from training.grounds import add_clutter, draw_felt

WIDTH, HEIGHT = 3840, 2160
_PIXELS_PER_MM = WIDTH / 2000
_HANDS = (3, 2, 1)


@dataclass(frozen=True)
class Table:
    jpeg: bytes
    index_size: float
    cards: list[list[Truth]]
    """For each card, its indices that show."""


def draw_table(rng: Rng, fonts: Fonts, deck: Deck) -> Table:
    """Seven players and the bank, each with three fanned hands, and the other cards face down."""
    felt = add_clutter(rng, fonts, draw_felt(rng, WIDTH, HEIGHT), 60)
    canvas = Canvas(felt, any_direction(rng) * rng.uniform(0, 0.06))
    dealer = complex(WIDTH / 2, 170)
    seats = [(dealer + 330j, -1 + 0j)]
    for number in range(-3, 4):
        facing = cmath.rect(1, number * 0.42)
        seats.append((dealer + (facing * 1j) * 1500, facing))
    cards = iter(rng.permutation(DECK).tolist())
    for middle, facing in seats:
        for row, count in enumerate(_HANDS):
            at = middle + facing * complex(-50, (row - 1.4) * 120) * _PIXELS_PER_MM
            turn = facing * cmath.rect(_PIXELS_PER_MM, rng.normal(-0.04, 0.05))
            for _ in range(count):
                canvas.lay(Face(rng, deck, next(cards), _PIXELS_PER_MM * 1.4), 0, at, turn)
                # A dealer spreads a hand far enough to show each index.
                at += turn * complex(deck.margin.real + deck.rank_height * 1.1, rng.normal(0, 2))
                at += turn * rng.uniform(2, 25)
                turn *= cmath.rect(1, rng.uniform(-0.02, 0.1))
    for number, _ in enumerate(cards):
        back = Face(rng, deck, None, _PIXELS_PER_MM * 1.4)
        canvas.lay(back, 0, dealer + 600 + 25 * number, _PIXELS_PER_MM)

    size, truths = deck.index_size * _PIXELS_PER_MM, canvas.truths()
    shown = [[truth for truth in truths if truth.card == card] for card in DECK]
    return Table(photograph(rng, canvas.pixels, size, 0.4), size, [each for each in shown if each])
