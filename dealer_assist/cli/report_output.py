"""Where the `report` commands put their PDF."""

from pathlib import Path

import click

MADE_BY = "the command line"

out_option = click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The PDF to write.",
)


def write_report(path: Path, data: bytes) -> None:
    path.write_bytes(data)
    click.echo(f"Wrote {path}")
