"""Making a new casino in a data folder."""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from zoneinfo import available_timezones

from babel import Locale, UnknownLocaleError, numbers
from msgspec.structs import replace
from sqlalchemy import URL

from dealer_assist.data_folder import (
    CHECKPOINTS_FOLDER,
    DATABASE_FILE,
    PARTS,
    SECRET_FILE,
    SETTINGS_FILE,
    URL_FILE,
)
from dealer_assist.errors import Code, RefusalError, quoted, require
from dealer_assist.floor.admin.local_defaults import currency_defaults, shipped_settings
from dealer_assist.floor.admin.origins import start_origin
from dealer_assist.floor.casino import (
    Casino,
    Clock,
    holds_a_casino,
    open_casino,
    system_clock,
)
from dealer_assist.floor.checks import check_name
from dealer_assist.floor.entries import SYSTEM
from dealer_assist.floor.events import CasinoFounded
from dealer_assist.floor.requests import Request
from dealer_assist.floor.settings import read_settings
from dealer_assist.floor.staff.commands import AddStaff, enrol
from dealer_assist.floor.unit_of_work import transaction
from dealer_assist.folders import make_folder, move_durably, staging_folder, write_durably
from dealer_assist.ledger.database import Database
from dealer_assist.ledger.store import ledger_size


def read_currency(typed: str) -> str:
    code = typed.strip().upper()
    message = f"{quoted(typed)} is not a currency code such as GBP, EUR or USD"
    require(numbers.is_currency(code), Code.BAD_SETTING, message)
    return code


def read_time_zone(typed: str) -> str:
    zones = {zone.lower(): zone for zone in available_timezones() - {"localtime"}}
    key = typed.strip().lower().replace(" ", "_")
    require(
        key in zones, Code.BAD_SETTING, f"{quoted(typed)} is not a time zone such as Europe/London"
    )
    return zones[key]


def read_locale(typed: str) -> str:
    try:
        return str(Locale.parse(typed.strip().replace("-", "_")))
    except (UnknownLocaleError, ValueError):
        message = f"{quoted(typed)} is not a locale such as en_GB or de_DE"
        raise RefusalError(Code.BAD_SETTING, message) from None


def casino_profile(
    name: str, currency: str, time_zone: str, locale: str, *, demo: bool = False
) -> CasinoFounded:
    check_name(name, "the casino's name")
    currency = read_currency(currency)
    digits = numbers.get_currency_precision(currency)
    return CasinoFounded(
        name.strip(),
        currency,
        digits,
        read_locale(locale),
        read_time_zone(time_zone),
        demo,
        max_amount=currency_defaults(currency).max_amount,
    )


def check_folder_is_free(folder: Path) -> None:
    message = f"{folder} already holds a casino; name another folder with --data"
    require(not holds_a_casino(folder), Code.CONFLICT, message)


def create_data_folder(folder: Path, settings: bytes) -> None:
    """Create all but the database and the signing key. An existing casino.toml is kept."""
    make_folder(folder, private=True)
    make_folder(folder / CHECKPOINTS_FOLDER)
    if not (folder / SETTINGS_FILE).exists():
        write_durably(folder / SETTINGS_FILE, settings)
    write_durably(folder / SECRET_FILE, secrets.token_bytes(32), private=True)


@contextmanager
def empty_database(place: Path | URL) -> Iterator[Database]:
    with closing(Database(place)) as database:
        database.migrate()
        with database.reading() as connection:
            message = f"{database.name} already holds a casino; name a new, empty database"
            require(not ledger_size(connection), Code.CONFLICT, message)
        yield database


def save_url(folder: Path, url: URL) -> None:
    line = f"{url.render_as_string(hide_password=False)}\n"
    write_durably(folder / URL_FILE, line.encode(), private=True)


def found_casino(
    folder: Path,
    profile: CasinoFounded,
    admin: AddStaff,
    clock: Clock = system_clock,
    url: URL | None = None,
    settings: str | None = None,
) -> Casino:
    """Create a casino and its first admin, on PostgreSQL if there is a `url`.

    `settings` is the text of its `casino.toml`, by default the shipped one.
    """
    check_folder_is_free(folder)
    with _tidying_after_failure(folder):
        create_data_folder(folder, (settings or shipped_settings()).encode())
        # The part that makes it a casino is built aside, and moved in last.
        with staging_folder(folder) as staging:
            last_part = staging / (URL_FILE if url else DATABASE_FILE)
            if url:
                save_url(staging, url)
            else:
                last_part.touch(mode=0o600)
            _write_first_entries(folder, url or last_part, profile, admin, clock)
            move_durably(last_part, folder / last_part.name)
    casino = open_casino(folder, clock)
    casino.signer.sign_latest()
    return casino


def _write_first_entries(
    folder: Path, place: Path | URL, profile: CasinoFounded, admin: AddStaff, clock: Clock
) -> None:
    settings = read_settings(folder, profile.currency_digits)
    with (
        empty_database(place) as database,
        transaction(Casino(folder, database, profile, settings, clock), Request(SYSTEM)) as work,
    ):
        work.record(replace(profile, settings=work.casino.in_force))
        start_origin(work)
        enrol(work, admin)


@contextmanager
def _tidying_after_failure(folder: Path) -> Iterator[None]:
    """Remove the parts and folders that were made, unless they have become a casino."""

    def parts() -> set[Path]:
        return {path for part in PARTS for path in folder.glob(part)}

    absent, before = [each for each in (folder, *folder.parents) if not each.exists()], parts()
    try:
        yield
    except BaseException:
        if not holds_a_casino(folder):
            for path in (*(parts() - before), *absent):
                with suppress(OSError):
                    path.rmdir() if path.is_dir() else path.unlink()
        raise
