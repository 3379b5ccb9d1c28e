"""The Debian fonts that cards are drawn in. They are unpacked into a folder, not installed."""

import re
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

# For each package, the files that give ranks and the files that give suits. Suits are named
# singly, because FreeSerifBold has its club and spade swapped.
TRAINED = {
    "fonts-adf-berenis": ("Pro-", ""),
    "fonts-adf-gillius": (".", ""),
    "fonts-adf-tribun": (".", ""),
    "fonts-adf-verana": (".", ""),
    "fonts-averia-serif-gwf": (".", ""),
    "fonts-bebas-neue": (".", ""),
    "fonts-cmu": ("cmun(bx|rb|obx|orm|ssdc|sx|tb|vt)[.]", ""),
    "fonts-comfortaa": (".", ""),
    "fonts-comic-neue": (".", ""),
    "fonts-courier-prime": ("Prime( Bold)?[.]", ""),
    "fonts-crosextra-carlito": (".", ""),
    "fonts-dejavu-core": ("Serif|Sans[-.]", "Sans[.]|Serif-Bold"),
    "fonts-dosis": (".", ""),
    "fonts-freefont-otf": (".", "Free(Mono|Sans|Serif)[.]"),
    "fonts-jura": (".", ""),
    "fonts-lato": (".", ""),
    "fonts-league-spartan": ("-(Regular|Medium|Bold)", ""),
    "fonts-liberation2": ("Sans|Serif", "Sans-Bold[.]"),
    "fonts-national-park": ("Regular|Heavy", ""),
    "fonts-oldstandard": (".", ""),
    "fonts-open-sans": (".", ""),
    "fonts-play": (".", ""),
    "fonts-quicksand": (".", ""),
    "fonts-roboto-slab": (".", ""),
    "fonts-roboto-unhinted": (".", ""),
    "fonts-routed-gothic": (".", ""),
    "fonts-sil-charis": (".", ""),
    "fonts-stix": ("STIX-", "STIX-Regular"),
    "fonts-symbola": (".", "."),
    "fonts-urw-base35": ("C059|Nimbus|P052|URW", "C059-Bold|NimbusSans-Bold[.]"),
    "fonts-vollkorn": (".", ""),
    "fonts-yanone-kaffeesatz": (".", ""),
}
KEPT_OUT = {
    "fonts-cabin": (".", ""),
    "fonts-clear-sans": (".", "Regular"),
    "fonts-crosextra-caladea": (".", ""),
    "fonts-go": ("", "Go-Bold[.]|Go-Mono[.]"),
    "fonts-linuxlibertine": ("_R[BZ]?[.]", "Libertine_R[.]"),
    "fonts-paratype": ("PT[CFNSZ][57][57]", "PTM55"),
}
_UNLIKE_A_CARD = re.compile("ita|obli|thin|light|hair", re.IGNORECASE)


@dataclass(frozen=True)
class Fonts:
    families: list[list[Path]]
    """By package, so that one with many weights is chosen no more often than the rest."""
    with_suits: list[Path]


def load_fonts(folder: Path, packages: dict[str, tuple[str, str]]) -> Fonts:
    families, with_suits = [], []
    for package, (ranks, suits) in packages.items():
        if not (folder / package).exists():
            _unpack(package, folder)
        files = [file for file in sorted((folder / package).rglob("*.[ot]tf")) if file.is_file()]
        upright = [file for file in files if not _UNLIKE_A_CARD.search(file.name)]
        if ranks:
            families.append([file for file in upright if re.search(ranks, file.name)])
        if suits:
            with_suits += [file for file in upright if re.search(suits, file.name)]
    return Fonts(families, with_suits)


def _unpack(package: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        subprocess.run(["apt-get", "download", "-qq", package], cwd=scratch, check=True)
        archive = next(Path(scratch).glob("*.deb"))
        subprocess.run(["dpkg-deb", "--extract", archive, folder / package], check=True)


@cache
def glyph(font: Path, text: str) -> Image.Image:
    """The text as a mask, cropped to its ink. A capital is about 64 pixels high."""
    mask = Image.new("L", (100 * len(text) + 60, 180))
    face = ImageFont.truetype(font, 92, layout_engine=ImageFont.Layout.BASIC)
    ImageDraw.Draw(mask).text((30, 120), text, 255, face, anchor="ls")
    return mask.crop(mask.getbbox())
