"""Scores the reader on labelled photographs. docs/camera.md has the method."""

import json
from collections import Counter, defaultdict
from pathlib import Path

import click

from dealer_assist.rules.cards import CARD_TEXT, JOKER
from dealer_assist.vision.pictures import open_picture
from dealer_assist.vision.reader import Read, Reader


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


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Score each subfolder of FOLDER by its labels.jsonl, whose lines have `file` and `cards`."""
    reader = Reader()
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        reads = reader.read(open_picture(folder / label["file"]))
        tallies[str(Path(label["file"]).parent)] += score(label["cards"], reads)
    for name, tally in tallies.items():
        click.echo(_line(name, tally))
    click.echo(_line("all", sum(tallies.values(), Counter())))


if __name__ == "__main__":
    main()
