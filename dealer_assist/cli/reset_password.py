"""`dealer-assist reset-password`"""

import click

from dealer_assist.cli.casino_options import casino_option
from dealer_assist.cli.prompts import new_password_option
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import SYSTEM
from dealer_assist.floor.requests import Request
from dealer_assist.floor.staff.commands import SetPassword, set_password


@click.command()
@click.argument("username")
@casino_option
@new_password_option
def reset_password(casino: Casino, username: str, password: str) -> None:
    """Give someone a new password when no admin can. The ledger records it."""
    entry = set_password(casino, Request(SYSTEM), SetPassword(username, password))
    click.echo(f"{entry.data.username} has a new password.")
