"""A made-up deck: everything that its cards have in common. Lengths are millimetres."""

from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from training.artwork import draw_back, draw_court, draw_painting
from training.chance import Colour, Rng, colour_near, pick
from training.fonts import Fonts, glyph
from training.ranks import draw_ranks
from training.suits import draw_suits

CARD_HEIGHT = 88.0
_REDS = ((205, 30, 40), (225, 60, 50), (150, 30, 30), (235, 95, 85), (185, 25, 60), (130, 45, 35))
_BLACKS = ((20, 20, 22), (20, 20, 22), (45, 45, 48), (25, 28, 50), (70, 70, 72))


@dataclass(frozen=True)
class Deck:
    font: Path
    ranks: list[Image.Image]
    suits: list[Image.Image]
    courts: list[Image.Image]
    back: Image.Image
    paper: Colour
    inks: list[Colour]
    width: float
    margin: complex
    rank_height: float
    rank_stretch: float
    suit_height: float
    suit_stretch: float
    gap: float
    pip_height: float
    pip_clearance: float
    """Between the index's column and the pips or the court's frame."""
    has_four_indices: bool
    frames_pips: bool

    @property
    def index_size(self) -> float:
        return self.rank_height / 2 + self.gap + self.suit_height / 2


def draw_decks(rng: Rng, fonts: Fonts, count: int, made_up_suits: float) -> list[Deck]:
    """`made_up_suits` is the share of decks whose suits are curves of ours, not a font's."""
    courts = [(draw_court if n % 8 else draw_painting)(rng) for n in range(count // 12 + 8)]
    backs = [draw_back(rng) for _ in range(count // 24 + 8)]
    decks = []
    for _ in range(count):
        suit_font = pick(rng, fonts.with_suits)
        is_made_up = rng.random() < made_up_suits
        suits = draw_suits(rng) if is_made_up else [glyph(suit_font, sign) for sign in "♣♦♥♠"]
        font = pick(rng, pick(rng, fonts.families))
        decks.append(_deck(rng, font, suits, courts, pick(rng, backs)))
    return decks


def _deck(
    rng: Rng, font: Path, suits: list[Image.Image], courts: list[Image.Image], back: Image.Image
) -> Deck:
    is_jumbo = rng.random() < 0.2
    rank_height = rng.uniform(11, 16) if is_jumbo else rng.uniform(6, 10.5)
    red, black = colour_near(rng, pick(rng, _REDS), 10), colour_near(rng, pick(rng, _BLACKS), 4)
    inks = [black, red, red, black]
    if rng.random() < 0.05:
        inks[:2] = colour_near(rng, (25, 125, 60), 15), colour_near(rng, (35, 80, 185), 15)
    return Deck(
        font=font,
        ranks=draw_ranks(rng, font),
        suits=suits,
        courts=[pick(rng, courts) for _ in range(4)],
        back=back,
        paper=colour_near(rng, pick(rng, ((245, 245, 243),) * 4 + ((238, 228, 200),)), 4),
        inks=inks,
        width=rng.uniform(56, 64),
        margin=complex(rng.uniform(1.2, 4.5), rng.uniform(2.5, 6)),
        rank_height=rank_height,
        rank_stretch=rng.uniform(0.55, 0.95 if is_jumbo else 1.3),
        suit_height=rank_height * rng.uniform(0.52, 0.8 if is_jumbo else 1),
        suit_stretch=rng.uniform(0.78, 1.18),
        gap=rank_height * rng.uniform(0.05, 0.25 if is_jumbo else pick(rng, (0.25, 0.55))),
        pip_height=rng.uniform(8, 11) if is_jumbo else rng.uniform(11, 17),
        pip_clearance=rng.uniform(-0.5, 3.5),
        has_four_indices=rng.random() < 0.18,
        frames_pips=rng.random() < (0.7 if is_jumbo else 0.05),
    )
