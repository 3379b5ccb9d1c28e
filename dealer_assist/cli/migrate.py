"""`dealer-assist migrate`"""

import click
from sqlalchemy import URL

from dealer_assist.cli.casino_options import read_url
from dealer_assist.ledger.owner import prepare


@click.command()
@click.option(
    "--owner",
    metavar="URL",
    required=True,
    envvar="DEALER_ASSIST_OWNER",
    show_envvar=True,
    callback=read_url,
    help="The database, as the role that owns it. This URL is not kept.",
)
@click.option("--server-role", required=True, help="The role that the servers connect as.")
def migrate(owner: URL, server_role: str) -> None:
    """Make or upgrade the tables in PostgreSQL, guard them, and let the servers' role use them.

    SQLite needs none of this.
    """
    for trigger in prepare(owner, server_role):
        click.echo(f"Warning: someone had changed the trigger {trigger}. It is undone.", err=True)
    click.echo(f"The tables are up to date. {server_role} can append to the ledger, and no more.")
