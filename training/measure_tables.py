"""Scores and times the reader on drawn tables, in fonts and suits that it never trained on."""

import io
import statistics
import time
from collections import Counter
from pathlib import Path

import click
import numpy as np
from PIL import Image

from dealer_assist.vision.reader import Read, Reader
from training.decks import draw_decks
from training.fonts import KEPT_OUT, load_fonts
from training.tables import HEIGHT, WIDTH, Table, draw_table


def score(table: Table, reads: list[Read]) -> Counter[str]:
    """A read is right if it names a card at one of its indices, and is the first to do so."""
    tally = Counter(cards=len(table.cards))
    unread = {truths[0].card: truths for truths in table.cards}
    for read in reads:
        place = complex(read.x * WIDTH, read.y * HEIGHT)
        truths = unread.get(read.card, [])
        is_right = any(abs(truth.index.centre - place) < table.index_size for truth in truths)
        if is_right:
            del unread[read.card]
        tally[f"{'sure' if read.sure else 'unsure'} and {'right' if is_right else 'wrong'}"] += 1
    tally["not found"] = len(unread)
    tally["tables with no fix"] = int(tally["sure and right"] == len(table.cards) == len(reads))
    return tally


@click.command()
@click.argument("fonts_folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--tables", default=210, type=click.IntRange(1), show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--threads", default=2, type=click.IntRange(1), show_default=True)
def main(fonts_folder: Path, tables: int, seed: int, threads: int) -> None:
    """Each table has a deck of its own, whose index size the reader is told."""
    rng, reader = np.random.default_rng(seed), Reader(threads=threads)
    fonts = load_fonts(fonts_folder, KEPT_OUT)
    tally, clock, processor = Counter[str](), [], []
    for deck in draw_decks(rng, fonts, tables, made_up_suits=0):
        table = draw_table(rng, fonts, deck)
        started = time.perf_counter(), time.process_time()
        reads = reader.read(Image.open(io.BytesIO(table.jpeg)).convert("RGB"), table.index_size)
        clock.append(time.perf_counter() - started[0])
        processor.append(time.process_time() - started[1])
        tally += score(table, reads)
    click.echo(f"tables: {tables}")
    for name in ("tables with no fix", "cards", "not found"):
        click.echo(f"{name}: {tally[name]}")
    for name in ("sure and right", "sure and wrong", "unsure and right", "unsure and wrong"):
        click.echo(f"{name}: {tally[name]}")
    for name, seconds in (("by the clock", clock), ("of processor time", processor)):
        median = statistics.median(seconds)
        click.echo(f"seconds a picture, {name}: median {median:.2f}, most {max(seconds):.2f}")


if __name__ == "__main__":
    main()
