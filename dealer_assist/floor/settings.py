"""The settings in a casino's `casino.toml`."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from dealer_assist.data_folder import SETTINGS_FILE
from dealer_assist.errors import RefusalError
from dealer_assist.floor.events import CasinoSettings
from dealer_assist.floor.formats import Formats
from dealer_assist.rules.money import HIGHEST_CAP, minor_units
from dealer_assist.saved_files import bad_file, path_in
from dealer_assist.toml_files import read_toml

SWITCHES = {
    "sign_on_own_screens": "signing on one's own screen",
    "sign_with_pins": "signing with a PIN",
    "two_clerks_count_the_drop": "two clerks to count the drop",
    "countersign_variances": "countersigning of large variances",
    "one_time_passwords": "one-time passwords for new people and resets",
}
"""Each control that a casino can turn on or off, by its key and in words."""

MAX_DENOMINATIONS = 12
_AMOUNTS, _LISTS = ("variance_threshold", "large_win"), ("chips", "notes")

Minutes = Annotated[int, Meta(ge=1, le=1440)]
Amount = Annotated[float, Meta(gt=0, le=HIGHEST_CAP)]
"""In major units, as people write it. `for_the_ledger` converts it."""
Denominations = Annotated[tuple[Amount, ...], Meta(min_length=1, max_length=MAX_DENOMINATIONS)]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    day_starts_hour: Annotated[int, Meta(ge=0, le=23)] = 6
    terminal_idle_minutes: Minutes = 5
    office_idle_minutes: Minutes = 30
    lockout_minutes: Minutes = 15
    chips: Denominations = (1, 5, 25, 100, 500, 1000)
    notes: Denominations = (5, 10, 20, 50, 100)
    variance_threshold: Annotated[float, Meta(ge=0, le=HIGHEST_CAP)] = 100
    large_win: Amount = 1000
    void_run: Annotated[int, Meta(ge=1, le=20)] = 3
    round_open_minutes: Minutes = 10
    paper: Literal["A4", "Letter"] = "A4"
    outside_folder: str = ""
    picture_days: Annotated[int, Meta(ge=1, le=3660)] = 30
    # Off unless the file turns them on, as that of a new casino does.
    sign_on_own_screens: bool = False
    sign_with_pins: bool = False
    two_clerks_count_the_drop: bool = False
    countersign_variances: bool = False
    one_time_passwords: bool = False


def read_settings(folder: Path, currency_digits: int = 3) -> Settings:
    read_number = float if currency_digits >= 3 else _unambiguous_number
    settings: Settings = read_toml(path_in(folder, SETTINGS_FILE), Settings, read_number)
    return settings


def outside_folder(folder: Path, settings: Settings) -> Path | None:
    """A relative path starts from the data folder."""
    return folder / Path(settings.outside_folder).expanduser() if settings.outside_folder else None


def for_the_ledger(folder: Path, settings: Settings, formats: Formats) -> CasinoSettings:
    """The part of the file's settings that the ledger holds, with amounts in minor units."""

    def money(key: str, amount: float) -> int:
        try:
            # A float's repr is the shortest text that reads back as it: the digits that were typed.
            return minor_units(Decimal(repr(amount)), formats.digits, formats.max_amount)
        except RefusalError as refusal:
            raise bad_file(folder / SETTINGS_FILE, f"`{key}`: {refusal}") from None

    values = {key: getattr(settings, key) for key in CasinoSettings.__struct_fields__}
    values |= {key: money(key, values[key]) for key in _AMOUNTS}
    values |= {key: tuple(sorted({money(key, each) for each in values[key]})) for key in _LISTS}
    return CasinoSettings(**values)


def with_recorded(settings: Settings, recorded: CasinoSettings, digits: int) -> Settings:
    """The file's settings, with those that the ledger holds in their place."""
    values, unit = asdict(recorded), 10**digits
    values |= {key: values[key] / unit for key in _AMOUNTS}
    values |= {key: tuple(each / unit for each in values[key]) for key in _LISTS}
    return replace(settings, **values)


def _unambiguous_number(typed: str) -> float:
    """Half of Europe writes a thousand as 1.000, which TOML reads as one."""
    if re.fullmatch(r"[1-9]\d{0,2}\.\d\d0", typed):
        thousands = typed.replace(".", "")
        raise ValueError(f"{typed} is ambiguous; write {thousands} or {float(typed):g}")
    return float(typed)
