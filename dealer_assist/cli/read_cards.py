"""`dealer-assist read-cards`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from dealer_assist import vision
from dealer_assist.errors import RefusalError
from dealer_assist.rules.cards import CARD_TEXT

if TYPE_CHECKING:
    from dealer_assist.vision.reader import Read


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
@click.option(
    "--draw",
    "copies",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save a copy of each picture in this folder, with the reads drawn on it.",
)
def read_cards(files: tuple[str, ...], as_json: bool, copies: Path | None) -> None:
    """Read the cards in pictures, with no casino.

    Takes JPEG, PNG and WebP, up to 50 MB and 65 million pixels, and writes one line for each
    file. An unsure card is marked with ?. Exits 1 if any file could not be read.
    """
    vision.check_installed()
    from dealer_assist.vision.pictures import open_picture, with_reads
    from dealer_assist.vision.reader import Reader

    if copies:
        copies.mkdir(parents=True, exist_ok=True)
    reader, refused = Reader(), False
    for number, file in enumerate(files, 1):
        try:
            picture = open_picture(Path(file))
        except RefusalError as refusal:
            refused = True
            click.echo(_error_line(file, refusal, as_json))
            continue
        reads = reader.read(picture)
        click.echo(_json_line(file, reads) if as_json else _text_line(file, reads))
        if copies:
            # The number keeps apart pictures of one name from different folders.
            with_reads(picture, reads).save(copies / f"{number}-{Path(file).stem}.read.jpg")
    if refused:
        raise SystemExit(1)


def _json_line(file: str, reads: "list[Read]") -> str:
    cards = [
        {
            "card": CARD_TEXT[read.card],
            "sure": read.sure,
            "x": round(read.x, 4),
            "y": round(read.y, 4),
        }
        for read in reads
    ]
    return json.dumps({"file": file, "cards": cards})


def _text_line(file: str, reads: "list[Read]") -> str:
    cards = " ".join(CARD_TEXT[read.card] + ("" if read.sure else "?") for read in reads)
    return f"{click.format_filename(file)}: {cards or 'no cards'}"


def _error_line(file: str, refusal: RefusalError, as_json: bool) -> str:
    if as_json:
        return json.dumps({"file": file, "error": {"code": refusal.code, "message": str(refusal)}})
    return f"{click.format_filename(file)}: error: {refusal}"
