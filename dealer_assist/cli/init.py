"""`dealer-assist init`"""

from contextlib import closing
from pathlib import Path

import click
from babel import localedata
from sqlalchemy import URL

from dealer_assist.cli.casino_options import database_option
from dealer_assist.cli.options import data_option
from dealer_assist.cli.prompts import checked_by, new_password_option
from dealer_assist.data_folder import SETTINGS_FILE
from dealer_assist.floor.admin import founding
from dealer_assist.floor.admin.local_defaults import country_of, listed_currencies, local_settings
from dealer_assist.floor.admin.settings_rules import settings_in_words
from dealer_assist.floor.events import Role
from dealer_assist.floor.signer import origins
from dealer_assist.floor.staff.commands import AddStaff


@click.command()
@data_option
@database_option
@click.option("--name", prompt="Name of the casino", help="As it appears on pages and reports.")
@click.option(
    "--currency",
    prompt="Currency (such as GBP)",
    callback=checked_by(founding.read_currency),
    help="An ISO 4217 code. It cannot be changed later.",
)
@click.option(
    "--time-zone",
    prompt="Time zone (such as Europe/London)",
    callback=checked_by(founding.read_time_zone),
    help="An IANA name.",
)
@click.option(
    "--locale",
    help="How amounts and dates are written, such as de_DE. "
    "By default, English as it is written in the time zone's country.",
)
@click.option("--admin", prompt="Username of the first admin", help="The first admin's username.")
@click.option("--admin-name", help="The first admin's full name. By default, the username.")
@new_password_option
def init(
    data: Path,
    url: URL | None,
    name: str,
    currency: str,
    time_zone: str,
    locale: str | None,
    admin: str,
    admin_name: str | None,
    password: str,
) -> None:
    """Make a new casino. Asks for whatever is not given."""
    profile = founding.casino_profile(name, currency, time_zone, locale or _usual_locale(time_zone))
    first_admin = AddStaff(admin, admin_name or admin, Role.ADMIN, password)
    casino = founding.found_casino(
        data, profile, first_admin, url=url, settings=local_settings(profile)
    )
    with closing(casino), casino.reading() as repo:
        key = origins(repo.connection)[-1].data.key
    click.echo(f"Made {profile.name} in {click.format_filename(data)}.")
    click.echo(f"Amounts are written like {casino.formats.money(125_050)} ({profile.locale}).")
    click.echo(f"Give the regulator this verifier key:\n  {key}")
    is_listed = profile.currency in listed_currencies()
    guess = "" if is_listed else f", since they are only a guess for {profile.currency}"
    click.echo(f"Check these on the Settings page{guess}:")
    words = settings_in_words(casino.formats, casino.in_force)
    for name in ("chips", "notes", "variance threshold", "large win"):
        click.echo(f"  {name}: {words[name]}")
    file = click.format_filename(data / SETTINGS_FILE)
    click.echo(f"Set outside_folder in {file}, so that checkpoints leave the house.")
    click.echo("Run `dealer-assist serve`, sign in as the admin, and add staff and tables.")


def _usual_locale(time_zone: str) -> str:
    """English as it is written where the casino stands, since the screens are in English."""
    country = country_of(time_zone)
    return f"en_{country}" if localedata.exists(f"en_{country}") else "en_001"
