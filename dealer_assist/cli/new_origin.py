"""The options and output that `record-gap` and `replace-key` share."""

from collections.abc import Callable

import click

from dealer_assist.cli.casino_options import casino_option
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.events import OriginStarted
from dealer_assist.floor.requests import Request
from dealer_assist.floor.staff.passwords import authenticate


def origin_command(
    name: str, act: Callable[[Casino, Request, str], Entry[OriginStarted]], summary: str
) -> click.Command:
    @click.command(name, help=summary)
    @casino_option
    @click.option("--reason", prompt=True, help="Kept in the ledger, and shown to every auditor.")
    @click.option("--admin", prompt="Your username", help="An admin's username.")
    @click.password_option(
        confirmation_prompt=False,
        envvar="DEALER_ASSIST_PASSWORD",
        show_envvar=True,
        help="The admin's own. Leave it out to be asked.",
    )
    def command(casino: Casino, reason: str, admin: str, password: str) -> None:
        entry = act(casino, Request(authenticate(casino, admin, password).username), reason)
        click.echo(f"Entry {entry.index} starts the origin {entry.data.origin}.")
        click.echo("Give its verifier key to the regulator, who must keep the old ones too:")
        click.echo(entry.data.key)

    return command
