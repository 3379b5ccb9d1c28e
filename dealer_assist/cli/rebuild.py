"""`dealer-assist rebuild`"""

from contextlib import closing
from pathlib import Path

import click

from dealer_assist.cli.options import data_option, progress_bar
from dealer_assist.floor.casino import open_database
from dealer_assist.floor.read_tables import rebuild_from_entries


@click.command()
@data_option
def rebuild(data: Path) -> None:
    """Make the read tables again, and SQLite's triggers. Nothing can be dealt meanwhile."""
    with closing(open_database(data)) as database, progress_bar("Rebuilding") as progress:
        size = rebuild_from_entries(database, progress)
    triggers = "" if database.is_postgres else ", and restored the triggers"
    click.echo(f"Rebuilt the read tables from {size:,} entries{triggers}.")
