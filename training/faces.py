"""One card of a deck, drawn flat. Places are x + yj, in millimetres from its top left corner."""

from dataclasses import dataclass

from PIL import Image, ImageDraw

from dealer_assist.rules.cards import ACE, JOKER, Card, rank_of, suit_of
from training.chance import Colour, Rng, colour_near, pick
from training.decks import CARD_HEIGHT, Deck
from training.fonts import glyph

_SHADOW_ROOM = 2.0
# For each rank, the heights of the pips in the outer columns and in the middle one, from -1 to 1.
_PIPS: dict[int, tuple[tuple[float, ...], tuple[float, ...]]] = {
    2: ((), (-1, 1)),
    3: ((), (-1, 0, 1)),
    4: ((-1, 1), ()),
    5: ((-1, 1), (0,)),
    6: ((-1, 0, 1), ()),
    7: ((-1, 0, 1), (-0.5,)),
    8: ((-1, 0, 1), (-0.5, 0.5)),
    9: ((-1, -0.33, 0.33, 1), (0,)),
    10: ((-1, -0.33, 0.33, 1), (-0.67, 0.67)),
}


@dataclass(frozen=True)
class Box:
    """In pixels of the face."""

    centre: complex
    size: complex


class Face:
    """`card` None is a card lying face down."""

    def __init__(self, rng: Rng, deck: Deck, card: Card | None, pixels_per_mm: float) -> None:
        self.card = card
        self.pixels_per_mm = pixels_per_mm
        self.indices: list[tuple[Box, Box]] = []
        """Each index's rank and suit."""
        self._rng, self._deck = rng, deck
        self._size = complex(deck.width, CARD_HEIGHT)
        self.image = Image.new("RGBA", self._pixel(self._size + _SHADOW_ROOM * (1 + 1j)))
        self._draw = ImageDraw.Draw(self.image)
        self._paper()
        if card is None:
            self._picture(deck.back, pick(rng, (1, 3, 5)) * (1 + 1j))
        elif card == JOKER:
            self._joker()
        else:
            self._ordinary(card)

    def _pixel(self, place: complex) -> tuple[int, int]:
        scaled = (place + _SHADOW_ROOM * (1 + 1j)) * self.pixels_per_mm
        return round(scaled.real), round(scaled.imag)

    def _paper(self) -> None:
        rng, radius = self._rng, 3.2 * self.pixels_per_mm
        shadow = complex(*rng.normal(0, 0.5, 2).clip(-1.3, 1.3))
        darkness = rng.uniform(0, 110)
        for spread, share in ((0.7 + 0.7j, 0.35), (0.15 + 0.15j, 1)):
            box = (self._pixel(shadow - spread), self._pixel(self._size + shadow + spread))
            self._draw.rounded_rectangle(box, radius, (0, 0, 0, int(darkness * share)))
        dimmer = rng.uniform(0.9, 1)
        paper = tuple(int(part * dimmer) for part in self._deck.paper)
        edge = tuple(int(part * dimmer**4) for part in paper)
        self._draw.rounded_rectangle((self._pixel(0), self._pixel(self._size)), radius, paper, edge)

    def _stamp(self, mask: Image.Image, ink: Colour, place: complex, size: complex) -> Box:
        """A mark in the lower half of the card is printed upside down."""
        width, height = (max(1, round(n * self.pixels_per_mm)) for n in (size.real, size.imag))
        mask = mask.resize((width, height), Image.Resampling.BILINEAR)
        if place.imag > CARD_HEIGHT / 2 + 1:
            mask = mask.transpose(Image.Transpose.ROTATE_180)
        left, top = self._pixel(place - size / 2)
        self.image.paste((*ink, 255), (left, top), mask)
        return Box(complex(left + width / 2, top + height / 2), complex(width, height))

    def _picture(self, art: Image.Image, inset: complex) -> None:
        (left, top), (right, bottom) = self._pixel(inset), self._pixel(self._size - inset)
        art = art.resize((right - left, bottom - top), Image.Resampling.BILINEAR)
        self.image.alpha_composite(art, (left, top))

    def _suit_size(self, suit: int, height: float) -> complex:
        mask = self._deck.suits[suit]
        return complex(min(1.1, mask.width / mask.height) * self._deck.suit_stretch, 1) * height

    def _ordinary(self, card: Card) -> None:
        deck, rank, suit = self._deck, rank_of(card), suit_of(card)
        rank_mask, suit_mask, ink = deck.ranks[rank - 2], deck.suits[suit], deck.inks[suit]
        shape = min(1.1, rank_mask.width / rank_mask.height * deck.rank_stretch)
        rank_size = complex(shape, 1) * deck.rank_height
        suit_size = self._suit_size(suit, deck.suit_height)
        column = max(rank_size.real, suit_size.real)
        self._middle(card, deck.margin.real + column + deck.pip_clearance)

        # Thin strokes come out of a camera duller than solid suits do.
        rank_ink = colour_near(self._rng, ink, 8)
        left = deck.margin + complex(column, deck.rank_height) / 2
        right = complex(deck.width - left.real, left.imag)
        for top in (left, right) if deck.has_four_indices else (left,):
            below = top + deck.index_size * 1j
            for at_rank, at_suit in ((top, below), (self._size - top, self._size - below)):
                rank_box = self._stamp(rank_mask, rank_ink, at_rank, rank_size)
                self.indices.append((rank_box, self._stamp(suit_mask, ink, at_suit, suit_size)))

    def _middle(self, card: Card, inset: float) -> None:
        rng, deck, rank, suit = self._rng, self._deck, rank_of(card), suit_of(card)
        pip = self._suit_size(suit, deck.pip_height)
        frame = complex(inset, deck.margin.imag + rng.uniform(2, 7))
        is_court = 10 < rank < ACE
        if is_court:
            self._picture(deck.courts[rank - 11], frame)
        if deck.frames_pips or (is_court and rng.random() < 0.8):
            box = (self._pixel(frame), self._pixel(self._size - frame))
            line = pick(rng, (deck.inks[suit], deck.inks[3], (60, 90, 170)))
            self._draw.rectangle(box, None, line, max(1, int(self.pixels_per_mm * 0.35)))
            frame += 1 + 1j
        first = frame + pip / 2
        centre, reach = self._size / 2, self._size / 2 - first
        if is_court:
            first = pick(rng, (first, first, complex(deck.width - first.real, first.imag)))
            places = [first, self._size - first]
        elif rank == ACE:
            places, pip = [centre], pip * rng.uniform(1, 2.4)
        else:
            outer, middle = _PIPS[rank]
            places = [
                centre + complex(x * reach.real, y * reach.imag) for y in outer for x in (-1, 1)
            ]
            places += [centre + y * reach.imag * 1j for y in middle]
        for place in places:
            self._stamp(deck.suits[suit], deck.inks[suit], place, pip)

    def _joker(self) -> None:
        """The word runs down the edge in upright letters, or along the top."""
        rng, deck = self._rng, self._deck
        self._picture(deck.courts[3], complex(rng.uniform(11, 18), rng.uniform(14, 22)))
        runs_down = rng.random() < 0.75
        ink, height = pick(rng, deck.inks), rng.uniform(3.4, 6.5 if runs_down else 8)
        word = "JOKER" if runs_down else pick(rng, ("JOKER", "Joker"))
        stretch, spacing = rng.uniform(0.8, 1.3), height * rng.uniform(0.1, 0.3)
        place = deck.margin + height * (0.6 + 0.5j) + (0 if runs_down else rng.uniform(0, 9))
        if runs_down and rng.random() < 0.25:
            self._both_ends(glyph(deck.font, pick(rng, "*$@")), ink, place, height * (1 + 1j))
            place += (height + spacing) * 1j
        letters = []
        for letter in word:
            mask = glyph(deck.font, letter)
            tall = height * (0.72 if letter in "oer" else 1)
            size = complex(mask.width / mask.height * stretch, 1) * tall
            before = 0 if runs_down else complex(size.real, height - tall) / 2
            letters.append(self._both_ends(mask, ink, place + before, size))
            place += (height + spacing) * 1j if runs_down else size.real + spacing / 2
        self.indices = list(zip(letters[0], letters[2], strict=True))

    def _both_ends(self, mask: Image.Image, ink: Colour, at: complex, size: complex) -> list[Box]:
        return [self._stamp(mask, ink, place, size) for place in (at, self._size - at)]
