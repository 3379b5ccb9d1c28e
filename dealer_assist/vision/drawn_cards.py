"""Plain cards and chips, drawn with Pillow alone and none of the training code."""

from functools import cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

from dealer_assist.rules.cards import JOKER, Card, card_face

CARD_WIDTH, CARD_HEIGHT = 126, 176
INDEX_SIZE = 18
INDEX_PLACE = complex(-50, -63)
"""The middle of the top left index, from the middle of the card."""

# Each piece is drawn at twice its size, and `lay` halves it, which smooths its edges.
_WIDTH, _HEIGHT = 2 * CARD_WIDTH, 2 * CARD_HEIGHT
_RED, _BLACK, _BLUE = "#b3202a", "#15151a", "#1d3a78"
# Pips in the upper half and on the middle line: across from -1 to 1, and up from 0 to 1.
_TOP, _SIDES = ((-1, 1), (1, 1)), ((-1, 0), (1, 0))
_FOUR = (*_TOP, (-1, 0.33), (1, 0.33))
_PIPS: dict[str, tuple[tuple[float, float], ...]] = {
    "2": ((0, 1),),
    "3": ((0, 1), (0, 0)),
    "4": _TOP,
    "5": (*_TOP, (0, 0)),
    "6": (*_TOP, *_SIDES),
    "7": (*_TOP, *_SIDES, (0, 0.5)),
    "8": (*_TOP, *_SIDES, (0, 0.5)),
    "9": (*_FOUR, (0, 0)),
    "10": (*_FOUR, (0, 0.67)),
}
_COURTS = {"J": "♞", "Q": "♛", "K": "♚"}


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(files("dealer_assist") / "reporting/fonts/DejaVuSans.ttf"), size)


@cache
def card_image(card: Card | None) -> Image.Image:
    """None is a card face down. The image is shared, so copy it before drawing on it."""
    image = Image.new("RGBA", (_WIDTH, _HEIGHT))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, _WIDTH - 1, _HEIGHT - 1), 14, "#fdfcf8", "#8a8a8a", 2)
    if card is None:
        draw.rounded_rectangle((14, 14, _WIDTH - 15, _HEIGHT - 15), 6, _BLUE)
        for x in range(30, _WIDTH - 20, 16):
            for y in range(32, _HEIGHT - 20, 16):
                draw.regular_polygon((x, y, 5), 4, 45, "#7f98cf")
        return image
    for is_upper in (False, True):
        image = image.rotate(180)
        _draw_half(ImageDraw.Draw(image), card, is_upper)
    return image


def _draw_half(draw: ImageDraw.ImageDraw, card: Card, is_upper: bool) -> None:
    x, y = _WIDTH / 2, _HEIGHT / 2
    if card == JOKER:
        for row, letter in enumerate("JOKER"):
            draw.text((24, 26 + 24 * row), letter, _BLACK, font(24), "mm")
        draw.text((x, y - 44), "★", _BLUE, font(96), "mm")
        return
    rank, suit = card_face(card)[:-1], card_face(card)[-1]
    ink = _RED if suit in "♦♥" else _BLACK
    draw.text((26, 32), rank, ink, font(32 if rank == "10" else 40), "mm", stroke_width=1)
    draw.text((26, 32 + 2 * INDEX_SIZE), suit, ink, font(36), "mm")
    for across, up in _PIPS.get(rank, ()):
        if is_upper or (up and (rank, across) != ("7", 0)):
            draw.text((x + 38 * across, y - 108 * up), suit, ink, font(62), "mm")
    if rank == "A" and is_upper:
        draw.text((x, y), suit, ink, font(150), "mm")
    if rank in _COURTS:
        draw.rectangle((62, 48, _WIDTH - 62, y), "#f6e9c4", "#b9973f", 2)
        draw.text((x, y - 60), _COURTS[rank], ink, font(116), "mm")


@cache
def chip_image(colour: str) -> Image.Image:
    image = Image.new("RGBA", (132, 132))
    draw = ImageDraw.Draw(image)
    draw.circle((66, 66), 64, colour, "#202020", 2)
    for start in range(0, 360, 60):
        draw.arc((4, 4, 128, 128), start, start + 22, "#f4f1e6", 14)
    draw.circle((66, 66), 38, outline="#f4f1e6", width=3)
    return image


def lay(table: Image.Image, piece: Image.Image, middle: complex, degrees: float = 0) -> None:
    """Put a card or a chip on the table, turned anticlockwise, with its shadow."""
    piece = piece.rotate(degrees, Image.Resampling.BICUBIC, expand=True).reduce(2)
    x, y = round(middle.real) - piece.width // 2, round(middle.imag) - piece.height // 2
    table.paste("black", (x + 2, y + 3), piece.getchannel("A").point(lambda alpha: alpha // 4))
    table.paste(piece, (x, y), piece)
