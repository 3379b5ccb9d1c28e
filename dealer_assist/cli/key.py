"""`dealer-assist key`"""

import click

from dealer_assist.cli.casino_options import casino_option
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.signer import origins


@click.command()
@casino_option
def key(casino: Casino) -> None:
    """Print the verifier key, which is public.

    After a gap or a new key there is a line for each origin, the one in force last.
    """
    with casino.reading() as repo:
        for origin in origins(repo.connection):
            click.echo(origin.data.key)
