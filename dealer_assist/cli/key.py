"""`dealer-assist key`"""

from contextlib import closing
from pathlib import Path

import click

from dealer_assist.cli.options import data_option
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.signer import origins


@click.command()
@data_option
def key(data: Path) -> None:
    """Print the verifier key, which is public.

    After a gap or a new key there is a line for each origin, the one in force last.
    """
    with closing(open_casino(data)) as casino, casino.reading() as repo:
        for origin in origins(repo.connection):
            click.echo(origin.data.key)
