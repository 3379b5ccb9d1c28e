"""Fonts and colours of the PDFs, and text made safe to draw."""

from importlib.resources import files

from reportlab.lib.colors import HexColor
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
FELT, BRASS = HexColor("#0f3d2e"), HexColor("#b8923a")
INK, MUTED = HexColor("#1b2420"), HexColor("#56635c")
LINE, TINT = HexColor("#d5d1c2"), HexColor("#f5f3ec")
GOOD, BAD, WARN = HexColor("#14663c"), HexColor("#a8231c"), HexColor("#8a5700")

# Locales write these currency signs wide, and the font has only their narrow forms.
_NARROW_TWINS = str.maketrans("￥￦￡", "¥₩£")
_FONTS = {
    name: TTFont(name, str(files("dealer_assist.reporting") / "fonts" / f"{name}.ttf"))
    for name in (REGULAR, BOLD)
}
for _font in _FONTS.values():
    registerFont(_font)


def drawable(text: str, font: str = REGULAR) -> str:
    """A character that the font lacks becomes its code point, which loses less than a box."""
    glyphs = _FONTS[font].face.charToGlyph
    return "".join(
        char if ord(char) in glyphs else " " if char.isspace() else f"[U+{ord(char):04X}]"
        for char in text.translate(_NARROW_TWINS)
    )


def wrapped(text: str, font: str, size: float, width: float) -> list[str]:
    """Plain text in lines that fit. No markup is read, and a word too long for a line is cut."""
    text = drawable(text, font)
    if stringWidth(text, font, size) <= width:
        return [text]
    lines = [""]
    for word in text.split(" "):
        joined = f"{lines[-1]} {word}" if lines[-1] else word
        if stringWidth(joined, font, size) <= width:
            lines[-1] = joined
            continue
        if lines[-1]:
            lines.append("")
        for char in word:
            if lines[-1] and stringWidth(lines[-1] + char, font, size) > width:
                lines.append("")
            lines[-1] += char
    return lines
