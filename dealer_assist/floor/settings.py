"""The settings in a casino's `casino.toml`."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from dealer_assist.data_folder import SETTINGS_FILE
from dealer_assist.errors import RefusalError
from dealer_assist.rules.money import minor_units
from dealer_assist.saved_files import bad_file, path_in
from dealer_assist.toml_files import read_toml

Minutes = Annotated[int, Meta(ge=1, le=1440)]
Amount = Annotated[float, Meta(gt=0, le=1e9)]
"""In major units, as people write it. Convert it with `in_minor_units`."""
Denominations = Annotated[tuple[Amount, ...], Meta(min_length=1, max_length=12)]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    day_starts_hour: Annotated[int, Meta(ge=0, le=23)] = 6
    terminal_idle_minutes: Minutes = 5
    office_idle_minutes: Minutes = 30
    lockout_minutes: Minutes = 15
    chips: Denominations = (1, 5, 25, 100, 500, 1000)
    notes: Denominations = (5, 10, 20, 50, 100)
    variance_threshold: Annotated[float, Meta(ge=0, le=1e9)] = 100
    large_win: Amount = 1000
    void_run: Annotated[int, Meta(ge=1, le=20)] = 3
    round_open_minutes: Minutes = 10
    paper: Literal["A4", "Letter"] = "A4"
    outside_folder: str = ""
    picture_days: Annotated[int, Meta(ge=1, le=3660)] = 30
    # Off unless the file turns them on, as that of a new casino does.
    sign_on_own_screens: bool = False
    sign_with_pins: bool = False


def read_settings(folder: Path, currency_digits: int = 3) -> Settings:
    read_number = float if currency_digits >= 3 else _unambiguous_number
    settings: Settings = read_toml(path_in(folder, SETTINGS_FILE), Settings, read_number)
    return settings


def outside_folder(folder: Path, settings: Settings) -> Path | None:
    """A relative path starts from the data folder."""
    return folder / Path(settings.outside_folder).expanduser() if settings.outside_folder else None


def in_minor_units(folder: Path, key: str, amount: float, digits: int) -> int:
    try:
        # A float's repr is the shortest text that reads back as it: the digits that were typed.
        return minor_units(Decimal(repr(amount)), digits)
    except RefusalError as refusal:
        raise bad_file(folder / SETTINGS_FILE, f"`{key}`: {refusal}") from None


def _unambiguous_number(typed: str) -> float:
    """Half of Europe writes a thousand as 1.000, which TOML reads as one."""
    if re.fullmatch(r"[1-9]\d{0,2}\.\d\d0", typed):
        thousands = typed.replace(".", "")
        raise ValueError(f"{typed} is ambiguous; write {thousands} or {float(typed):g}")
    return float(typed)
