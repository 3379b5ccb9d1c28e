"""Opens a picture as its viewer would see it, and draws reads on a copy."""

import warnings
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageDraw, ImageFont, ImageOps, UnidentifiedImageError

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.rules.cards import CARD_TEXT
from dealer_assist.vision.reader import Read

MAX_BYTES = 50_000_000
MAX_PIXELS = 65_000_000
_TOO_MANY_PIXELS = f"the picture has more than {MAX_PIXELS:,} pixels"


def open_picture(source: Path | bytes) -> Image.Image:
    """Upright, and in RGB."""
    try:
        size = len(source) if isinstance(source, bytes) else source.stat().st_size
        require(size <= MAX_BYTES, Code.BAD_FILE, f"the file is over {MAX_BYTES:,} bytes")
        file = BytesIO(source) if isinstance(source, bytes) else source
        # Pillow warns of odd EXIF, which is harmless, and of large sizes, which are checked here.
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(file, formats=("JPEG", "PNG", "WEBP")) as image,
        ):
            require(image.width * image.height <= MAX_PIXELS, Code.BAD_FILE, _TOO_MANY_PIXELS)
            return _upright(_in_rgb(image), image.getexif())
    except Image.DecompressionBombError:
        problem = _TOO_MANY_PIXELS
    except UnidentifiedImageError:
        problem = "the file is not a JPEG, PNG or WebP picture"
    except (OSError, SyntaxError, ValueError) as error:
        reason = getattr(error, "strerror", None)
        problem = (
            f"the file cannot be opened: {reason}" if reason else f"the picture is damaged: {error}"
        )
    raise RefusalError(Code.BAD_FILE, problem)


def _upright(picture: Image.Image, exif: Image.Exif) -> Image.Image:
    # Pillow would write all the EXIF out again, and fails on tags that a camera has mistyped.
    picture.info = {}
    picture.getexif()[ExifTags.Base.Orientation] = exif.get(ExifTags.Base.Orientation)
    return ImageOps.exif_transpose(picture)


def _in_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white, not scale it.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA"))
    return image.convert("RGB")


def with_reads(picture: Image.Image, reads: list[Read]) -> Image.Image:
    """A copy with a dot and a name at each read: green if sure, and orange with a ? if not."""
    copy = picture.copy()
    draw = ImageDraw.Draw(copy)
    size = max(14, max(picture.size) // 100)
    font = ImageFont.load_default(size)
    for read in reads:
        x, y = read.x * picture.width, read.y * picture.height
        colour, text = ("lime", "") if read.sure else ("orange", "?")
        draw.circle((x, y), size / 6, colour, "black")
        # The name goes on the side towards the middle, so that it stays in the picture.
        at, anchor = (x + size * 0.6, "lm") if read.x < 0.5 else (x - size * 0.6, "rm")
        text = CARD_TEXT[read.card] + text
        draw.text((at, y), text, colour, font, anchor, stroke_width=size // 7, stroke_fill="black")
    return copy
