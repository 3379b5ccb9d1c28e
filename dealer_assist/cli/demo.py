"""`dealer-assist demo`"""

from contextlib import closing
from pathlib import Path

import click

from dealer_assist.cli.options import data_option, progress_bar
from dealer_assist.cli.serve import LOOPBACK, port_option, run_server
from dealer_assist.demo.cast import CAMERA_TABLE, PASSWORD, STAFF
from dealer_assist.demo.history import make_demo
from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor.casino import holds_a_casino, open_casino
from dealer_assist.floor.events import Role

USUAL_ROUNDS = 2400


@click.command()
@data_option
@click.option(
    "--rounds",
    type=click.IntRange(0, 10_000_000),
    help=f"Rounds of history in a new demo.  [default: {USUAL_ROUNDS}]",
)
@click.option("--seed", type=int, default=1, show_default=True, help="Fixes the cards and bets.")
@click.option("--serve/--no-serve", default=True, show_default=True)
@port_option
def demo(data: Path, rounds: int | None, seed: int, serve: bool, port: int) -> None:
    """Make a demo casino with made-up history, or reopen it, and serve it on this machine only."""
    is_new = not holds_a_casino(data)
    if is_new:
        with progress_bar("Dealing") as progress:
            make_demo(data, USUAL_ROUNDS if rounds is None else rounds, seed, progress)
    with closing(open_casino(data.absolute())) as casino:
        if not casino.profile.demo:
            message = f"{data} holds a real casino; name another folder with --data"
            raise RefusalError(Code.NOT_A_DEMO, message)
        if not is_new and rounds is not None:
            raise RefusalError(
                Code.CONFLICT,
                f"{data} already holds a demo, and a ledger cannot be backdated; "
                "leave out --rounds to reopen it, delete the folder, or name another with --data",
            )
        click.echo(f"The DEMO casino is in {data}. Every password is: {PASSWORD}")
        for role in Role:
            usernames = ", ".join(person.username for person in STAFF if person.role is role)
            click.echo(f"  {role.label:<10} {usernames}")
        if is_new:
            click.echo(f"To see cards read from drawn pictures, deal at {CAMERA_TABLE.name}.")
            click.echo("To see the players' display, open /displays/1/preview beside Table 1.")
        if serve:
            run_server(casino, LOOPBACK, port)
