"""Fonts and colours of the PDFs, and text made safe to draw."""

from copy import copy
from importlib.resources import files
from unicodedata import normalize

from reportlab.lib.colors import HexColor
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont

from dealer_assist.floor.casino import Casino
from dealer_assist.floor.repository import Repository
from dealer_assist.reporting.right_to_left import has_right_to_left, in_drawing_order, joined

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
FELT, BRASS = HexColor("#0f3d2e"), HexColor("#b8923a")
INK, MUTED = HexColor("#1b2420"), HexColor("#56635c")
LINE, TINT = HexColor("#d5d1c2"), HexColor("#f5f3ec")
GOOD, BAD, WARN = HexColor("#14663c"), HexColor("#a8231c"), HexColor("#8a5700")

# Locales write these currency signs wide, and the font has only their narrow forms.
_NARROW_TWINS = str.maketrans("￥￦￡", "¥₩£")
# It comes unseen with a pasted name, and would turn the figures after it around.
_RIGHT_TO_LEFT_MARK = "\u200f"
_FONTS = {
    name: TTFont(name, str(files("dealer_assist.reporting") / "fonts" / f"{name}.ttf"))
    for name in (REGULAR, BOLD)
}
for _font in _FONTS.values():
    registerFont(_font)
# These would reorder the text around them, figures too, so they are shown by their code points.
_DIRECTION_CONTROLS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_GLYPHS = {
    name: set(map(chr, font.face.charToGlyph)) - _DIRECTION_CONTROLS
    for name, font in _FONTS.items()
}


def for_print(casino: Casino, repo: Repository) -> tuple[Casino, Repository]:
    """The same casino and snapshot, writing only money and dates that the fonts can print."""
    printing = copy(casino)
    printing.formats = casino.formats.limited_to(can_print)
    return printing, Repository(repo.connection, printing.formats)


def can_print(text: str) -> bool:
    """Whether a date or a currency sign can stand among figures, in either font."""
    narrow = text.translate(_NARROW_TWINS)
    return not has_right_to_left(text) and all(_in_glyphs(text, font) == narrow for font in _FONTS)


def drawable(text: str, font: str = REGULAR) -> str:
    """One line, as it is drawn from the left."""
    return in_drawing_order([_in_glyphs(text, font)])[0]


def wrapped(text: str, font: str, size: float, width: float) -> list[str]:
    """Plain text in lines that fit. No markup is read, and a word too long for a line is cut."""
    return in_drawing_order(_lines(_in_glyphs(text, font), font, size, width))


def _in_glyphs(text: str, font: str) -> str:
    """A character that the font lacks becomes its code point, which loses less than a box."""
    glyphs = _GLYPHS[font]
    return "".join(
        char if char in glyphs else " " if char.isspace() else _stand_in(char, glyphs)
        for char in joined(text.translate(_NARROW_TWINS).replace(_RIGHT_TO_LEFT_MARK, ""))
    )


def _stand_in(char: str, glyphs: set[str]) -> str:
    """An Arabic letter whose joined form the font lacks is drawn unjoined."""
    plain = normalize("NFKC", char) if has_right_to_left(char) else char
    return "".join(each if each in glyphs else f"[U+{ord(each):04X}]" for each in plain)


def _lines(text: str, font: str, size: float, width: float) -> list[str]:
    if stringWidth(text, font, size) <= width:
        return [text]
    lines = [""]
    for word in text.split(" "):
        longer = f"{lines[-1]} {word}" if lines[-1] else word
        if stringWidth(longer, font, size) <= width:
            lines[-1] = longer
            continue
        if lines[-1]:
            lines.append("")
        for char in word:
            if lines[-1] and stringWidth(lines[-1] + char, font, size) > width:
                lines.append("")
            lines[-1] += char
    return lines
