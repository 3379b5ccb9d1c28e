"""Scores the reader on labelled photographs. docs/camera.md has the method."""

import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import click
from PIL import Image

from dealer_assist.rules.cards import CARD_TEXT, JOKER
from dealer_assist.vision.lesson import Answer, Confirmation, Sample, Spot, place_of
from dealer_assist.vision.pictures import open_picture
from dealer_assist.vision.reader import Read, Reader
from dealer_assist.vision.teaching import spots_in, teach

Label = dict[str, Any]


def score(labels: list[str], reads: list[Read]) -> Counter[str]:
    """One photograph, by distinct card and without jokers. Labels may be ranks with no suit."""
    labelled = set(labels) - {CARD_TEXT[JOKER]}
    letters = 1 if any(len(label) == 1 for label in labelled) else 2
    cards = [read for read in reads if read.card != JOKER]
    named = {CARD_TEXT[read.card][:letters] for read in cards}
    sure = {CARD_TEXT[read.card][:letters] for read in cards if read.sure}
    return Counter(
        photographs=1,
        labelled=len(labelled),
        found=len(labelled & named),
        found_surely=len(labelled & sure),
        sure=len(sure),
        wrong=len(sure - labelled),
    )


def _line(name: str, tally: Counter[str]) -> str:
    def share(part: str, whole: str) -> str:
        return f"{tally[part] / max(1, tally[whole]):.1%} ({tally[part]}/{tally[whole]})"

    return (
        f"{name}: {tally['photographs']} photographs, found {share('found', 'labelled')},"
        f" read surely {share('found_surely', 'labelled')}, wrong {share('wrong', 'sure')}"
    )


def _answer(spot: Spot, picture: Image.Image, label: Label) -> Answer:
    """Stands in for a person. The labels miss some cards, so a spot without one is left out."""
    if spot.read == "no card":
        # A label does not say which way up an index is, as a cut-out would.
        return spot.read
    named = {
        card
        for card, x, y, width, height in label["corners"]
        for place in spot.places
        if abs(place[0] / picture.width - x) < width / 2
        and abs(place[1] / picture.height - y) < height / 2
    }
    return CARD_TEXT.index(named.pop()) if len(named) == 1 else "left out"


def _taught_on(folder: Path, labels: list[Label], reader: Reader) -> Reader:
    def confirmed(label: Label) -> tuple[Image.Image, Sample]:
        picture = open_picture(folder / label["file"])
        finds = reader.finder.find(picture, None)
        spots = spots_in(reader.read_finds(picture, finds), finds)
        answers = Confirmation("teach", tuple(_answer(spot, picture, label) for spot in spots))
        places = tuple((each, place_of(index)) for each, index in finds)
        return picture, Sample("", label["file"], "", places, spots, answers)

    return Reader(last_layer=teach(reader, map(confirmed, labels)))


def _tally(folder: Path, labels: list[Label], reader: Reader) -> Counter[str]:
    tallies = (
        score(each["cards"], reader.read(open_picture(folder / each["file"]))) for each in labels
    )
    return sum(tallies, Counter())


def _measure_teaching(folder: Path, labels: list[Label], reader: Reader) -> None:
    # Names follow the time of taking, so near copies of a view stay in one half.
    labels = sorted(labels, key=lambda label: label["file"])
    first, second = labels[: len(labels) // 2], labels[len(labels) // 2 :]
    for name, tested, taught in (("first half", first, second), ("second half", second, first)):
        click.echo(_line(f"{name}, before", _tally(folder, tested, reader)))
        after = _tally(folder, tested, _taught_on(folder, taught, reader))
        click.echo(_line(f"{name}, taught on the other", after))


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--teach",
    "deck",
    metavar="SUBFOLDER",
    help="Score each half of it after teaching on the other. Its labels need `corners`.",
)
def main(folder: Path, deck: str | None) -> None:
    """Score each subfolder of FOLDER by its labels.jsonl, whose lines have `file` and `cards`."""
    reader = Reader()
    sets: dict[str, list[Label]] = defaultdict(list)
    for label in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
        sets[str(Path(label["file"]).parent)].append(label)
    if deck:
        labels = sets[str(Path(deck))]
        if len(labels) < 2 or not all("corners" in label for label in labels):
            raise click.UsageError(f"{deck} needs two or more photographs, all with `corners`")
        _measure_teaching(folder, labels, reader)
        return
    tallies = {name: _tally(folder, labels, reader) for name, labels in sets.items()}
    for name, tally in tallies.items():
        click.echo(_line(name, tally))
    click.echo(_line("all", sum(tallies.values(), Counter())))


if __name__ == "__main__":
    main()
