"""The form of the two commands by which an admin starts a new origin."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import click

from dealer_assist.cli.options import data_option
from dealer_assist.floor.casino import Casino, open_casino
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.events import OriginStarted
from dealer_assist.floor.requests import Request
from dealer_assist.floor.staff.passwords import authenticate


def origin_command(
    name: str, act: Callable[[Casino, Request, str], Entry[OriginStarted]], summary: str
) -> click.Command:
    @click.command(name, help=summary)
    @data_option
    @click.option("--reason", prompt=True, help="Kept in the ledger, and shown to every auditor.")
    @click.option("--admin", prompt="Your username", help="An admin's username.")
    @click.password_option(
        confirmation_prompt=False,
        envvar="DEALER_ASSIST_PASSWORD",
        show_envvar=True,
        help="The admin's own. Leave it out to be asked.",
    )
    def command(data: Path, reason: str, admin: str, password: str) -> None:
        with closing(open_casino(data)) as casino:
            entry = act(casino, Request(authenticate(casino, admin, password).username), reason)
        click.echo(f"Entry {entry.index} starts the origin {entry.data.origin}.")
        click.echo("Give its verifier key to the regulator, who must keep the old ones too:")
        click.echo(entry.data.key)

    return command
