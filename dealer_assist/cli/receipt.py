"""`dealer-assist receipt`"""

from pathlib import Path

import click

from dealer_assist.cli.casino_options import casino_option
from dealer_assist.cli.options import out_option, write_file
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.rounds.receipts import make_receipt


@click.command()
@click.argument("number", metavar="ROUND", type=int)
@casino_option
@out_option(help="The JSON file to write.")
def receipt(casino: Casino, number: int, out: Path) -> None:
    """Write a proof of one round that reveals no other."""
    write_file(out, make_receipt(casino, number))
