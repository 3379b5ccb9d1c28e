"""Options that name a PostgreSQL database."""

import click
from sqlalchemy import URL

from dealer_assist.ledger.postgres import parse_url


def read_url(_context: click.Context, _option: click.Parameter, typed: str | None) -> URL | None:
    return None if typed is None else parse_url(typed)


database_option = click.option(
    "--database",
    "url",
    metavar="URL",
    envvar="DEALER_ASSIST_DATABASE",
    show_envvar=True,
    callback=read_url,
    help="An empty PostgreSQL database, as postgresql://ROLE:PASSWORD@HOST/DATABASE. "
    "The data folder remembers it. By default, SQLite in the data folder.",
)
