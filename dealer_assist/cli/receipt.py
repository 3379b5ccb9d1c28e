"""`dealer-assist receipt`"""

from contextlib import closing
from pathlib import Path

import click

from dealer_assist.cli.options import data_option
from dealer_assist.cli.report_output import write_report
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.rounds.receipts import make_receipt


@click.command()
@click.argument("number", metavar="ROUND", type=int)
@data_option
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The JSON file to write.",
)
def receipt(number: int, data: Path, out: Path) -> None:
    """Write a proof of one round that reveals no other."""
    with closing(open_casino(data)) as casino:
        write_report(out, make_receipt(casino, number))
