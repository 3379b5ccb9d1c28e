"""`dealer-assist lift-lockout`"""

import click

from dealer_assist.cli.casino_options import casino_option
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import SYSTEM
from dealer_assist.floor.events import LockoutLifted
from dealer_assist.floor.requests import Request
from dealer_assist.floor.staff import commands
from dealer_assist.floor.staff.passwords import plain_username


@click.command()
@click.argument("username")
@casino_option
def lift_lockout(casino: Casino, username: str) -> None:
    """Let someone try their password again at once. The ledger records it."""
    with casino.reading() as repo:
        person = repo.person(plain_username(username))
    commands.lift_lockout(casino, Request(SYSTEM), LockoutLifted(person.username))
    click.echo(f"{person.username} is not locked out anywhere.")
