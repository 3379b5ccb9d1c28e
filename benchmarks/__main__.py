"""Each piece of work beside its peer. docs/speed.md has the method.

python -m benchmarks [ROW]... [--rounds N] [--tables N] [--seconds N] [--casinos FOLDER]
"""

import os
import platform
import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import camera, commands, full_floor, latency, peers, players, replay
from benchmarks.big_casino import Casinos

ROWS = (
    "rank",
    "append",
    "replay",
    "settle",
    "floor",
    "postgres",
    "pages",
    "players",
    "batch",
    "live",
    "camera",
)


@click.command()
@click.argument("rows", nargs=-1, type=click.Choice(ROWS))
@click.option(
    "--rounds",
    default=1_000_000,
    type=click.IntRange(10_000),
    show_default=True,
    help="In the large casino. The others have a tenth and a hundredth as many.",
)
@click.option("--tables", default=200, type=click.IntRange(1), show_default=True)
@click.option(
    "--seconds",
    default=60,
    type=click.IntRange(1),
    show_default=True,
    help="How long the floor is timed, with the audit and again without.",
)
@click.option(
    "--casinos",
    "kept",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the casinos here, and use any that are here already.",
)
def main(rows, rounds, tables, seconds, kept):
    """Measure the named rows, or all of them."""
    print(
        f"{os.cpu_count()} cores, Python {platform.python_version()},"
        f" SQLite {sqlite3.sqlite_version}"
    )
    with TemporaryDirectory() as scratch:
        casinos = Casinos(kept or Path(scratch), rounds)
        measures = {
            "rank": peers.rank,
            "append": lambda: peers.append(casinos),
            "replay": lambda: replay.replay(casinos),
            "settle": lambda: latency.settle(casinos),
            "floor": lambda: full_floor.full_floor(casinos, tables, seconds, postgres=False),
            "postgres": lambda: full_floor.full_floor(casinos, tables, seconds, postgres=True),
            "pages": lambda: latency.pages(casinos),
            "players": lambda: players.players(casinos),
            "batch": lambda: commands.batch(casinos),
            "live": lambda: commands.live(casinos),
            "camera": lambda: camera.camera(casinos),
        }
        for row in rows or ROWS:
            print(f"\n{row} (load {os.getloadavg()[0]:.1f})", flush=True)
            for line in measures[row]():
                print(f"  {line}", flush=True)


if __name__ == "__main__":
    main()
