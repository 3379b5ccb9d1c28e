"""Options that name a casino or its PostgreSQL database."""

from collections.abc import Callable
from contextlib import closing
from functools import wraps
from pathlib import Path

import click
from sqlalchemy import URL

from dealer_assist.cli.options import data_option
from dealer_assist.floor.casino import open_casino
from dealer_assist.ledger.postgres import parse_url


def casino_option(command: Callable[..., None]) -> Callable[..., None]:
    """Add `--data`, and pass the command that folder's casino, open while the command runs."""

    @data_option
    @wraps(command)
    def run(data: Path, **options: object) -> None:
        with closing(open_casino(data)) as casino:
            command(casino, **options)

    return run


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
