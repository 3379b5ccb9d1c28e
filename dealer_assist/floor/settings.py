"""The settings in a casino's `casino.toml`."""

from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from dealer_assist.data_folder import SETTINGS_FILE
from dealer_assist.errors import RefusalError
from dealer_assist.rules.money import minor_units
from dealer_assist.toml_files import bad_file, read_toml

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


def read_settings(folder: Path) -> Settings:
    settings: Settings = read_toml(folder / SETTINGS_FILE, Settings)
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
