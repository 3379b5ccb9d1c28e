"""`dealer-assist reset-password`"""

from contextlib import closing
from pathlib import Path

import click

from dealer_assist.cli.options import data_option
from dealer_assist.cli.prompts import new_password_option
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.entries import SYSTEM
from dealer_assist.floor.requests import Request
from dealer_assist.floor.staff.commands import SetPassword, set_password


@click.command()
@click.argument("username")
@data_option
@new_password_option
def reset_password(username: str, data: Path, password: str) -> None:
    """Give someone a new password when no admin can. The ledger records it."""
    with closing(open_casino(data)) as casino:
        entry = set_password(casino, Request(SYSTEM), SetPassword(username, password))
    click.echo(f"{entry.data.username} has a new password.")
