"""Plain pictures of cards, drawn with the reports' font and none of the training code."""

from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

from dealer_assist.rules.cards import CARD_TEXT, card_face, parse_cards

FONT = str(files("dealer_assist.reporting") / "fonts" / "DejaVuSans.ttf")
WIDTH, HEIGHT = 252, 352
INDEX_SIZE = 18


def card_image(name, four_indices=False):
    """At twice the size it has on a table. The name "back" gives a card face down."""
    card = Image.new("RGBA", (WIDTH, HEIGHT))
    draw = ImageDraw.Draw(card)
    draw.rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), 14, "white", "grey", 2)
    if name == "back":
        for x in range(20, WIDTH - 20, 14):
            for y in range(20, HEIGHT - 20, 14):
                draw.regular_polygon((x + 3, y + 3, 8), 4, 45, "navy")
        return card
    ink = "firebrick" if name[1] in "dh" else "black"
    face = card_face(parse_cards(name)[0])
    for _ in range(2):
        draw = ImageDraw.Draw(card)
        if name == "Jk":
            for row, letter in enumerate("JOKER"):
                draw.text((24, 26 + 24 * row), letter, ink, ImageFont.truetype(FONT, 24), "mm")
        else:
            font = ImageFont.truetype(FONT, 32 if name[0] == "T" else 40)
            for x in (26, WIDTH - 26) if four_indices else (26,):
                draw.text((x, 32), face[:-1], ink, font, "mm", stroke_width=1)
                draw.text((x, 32 + 2 * INDEX_SIZE), face[-1], ink, font.font_variant(size=36), "mm")
            draw.text((WIDTH / 2, 80), face[-1], ink, font.font_variant(size=76), "mm")
        card = card.rotate(180)
    return card


def table_picture(*cards, size=(400, 300), four_indices=False):
    """Each card is (name, x, y, degrees), by its middle. Later ones lie on top."""
    table = Image.new("RGB", size, "darkgreen")
    for name, x, y, degrees in cards:
        card = card_image(name, four_indices)
        card = card.rotate(degrees, Image.Resampling.BICUBIC, expand=True).reduce(2)
        table.paste(card, (x - card.width // 2, y - card.height // 2), card)
    return table


def names(reads):
    return [CARD_TEXT[read.card] for read in reads]
