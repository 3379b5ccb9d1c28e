"""Options that ask again when the answer is refused."""

from collections.abc import Callable

import click

from dealer_assist.errors import RefusalError
from dealer_assist.floor.checks import check_encoding
from dealer_assist.floor.staff.passwords import check_new_password


def checked_by(
    read: Callable[[str], str],
) -> Callable[[click.Context, click.Parameter, str], str]:
    def callback(_context: click.Context, _option: click.Parameter, typed: str) -> str:
        try:
            return read(typed)
        except RefusalError as refusal:
            raise click.BadParameter(refusal.message) from None

    return callback


def _read_password(typed: str) -> str:
    check_encoding(typed, "the password")
    check_new_password(typed)
    return typed


new_password_option = click.password_option(
    envvar="DEALER_ASSIST_PASSWORD",
    show_envvar=True,
    callback=checked_by(_read_password),
    help="At least 8 characters. Leave it out to be asked, and keep it from the shell's history.",
)
